#include "ui/widgets/chart.hpp"

#include <fmt/format.h>
#include <implot.h>
#include <implot_internal.h>

#include "base/matrix.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/shapes.hpp"
#include "ui/widgets/text.hpp"

// ImPlot maps values to the screen and shades the bands. Lines and text use the widget layer, for consistent
// anti-aliasing.

namespace formicarium::ui {
namespace {

constexpr float lineWeight = 2;

struct Scale {
  Range range;
  std::vector<double> ticks;
};

Range computeExtent(const Chart& chart, bool vertical) {
  const Axis& axis = vertical ? chart.y : chart.x;
  Range range = axis.range.value_or(Range{HUGE_VAL, -HUGE_VAL});
  for (const Curve& curve : chart.curves) {
    const std::span<const double> values = vertical ? curve.y : curve.x;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double spread = vertical && !curve.spread.empty() ? curve.spread[i] : 0;
      if (!std::isfinite(values[i]) || (axis.logarithmic && values[i] <= 0)) continue;
      range = {std::min(range.low, values[i] - spread), std::max(range.high, values[i] + spread)};
    }
  }
  if (range.low > range.high) return axis.logarithmic ? Range{1, 10} : Range{0, 1};
  const double minValue = std::max(std::abs(range.high) * 1e-3, range.low == range.high ? 0.5 : 0);
  if (range.high - range.low >= minValue) return range;
  return {axis.logarithmic ? range.low / 2 : range.low - minValue, range.high + minValue};
}

/// Computes about `count` round ticks. A vertical axis is extended to end on a tick.
Scale computeScale(const Chart& chart, bool vertical, float count) {
  const Axis& axis = vertical ? chart.y : chart.x;
  Scale scale{computeExtent(chart, vertical)};
  auto& [low, high] = scale.range;
  if (axis.logarithmic) {
    for (int power = static_cast<int>(std::ceil(std::log10(low))); std::pow(10, power) <= high; ++power) {
      scale.ticks.push_back(std::pow(10, power));
    }
    return scale;
  }
  double step = ImPlot::NiceNum((high - low) / std::max(count, 2.F), true);
  if (axis.whole) step = std::max(step, 1.0);
  if (vertical) scale.range = {std::floor(low / step + 1e-9) * step, std::ceil(high / step - 1e-9) * step};
  const double first = std::ceil(low / step - 1e-9);
  for (int i = 0; (first + i) * step <= high + step * 1e-9; ++i)
    scale.ticks.push_back((first + i) * step + 0.0);
  if (!vertical && axis.whole && (scale.ticks.empty() || scale.ticks.front() - low > step / 2)) {
    scale.ticks.insert(scale.ticks.begin(), std::ceil(low));
  }
  if (!vertical && axis.whole && high - scale.ticks.back() >= step / 2)
    scale.ticks.push_back(std::floor(high));
  return scale;
}

std::string formatTick(double value) {
  return std::abs(value) >= 1e4 ? formatNumber(value) : fmt::format("{:.6g}", value);
}

Vec toScreen(double x, double y) { return ImPlot::PlotToPixels(x, y); }

void drawDashes(const Curve& curve) {
  float travelled = 0;
  for (std::size_t i = 1; i < curve.y.size(); ++i) {
    const Vec from = toScreen(curve.x[i - 1], curve.y[i - 1]), to = toScreen(curve.x[i], curve.y[i]);
    const float span = computeLength(to - from);
    for (int dash = static_cast<int>(travelled / 8); static_cast<float>(dash) * 8 < travelled + span;
         ++dash) {
      const float begin = std::max(static_cast<float>(dash) * 8 - travelled, 0.F);
      const float end = std::min(static_cast<float>(dash) * 8 + 4.5F - travelled, span);
      if (end > begin)
        drawSegment(interpolate(from, to, begin / span), interpolate(from, to, end / span), curve.colour,
                    1.5F);
    }
    if (std::isfinite(span)) travelled += span;
  }
}

void drawCurve(const Curve& curve) {
  const int count = getSize(curve.y);
  const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(curve.colour);
  if (!curve.spread.empty()) {
    std::vector<double> low(count), high(count);
    for (int i = 0; i < count; ++i) {
      low[i] = curve.y[i] - curve.spread[i];
      high[i] = curve.y[i] + curve.spread[i];
    }
    ImPlot::SetNextFillStyle(colour, 0.14F);
    ImPlot::PlotShaded("##band", curve.x.data(), low.data(), high.data(), count);
  }
  if (curve.stroke == Stroke::dashed) return drawDashes(curve);
  if (curve.stroke != Stroke::dots) {
    // ImGui joins and anti-aliases a polyline; ImPlot draws separate segments.
    for (int i = 0; i < count; ++i) {
      if (!std::isfinite(curve.y[i])) continue;
      if (curve.stroke == Stroke::stairs && i > 0 && curve.y[i - 1] != curve.y[i]) {
        getDrawList().PathLineToMergeDuplicate(toScreen(curve.x[i], curve.y[i - 1]));
      }
      getDrawList().PathLineToMergeDuplicate(toScreen(curve.x[i], curve.y[i]));
    }
    getDrawList().PathStroke(curve.colour, 0, lineWeight);
  }
  const bool dotted = curve.stroke == Stroke::dots || curve.stroke == Stroke::lineAndDots;
  for (int i = dotted ? 0 : count - 1; i >= 0 && i < count; ++i) {
    const float radius = curve.stroke == Stroke::dots ? 2.4F : 3.2F;
    if (std::isfinite(curve.y[i]))
      drawMarker(toScreen(curve.x[i], curve.y[i]), radius, curve.marker, curve.colour);
  }
}

/// Each label goes beside its curve's end. Those that would overlap move apart, in the order of their curves.
void drawCurveLabels(const Chart& chart, Rect area) {
  constexpr float height = 15;
  std::vector<std::pair<Rect, const Curve*>> labels;
  for (const Curve& curve : chart.curves) {
    if (curve.label.empty() || curve.y.empty() || !std::isfinite(curve.y.back())) continue;
    const Vec end = toScreen(curve.x[curve.y.size() - 1], curve.y.back());
    const Vec size(std::min(measureTextWidth(curve.label, Font::noteBold), area.right - end.x - 7), height);
    const Rect box = Rect::fromCorner({end.x + 7, std::max(end.y - height / 2, area.top - 8)}, size);
    labels.emplace(std::ranges::find_if(labels, [&](const auto& other) { return other.first.top > box.top; }),
                   box, &curve);
  }
  const auto inLine = [](Rect a, Rect b) { return a.left < b.right && b.left < a.right; };
  for (int at = 0; at < getSize(labels); ++at) {
    Rect& box = labels[at].first;
    for (const auto& [above, curve] : std::span(labels).first(at)) {
      if (inLine(box, above)) box = box.translate({0, std::max(above.bottom - box.top, 0.F)});
    }
  }
  for (int at = getSize(labels) - 1; at >= 0; --at) {
    auto& [box, curve] = labels[at];
    float floor = area.bottom + 4;
    for (const auto& [below, other] : std::span(labels).subspan(at + 1)) {
      if (inLine(box, below)) floor = std::min(floor, below.top);
    }
    box = box.translate({0, std::min(floor - box.bottom, 0.F)});
    drawText(box, curve->label, {Font::noteBold, ensureContrast(curve->colour | IM_COL32_A_MASK)});
  }
}

void showValuesUnderPointer(const Chart& chart, Rect area) {
  if (!isPointerOver(area)) return;
  std::string text, title;
  for (const Curve& curve : chart.curves) {
    if (curve.label.empty() || curve.y.empty()) continue;
    const auto away = [&](double x) { return std::abs(toScreen(x, 1).x - ImGui::GetMousePos().x); };
    const auto nearest = std::ranges::min_element(curve.x.first(curve.y.size()), {}, away);
    if (away(*nearest) > 24) continue;
    const double y = curve.y[nearest - curve.x.begin()];
    strokeCircle(toScreen(*nearest, y), 4.5F, curve.colour, 1.5F);
    if (title.empty()) title = fmt::format("{} {}", chart.x.title, formatTick(*nearest));
    text += fmt::format("{}{}: {}", text.empty() ? "" : "\n", curve.label, formatNumber(y, 4));
  }
  if (!text.empty()) showTooltip(Rect::fromCentre(ImGui::GetMousePos(), {0, 28}), text, title);
}

}  // namespace

void drawChart(Rect box, const Chart& chart) {
  const TextStyle small{Font::note, getTheme().muted};
  if (!chart.y.title.empty()) drawText(box.cutTop(18), chart.y.title, small);
  const Scale y = computeScale(chart, true, box.height() / 45);
  float gutter = 0, labelSpace = 10;
  for (const double tick : y.ticks)
    gutter = std::max(gutter, measureTextWidth(formatTick(tick), Font::note) + 8);
  for (const Curve& curve : chart.curves)
    labelSpace = std::max(labelSpace, measureTextWidth(curve.label, Font::noteBold) + 9);
  const Rect area{box.left + gutter, box.top + 9, box.right - std::min(labelSpace, box.width() * 0.35F),
                  box.bottom - 38};
  if (area.empty()) return;
  const Scale x = computeScale(chart, false, area.width() / 65);

  ImPlot::GetStyle().PlotPadding = ImPlot::GetStyle().PlotMinSize = {0, 0};
  ImPlot::GetStyle().PlotBorderSize = 0;
  ImPlot::GetStyle().Colors[ImPlotCol_PlotBg] = {0, 0, 0, 0};
  ImGui::SetCursorScreenPos(area.min());
  const int plotFlags =
      ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs | ImPlotFlags_NoFrame | ImPlotFlags_NoChild;
  if (!ImPlot::BeginPlot("##chart", area.size(), plotFlags)) return;
  ImPlot::SetupAxes(nullptr, nullptr, ImPlotAxisFlags_NoDecorations, ImPlotAxisFlags_NoDecorations);
  ImPlot::SetupAxisScale(ImAxis_X1, chart.x.logarithmic ? ImPlotScale_Log10 : ImPlotScale_Linear);
  ImPlot::SetupAxisScale(ImAxis_Y1, chart.y.logarithmic ? ImPlotScale_Log10 : ImPlotScale_Linear);
  ImPlot::SetupAxesLimits(x.range.low, x.range.high, y.range.low, y.range.high, ImPlotCond_Always);
  for (const double tick : y.ticks) {
    const float level = toScreen(x.range.low, tick).y;
    fillBox({area.left, level - 0.5F, area.right, level + 0.5F}, getTheme().line);
    drawTextAt({area.left - 7, level}, formatTick(tick), {Font::note, getTheme().muted, Align::right});
  }
  for (const double tick : x.ticks) {
    drawTextAt({toScreen(tick, y.range.low).x, area.bottom + 12}, formatTick(tick),
               {Font::note, getTheme().muted, Align::centre});
  }
  drawTextAt({area.centre().x, area.bottom + 29}, chart.x.title,
             {Font::note, getTheme().muted, Align::centre});
  for (const Curve& curve : chart.curves) drawCurve(curve);
  if (chart.annotate) chart.annotate(toScreen);
  drawCurveLabels(chart, {area.left, area.top, box.right, area.bottom});
  showValuesUnderPointer(chart, area);
  ImPlot::EndPlot();
}

}  // namespace formicarium::ui
