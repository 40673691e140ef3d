#include "study/report/drawings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "select/model/base_selector.hpp"
#include "stats/scores.hpp"
#include "study/report/formatting.hpp"

namespace formicarium::study {
namespace {

/// The width of a label. The renderer truncates it if it does not fit.
float computeMargin(const std::string& label) {
  return std::min(14 + 6.6F * static_cast<float>(label.size()), 170.0F);
}

void add(Drawing& drawing, ShapeKind kind, int colour, const std::vector<double>& points,
         std::string text = {}) {
  drawing.shapes.push_back({kind, colour, {points.begin(), points.end()}, std::move(text)});
}

/// The values that an axis covers.
class Extent {
 public:
  void includeValue(double value) {
    low_ = std::min(low_, value);
    high_ = std::max(high_, value);
  }

  /// From 0 to 1, with a small margin at each end.
  double normalise(double value) const { return 0.5 + (value - (low_ + high_) / 2) / (1.06 * getWidth()); }

  /// Round numbers, each with its label.
  std::vector<std::pair<double, std::string>> makeTicks(double minStep = 0) const {
    const double power = std::pow(10, std::floor(std::log10(getWidth() / 5)));
    const double needed = getWidth() / 5 / power;
    const double step = std::max(minStep, power * (needed <= 1 ? 1 : needed <= 2 ? 2 : needed <= 5 ? 5 : 10));
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
    std::vector<std::pair<double, std::string>> ticks;
    const double first = std::floor(((low_ + high_) / 2 - getWidth()) / step);
    for (int count = 0; count < 14; ++count) {
      const double tick = (first + count) * step;
      if (normalise(tick) >= 0 && normalise(tick) <= 1) ticks.emplace_back(tick, formatFixed(tick, decimals));
    }
    return ticks;
  }

 private:
  double getWidth() const {
    return std::max({high_ - low_, std::abs(high_) * 1e-3, high_ == low_ ? 0.1 : 0.0});
  }

  double low_ = std::numeric_limits<double>::max();
  double high_ = std::numeric_limits<double>::lowest();
};

/// The axes of a plot, whose area ends `bottom` pixels from the top.
struct PlotAxes {
  double top = 8;
  double bottom = 250;
  Extent xs;
  Extent ys;
  double minXStep = 0;

  double toPixelY(double y) const { return top + (bottom - top) * (1 - ys.normalise(y)); }

  /// Returns a drawing with the grid, the ticks and `xTitle`.
  Drawing makeDrawing(const std::string& xTitle) const {
    Drawing drawing{.height = static_cast<float>(bottom + 44)};
    for (const auto& [tick, label] : ys.makeTicks()) {
      add(drawing, ShapeKind::line, gridColour, {0, toPixelY(tick), 1, toPixelY(tick)});
      add(drawing, ShapeKind::textTo, mutedColour, {0, toPixelY(tick)}, label);
      drawing.leftMargin = std::max(drawing.leftMargin, computeMargin(label));
    }
    for (const auto& [tick, label] : xs.makeTicks(minXStep))
      add(drawing, ShapeKind::textAround, mutedColour, {xs.normalise(tick), bottom + 12}, label);
    add(drawing, ShapeKind::textAround, mutedColour, {0.5, bottom + 32}, xTitle);
    return drawing;
  }
};

/// The longest runs of indices in `sorted` that lie within `difference` of each other.
std::vector<std::pair<int, int>> findCliques(const std::vector<double>& sorted, double difference) {
  std::vector<std::pair<int, int>> cliques;
  for (int first = 0; first < getSize(sorted); ++first) {
    int last = first;
    while (last + 1 < getSize(sorted) && sorted[last + 1] - sorted[first] < difference) ++last;
    if (last > first && (cliques.empty() || last > cliques.back().second)) cliques.emplace_back(first, last);
  }
  return cliques;
}

/// Moves labels down until none is nearer than a line to the one above.
void separateLabels(std::vector<double>& heights) {
  const std::vector<int> lowestFirst = rankByScore(heights);
  for (int at = getSize(heights) - 2; at >= 0; --at) {
    heights[lowestFirst[at]] = std::max(heights[lowestFirst[at]], heights[lowestFirst[at + 1]] + 15);
  }
}

}  // namespace

Drawing makeCriticalDifferenceDiagram(const std::vector<std::string>& methods, const FriedmanTest& test) {
  constexpr double axis = 52;
  constexpr double rowHeight = 22;
  const int count = getSize(methods);
  const auto across = [&](double rank) { return std::min((rank - 1) / (count - 1), 1.0); };
  std::vector<double> fitnesses;
  for (const double rank : test.meanRanks) fitnesses.push_back(-rank);
  const std::vector<int> order = rankByScore(fitnesses);
  std::vector<double> sorted;
  for (const int method : order) sorted.push_back(test.meanRanks[method]);
  const std::vector<std::pair<int, int>> cliques = findCliques(sorted, test.criticalDifference);

  Drawing drawing{.rightMargin = 36};
  const double scaleBarEnd = across(1 + test.criticalDifference);
  add(drawing, ShapeKind::line, mutedColour,
      {0, 6, 0, 14, 0, 10, scaleBarEnd, 10, scaleBarEnd, 6, scaleBarEnd, 14});
  add(drawing, ShapeKind::textTo, mutedColour, {0, 10}, "CD " + formatFixed(test.criticalDifference, 2));
  add(drawing, ShapeKind::line, inkColour, {0, axis, 1, axis});
  add(drawing, ShapeKind::textTo, mutedColour, {0, axis - 14}, "Mean rank ");
  for (int rank = 1; rank <= count; ++rank) {
    add(drawing, ShapeKind::line, inkColour, {across(rank), axis - 4, across(rank), axis});
    if ((rank - 1) % ((count + 6) / 7) == 0)
      add(drawing, ShapeKind::textAround, mutedColour, {across(rank), axis - 14}, std::to_string(rank));
  }
  const double firstRow = axis + 20 + 9 * getSize(cliques);
  drawing.leftMargin = computeMargin("Mean rank ");
  for (int position = 0; position < count; ++position) {
    const double x = across(sorted[position]);
    const double y = firstRow + position * rowHeight;
    add(drawing, ShapeKind::line, mutedColour, {x, axis, x, y, 0, y});
    add(drawing, ShapeKind::dots, inkColour, {x, y});
    add(drawing, ShapeKind::textTo, inkColour, {0, y}, methods[order[position]]);
    add(drawing, ShapeKind::textFrom, mutedColour, {1, y}, formatFixed(sorted[position], 2));
    drawing.leftMargin = std::max(drawing.leftMargin, computeMargin(methods[order[position]]));
  }
  for (int at = 0; at < getSize(cliques); ++at) {
    const double y = axis + 10 + 9 * at;
    add(drawing, ShapeKind::bar, accentColour,
        {across(sorted[cliques[at].first]) - 0.015, y, across(sorted[cliques[at].second]) + 0.015, y});
  }
  drawing.height = static_cast<float>(firstRow + (count - 0.5) * rowHeight);
  return drawing;
}

Drawing makeStripDrawing(const std::vector<StripPlotRow>& strips) {
  constexpr double rowHeight = 32;
  constexpr int maxDots = 200;
  Extent extent;
  for (const StripPlotRow& strip : strips) {
    for (const double value : strip.values) extent.includeValue(value);
  }
  const double bottom = rowHeight * getSize(strips);
  Drawing drawing{.height = static_cast<float>(bottom + 22), .rightMargin = 20};
  for (const auto& [tick, label] : extent.makeTicks()) {
    add(drawing, ShapeKind::line, gridColour, {extent.normalise(tick), 0, extent.normalise(tick), bottom});
    add(drawing, ShapeKind::textAround, mutedColour, {extent.normalise(tick), bottom + 12}, label);
  }
  for (int row = 0; row < getSize(strips); ++row) {
    const StripPlotRow& strip = strips[row];
    const double y = (row + 0.5) * rowHeight;
    std::vector<double> sorted = strip.values;
    std::ranges::sort(sorted);
    // Evenly spaced quantiles stand for a long series. The golden ratio scatters equal values evenly.
    const int count = std::min(getSize(sorted), maxDots);
    std::vector<double> dots;
    for (int dot = 0; dot < count; ++dot) {
      dots.push_back(extent.normalise(sorted[dot * (getSize(sorted) - 1) / std::max(count - 1, 1)]));
      dots.push_back(y + 18 * (std::fmod(0.5 + dot * 0.618034, 1) - 0.5));
    }
    const double mean = extent.normalise(computeMeanStd(sorted).mean);
    add(drawing, ShapeKind::specks, strip.series, dots);
    add(drawing, ShapeKind::bar, inkColour, {mean, y - 12, mean, y + 12});
    add(drawing, ShapeKind::textTo, inkColour, {0, y}, strip.label);
    drawing.leftMargin = std::max(drawing.leftMargin, computeMargin(strip.label));
  }
  return drawing;
}

Drawing makePlotDrawing(const Plot& plot) {
  PlotAxes axes{.minXStep = 1};
  const auto halfBand = [](const PlotCurve& curve, int at) {
    return curve.spread.empty() ? 0 : curve.spread[at];
  };
  for (const PlotCurve& curve : plot.curves) {
    for (int at = 0; at < getSize(curve.x); ++at) {
      if (curve.x[at] != std::round(curve.x[at])) axes.minXStep = 0;
      axes.xs.includeValue(curve.x[at]);
      axes.ys.includeValue(curve.y[at] - halfBand(curve, at));
      axes.ys.includeValue(curve.y[at] + halfBand(curve, at));
    }
  }
  const auto down = [&](double y) { return axes.toPixelY(y); };
  Drawing drawing = axes.makeDrawing(plot.xTitle);

  std::vector<double> ends;
  for (const PlotCurve& curve : plot.curves) ends.push_back(down(curve.y.back()));
  separateLabels(ends);
  for (int index = 0; index < getSize(plot.curves); ++index) {
    const PlotCurve& curve = plot.curves[index];
    std::vector<double> line;
    std::vector<double> band;
    for (int at = 0; at < getSize(curve.x); ++at) {
      const double x = axes.xs.normalise(curve.x[at]);
      line.insert(line.end(), {x, down(curve.y[at])});
      band.insert(band.end(),
                  {x, down(curve.y[at] - halfBand(curve, at)), x, down(curve.y[at] + halfBand(curve, at))});
    }
    add(drawing, ShapeKind::band, curve.series, band);
    add(drawing, curve.published ? ShapeKind::dashes : ShapeKind::line, curve.series, line);
    add(drawing, ShapeKind::dots, curve.series, line);
    add(drawing, ShapeKind::line, curve.series, {line[line.size() - 2], line.back(), 1.005, ends[index]});
    add(drawing, ShapeKind::textFrom, inkColour, {1, ends[index]}, curve.label);
    drawing.rightMargin = std::max(drawing.rightMargin, computeMargin(curve.label));
    drawing.height = std::max(drawing.height, static_cast<float>(ends[index] + 10));
  }
  return drawing;
}

Drawing makeScatterDrawing(const std::vector<ScatterSeries>& series, const std::string& xTitle,
                           const std::string& yTitle) {
  PlotAxes axes{.top = 28, .bottom = 380};
  for (const ScatterSeries& points : series) {
    for (const double x : points.x) axes.xs.includeValue(x);
    for (const double y : points.y) axes.ys.includeValue(y);
  }
  Drawing drawing = axes.makeDrawing(xTitle);
  drawing.rightMargin = 10;
  add(drawing, ShapeKind::textFrom, mutedColour, {0, 10}, "↑ " + yTitle);
  for (int index = 0; index < getSize(series); ++index) {
    std::vector<double> dots;
    for (int at = 0; at < getSize(series[index].x); ++at)
      dots.insert(dots.end(), {axes.xs.normalise(series[index].x[at]), axes.toPixelY(series[index].y[at])});
    if (!dots.empty()) add(drawing, ShapeKind::specks, index, dots);
  }
  for (const auto& [label, x, y] : series) {
    if (label.empty() || x.empty()) continue;
    add(drawing, ShapeKind::textAround, inkColour,
        {axes.xs.normalise(computeMeanStd(x).mean), axes.toPixelY(computeMeanStd(y).mean)}, label);
  }
  return drawing;
}

}  // namespace formicarium::study
