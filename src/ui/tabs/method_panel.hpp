#pragma once

#include <string>
#include <string_view>

#include "base/settings.hpp"
#include "ui/widgets/panel.hpp"

namespace formicarium::ui {

/// A method's steps and formulas, with the step called `current` marked. `scrolledStep` holds the step that
/// was last scrolled into view.
void drawMethodPanel(Panel& panel, const MethodSpec& method, std::string_view current,
                     std::string& scrolledStep);

}  // namespace formicarium::ui
