#pragma once

#include <span>
#include <string>

#include "protocol/data.hpp"
#include "ui/platform/geometry.hpp"

// A column's values, counted by class. `classes` are the table's.

namespace formicarium::ui {

/// Draws the bars without labels, for a column heading.
void drawSmallHistogram(Rect box, const Histogram& histogram, int classes, bool dimmed);

/// A labelled bar for each bin, with the legend.
float measureHistogramHeight(const Histogram& histogram, std::span<const std::string> classes, float width);
void drawHistogram(Rect box, const Histogram& histogram, std::span<const std::string> classes);

/// "5 to 6: 12 rows; 6 to 7: 30 rows".
std::string formatHistogram(const Histogram& histogram);

}  // namespace formicarium::ui
