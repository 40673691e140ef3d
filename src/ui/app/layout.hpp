#pragma once

#include "ui/platform/geometry.hpp"

namespace formicarium::ui {

/// Returns the CSS pixels per layout unit for a page of `cssSize`.
float computeScale(Vec cssSize);

/// Draws the header and the active tab's regions, arranged for the size of `screen`.
void drawLayout(Rect screen);

}  // namespace formicarium::ui
