#pragma once

#include "ui/platform/geometry.hpp"

namespace formicarium::ui {

/// Draws the current step of the active lesson, if any, in a strip that it cuts from the top of `body`.
void drawLesson(Rect& body);

}  // namespace formicarium::ui
