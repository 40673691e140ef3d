#pragma once

#include <string_view>

#include "ui/platform/geometry.hpp"

// Formulas from the method table, where x_{ij} is a subscript and x^{α} a superscript. Never pass user text.

namespace formicarium::ui {

float measureFormulaHeight(std::string_view formula, float width);

/// From the top of `box`, wrapped at spaces.
void drawFormula(Rect box, std::string_view formula);

}  // namespace formicarium::ui
