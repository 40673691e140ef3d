#pragma once

#include <string>
#include <vector>

#include "protocol/colony_scene.hpp"
#include "ui/widgets/figure.hpp"
#include "ui/widgets/theme.hpp"

namespace formicarium::ui {

struct Bar {
  std::string label;
  double value;
  int group;  ///< Shown as a numbered dot, or -1.
};

struct BarStyle {
  Colour colour = getTheme().accent;
  double longest = 0;  ///< The value of a full-length bar, unless a bar has a larger one.
  bool whole = false;  ///< The values are counts.
};

float measureBarsHeight(const std::vector<Bar>& bars);

/// A figure of labelled bars, one to a row.
void drawBars(Rect box, const FigureName& name, const GraphScene& scene, const std::vector<Bar>& bars,
              BarStyle style);

}  // namespace formicarium::ui
