#include "ui/tabs/data/histogram.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/text_format.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/shapes.hpp"
#include "ui/widgets/text.hpp"

namespace formicarium::ui {
namespace {

constexpr float rowHeight = 20;

int sumBin(const Histogram& histogram, int bin) {
  const auto counts = histogram.counts[bin];
  return std::accumulate(counts.begin(), counts.end(), 0);
}

float findMaxBinCount(const Histogram& histogram) {
  int maxCount = 1;
  for (int bin = 0; bin < histogram.counts.rows; ++bin) maxCount = std::max(maxCount, sumBin(histogram, bin));
  return static_cast<float>(maxCount);
}

bool isClass(int series, int classes) { return series < std::min(classes, Histogram::maxClasses); }

Colour getColour(int series, int classes) {
  return isClass(series, classes) ? getSeriesColour(series) : getTheme().faint;
}

std::string getSeriesName(int series, std::span<const std::string> classes) {
  if (isClass(series, getSize(classes))) return classes[series];
  return getSize(classes) > Histogram::maxClasses ? "other classes" : "no class";
}

struct LegendItem {
  int series = 0;
  Rect box;
};

/// Lays out the non-empty series from the origin, with wrapping.
std::vector<LegendItem> layOutLegend(const Histogram& histogram, std::span<const std::string> classes,
                                     float width) {
  std::vector<LegendItem> items;
  Vec at;
  for (int series = 0; !classes.empty() && series < histogram.counts.columns; ++series) {
    bool used = false;
    for (int bin = 0; bin < histogram.counts.rows; ++bin) used = used || histogram.counts[bin][series] > 0;
    if (!used) continue;
    const float wide = std::min(measureTextWidth(getSeriesName(series, classes), Font::note) + 28, width);
    if (at.x + wide > width) at = {0, at.y + rowHeight};
    items.push_back({series, Rect::fromCorner(at, {wide, rowHeight})});
    at.x += wide;
  }
  return items;
}

void drawBar(Rect bar, const Histogram& histogram, int bin, std::span<const std::string> classes) {
  const Rect whole = bar;
  const float unit = (bar.width() - 56) / findMaxBinCount(histogram);
  std::string parts;
  for (int series = 0; series < histogram.counts.columns; ++series) {
    const int count = histogram.counts[bin][series];
    if (count == 0) continue;
    const Rect part = bar.cutLeft(static_cast<float>(count) * unit).inset(0, 3);
    const Colour colour = getColour(series, getSize(classes));
    fillBox(part, colour);
    if (classes.empty()) continue;
    if (part.width() > 12) drawMarker(part.centre(), 3, series, getTextColourOn(colour));
    parts += fmt::format("{}{}: {}", parts.empty() ? "" : "\n", getSeriesName(series, classes),
                         formatInteger(count));
  }
  bar.cutLeft(5);
  drawText(bar, formatInteger(sumBin(histogram, bin)), {Font::note, getTheme().muted});
  if (!parts.empty() && isPointerOver(whole)) showTooltip(whole, parts, histogram.bins[bin]);
}

}  // namespace

void drawSmallHistogram(Rect box, const Histogram& histogram, int classes, bool dimmed) {
  fillBox(box.cutBottom(1), getTheme().line);
  const float pitch = box.width() / static_cast<float>(std::max(histogram.counts.rows, 3));
  const float unit = box.height() / findMaxBinCount(histogram);
  for (int bin = 0; bin < histogram.counts.rows; ++bin) {
    Rect bar = box.cutLeft(pitch);
    bar.cutRight(1.5F);
    for (int series = 0; series < histogram.counts.columns; ++series) {
      const Rect part = bar.cutBottom(static_cast<float>(histogram.counts[bin][series]) * unit);
      if (!part.empty()) fillBox(part, applyAlpha(getColour(series, classes), dimmed ? 0.3F : 1));
    }
  }
}

float measureHistogramHeight(const Histogram& histogram, std::span<const std::string> classes, float width) {
  const auto legend = layOutLegend(histogram, classes, width);
  return static_cast<float>(histogram.counts.rows + 1) * rowHeight +
         (legend.empty() ? 0 : legend.back().box.bottom + 6);
}

void drawHistogram(Rect box, const Histogram& histogram, std::span<const std::string> classes) {
  const auto legend = layOutLegend(histogram, classes, box.width());
  const Rect key = box.cutBottom(legend.empty() ? 0 : legend.back().box.bottom);
  for (const LegendItem& item : legend) {
    Rect position = item.box.translate(key.min());
    drawMarker(position.cutLeft(16).centre() - Vec(3, 0), 4.5F, item.series,
               getColour(item.series, getSize(classes)));
    drawText(position, getSeriesName(item.series, classes), {Font::note});
  }
  box.cutBottom(legend.empty() ? 0 : 6);
  float labels = 40;
  for (const std::string& bin : histogram.bins)
    labels = std::max(labels, measureTextWidth(bin, Font::note) + 1);
  labels = std::min(labels, box.width() * 0.45F);
  Rect titles = box.cutTop(rowHeight);
  drawText(titles.cutLeft(labels), "Value", {Font::note, getTheme().muted, Align::right});
  drawText(titles.inset(8, 0), "Rows", {Font::note, getTheme().muted});
  const float pitch = box.height() / static_cast<float>(std::max(histogram.counts.rows, 1));
  for (int bin = 0; bin < histogram.counts.rows; ++bin) {
    Rect row = box.cutTop(pitch);
    drawText(row.cutLeft(labels), histogram.bins[bin], {Font::note, getTheme().text, Align::right});
    row.cutLeft(8);
    drawBar(row, histogram, bin, classes);
  }
}

std::string formatHistogram(const Histogram& histogram) {
  std::string text;
  for (int bin = 0; bin < histogram.counts.rows; ++bin)
    text += fmt::format("{}{}: {}", bin > 0 ? "; " : "", histogram.bins[bin],
                        formatCount(sumBin(histogram, bin), "row"));
  return text;
}

}  // namespace formicarium::ui
