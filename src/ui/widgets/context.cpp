#include "ui/widgets/context.hpp"

namespace formicarium::ui {

WidgetContext& getWidgetContext() {
  static WidgetContext context;
  return context;
}

}  // namespace formicarium::ui
