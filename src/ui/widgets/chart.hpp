#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/settings.hpp"
#include "ui/platform/geometry.hpp"
#include "ui/widgets/theme.hpp"

namespace formicarium::ui {

enum class Stroke { line, dashed, stairs, dots, lineAndDots };

struct Curve {
  std::string label;  ///< Written at the curve's end. There is no separate legend.
  std::span<const double> x;
  std::span<const double> y;
  Colour colour = getTheme().accent;
  Stroke stroke = Stroke::line;
  std::span<const double> spread;  ///< If given, a band from y − spread to y + spread.
  int marker = 0;                  ///< The shape of its dots; see `drawMarker`.
};

struct Axis {
  std::string title;
  std::optional<Range> range;  ///< The minimum visible range. The default covers all curves.
  bool whole = false;          ///< Ticks only at whole numbers.
  bool logarithmic = false;
};

struct Chart {
  Axis x;
  Axis y;
  std::vector<Curve> curves;
  /// Draws an overlay, given the transform from data to screen coordinates.
  std::function<void(const std::function<Vec(double x, double y)>&)> annotate;
};

/// Draws a chart that shows the values under the pointer on hover. Call it inside `drawFigure`.
void drawChart(Rect box, const Chart& chart);

}  // namespace formicarium::ui
