#include "ui/widgets/animation.hpp"

#include "ui/widgets/context.hpp"

namespace formicarium::ui {

bool isMotionReduced() { return getWidgetContext().reducedMotion; }
void setReducedMotion(bool reduced) { getWidgetContext().reducedMotion = reduced; }

}  // namespace formicarium::ui
