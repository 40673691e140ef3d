#include "ui/tabs/generations/map_renderer.hpp"

#include <fmt/format.h>
#include <implot.h>
#include <implot_internal.h>

#include <cstdlib>

#include "ui/widgets/figure.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr int maxSpokes = 250;
constexpr int maxNames = 16;
constexpr int maxColumnsListed = 200;

}  // namespace

MapRenderer::MapRenderer(Rect box, const GenerationScene& scene, const DataMap& map,
                         const ClusteringViewData& before, const ClusteringViewData& now, float t, bool large)
    : box_(box), area_(box), scene_(scene), map_(map), before_(before), current_(now), t_(t), large_(large) {
  area_.cutTop(large ? 20 : 18);
  area_.cutBottom(large ? 36 : 18);
  area_.cutLeft(!large ? 0 : map.y.categories.empty() ? 42 : 84);
  const float freeSpace =
      std::sqrt(std::max(area_.width() * area_.height(), 1.F) / static_cast<float>(scene.mapRows.size()));
  radius_ = std::clamp(freeSpace * 0.13F, 1.8F, large ? 8.F : 5.F);
  fitToData();
}

Vec MapRenderer::getCentreInData(int cluster) const {
  return interpolate(Vec(before_.centreX[cluster], before_.centreY[cluster]),
                     Vec(current_.centreX[cluster], current_.centreY[cluster]), t_);
}

void MapRenderer::fitToData() {
  Vec low(INFINITY, INFINITY), high(-INFINITY, -INFINITY);
  const auto include = [&](Vec point) {
    low = ImMin(low, point);
    high = ImMax(high, point);
  };
  for (int dot = 0; dot < getSize(scene_.mapRows); ++dot) include({map_.x.values[dot], map_.y.values[dot]});
  for (int cluster = 0; cluster < scene_.k; ++cluster) include(getCentreInData(cluster));
  dataCentre_ = (low + high) / 2;
  const Vec span(high.x > low.x ? high.x - low.x : 1, high.y > low.y ? high.y - low.y : 1);
  const float margin = !large_ ? 13 : scene_.rows <= maxNames ? std::min(56.F, area_.height() / 6) : 22;
  scale_ = ImMax(area_.inset(margin).size(), Vec(1, 1)) / span;
  // Equal scales preserve distances; they are used unless the columns' ranges differ too much.
  const float minValue = std::min(scale_.x, scale_.y);
  if (map_.x.categories.empty() && std::max(scale_.x, scale_.y) < 3 * minValue) scale_ = {minValue, minValue};
  scale_.y = -scale_.y;
}

void MapRenderer::drawTicks(const MapAxis& axis, bool vertical) const {
  const auto along = [&](Vec point) { return vertical ? point.y : point.x; };
  const double low = along(toData({area_.left, area_.bottom})),
               high = along(toData({area_.right, area_.top}));
  const float pixels = std::abs(along(scale_));
  const double step =
      axis.categories.empty() ? ImPlot::NiceNum(80 / pixels, true) : std::ceil((vertical ? 16 : 44) / pixels);
  for (int i = 0; i < 100; ++i) {
    const double value = (std::ceil(low / step) + i) * step + 0.0;
    if (!(value <= high)) break;
    const bool named = value >= 0 && value < getSize(axis.categories);
    if (!named && !axis.categories.empty()) continue;
    const std::string label = named ? axis.categories[static_cast<int>(value)] : fmt::format("{:.6g}", value);
    const float at = along(toScreen(Vec(1, 1) * static_cast<float>(value)));
    if (vertical) {
      fillBox({area_.left, at - 0.5F, area_.right, at + 0.5F}, applyAlpha(getTheme().line, 0.7F));
      drawText({box_.left - 8, at - 8, area_.left - 6, at + 8}, label,
               {Font::note, getTheme().muted, Align::right});
    } else {
      fillBox({at - 0.5F, area_.top, at + 0.5F, area_.bottom}, applyAlpha(getTheme().line, 0.7F));
      drawText(Rect::fromCentre({at, area_.bottom + 10}, {pixels * static_cast<float>(step) - 4, 16}), label,
               {Font::note, getTheme().muted, Align::centre});
    }
  }
}

void MapRenderer::drawAxes() const {
  fillBox(area_, large_ ? getTheme().panelBackground : getTheme().viewBackground, 8);
  const Font font = large_ ? Font::note : Font::tiny;
  Rect box = box_;
  drawText(box.cutTop(17), "↑ " + map_.y.title, {font, getTheme().muted});
  drawText(box.cutBottom(17), map_.x.title + " →", {font, getTheme().muted, Align::right});
  if (!large_) return;
  drawTicks(map_.x, false);
  drawTicks(map_.y, true);
}

void MapRenderer::drawRows(bool coloured) const {
  const int dots = getSize(scene_.mapRows);
  std::vector<Colour> palette;
  for (const int colour : current_.colours) palette.push_back(getSeriesColour(colour));
  const float even = 1 / static_cast<float>(scene_.k);
  const auto getColourIn = [&](const ClusteringViewData& viewData, int dot) {
    if (!coloured || viewData.labels.empty()) return applyAlpha(getTheme().faint, 0.8F);
    const float crispness = scene_.k > 1 ? (viewData.shares[dot] - even) / (1 - even) : 1;
    return applyAlpha(palette[viewData.labels[dot]], interpolate(0.3F, 0.92F, crispness));
  };
  const bool assigned = coloured && !current_.labels.empty();
  for (int dot = 0; dot < dots && assigned && large_ && dots <= maxSpokes; ++dot) {
    const bool joined = before_.labels.empty() || before_.labels[dot] != current_.labels[dot];
    drawSegment(getDotPosition(dot),
                interpolate(getDotPosition(dot), getCentrePosition(current_.labels[dot]), joined ? t_ : 1),
                applyAlpha(palette[current_.labels[dot]], dots <= maxNames ? 0.6F : 0.16F),
                dots <= maxNames ? 2 : 1);
  }
  for (int dot = 0; dot < dots; ++dot) {
    const ClusteringViewData& shown = t_ < 0.5F ? before_ : current_;
    drawMarker(getDotPosition(dot), radius_,
               !coloured || shown.labels.empty() ? 0 : shown.colours[shown.labels[dot]],
               t_ < 1 ? blendColours(getColourIn(before_, dot), getColourIn(current_, dot), t_)
                      : getColourIn(current_, dot));
    if (assigned && !before_.labels.empty() && before_.labels[dot] != current_.labels[dot])
      strokeCircle(getDotPosition(dot), radius_ * 1.4F + 2, applyAlpha(getTheme().text, 0.7F * t_),
                   radius_ < 4 ? 0.8F : 1.3F);
    if (dots <= maxNames)
      drawTextAt(getDotPosition(dot) + Vec(0, large_ ? -27 : -15), scene_.mapNames[dot],
                 {large_ ? Font::bold : Font::tiny, getTheme().text, Align::centre});
  }
}

void MapRenderer::drawTrails() const {
  for (int cluster = 0; cluster < scene_.k; ++cluster) {
    const Vec from = toScreen({before_.centreX[cluster], before_.centreY[cluster]});
    if (computeLength(from - getCentrePosition(cluster)) < 3) continue;
    drawSegment(from, getCentrePosition(cluster), getTheme().text, 1.6F);
    fillCircle(from, 3, getTheme().text);
  }
}

void MapRenderer::drawCentre(int cluster, Vec at) const {
  const int colour = current_.colours[cluster];
  const float radius = (large_ ? 11.5F : 7.F) * (scene_.k > 10 ? 0.75F : 1);
  drawMarker(at, radius + (large_ ? 4.5F : 3.2F), colour, applyAlpha(getTheme().panelBackground, 0.85F));
  drawMarker(at, radius + 2, colour, getTheme().text);
  drawMarker(at, radius, colour, getSeriesColour(colour));
  if (large_)
    drawTextAt(at, std::to_string(cluster + 1),
               {scene_.k > 10 ? Font::tiny : Font::noteBold, getTextColourOn(getSeriesColour(colour)),
                Align::centre});
}

void MapRenderer::markRow(int row) const {
  const auto found = std::ranges::lower_bound(scene_.mapRows, row);
  if (found == scene_.mapRows.end() || *found != row) return;
  strokeCircle(getDotPosition(static_cast<int>(found - scene_.mapRows.begin())), radius_ + (large_ ? 9 : 6),
               getTheme().accent, 2.5F);
}

std::optional<int> MapRenderer::handleRowHover() const {
  if (isSavingFigure() || !isPointerOver(area_) || ImGui::IsMouseDown(0)) return std::nullopt;
  const auto away = [&](int dot) { return computeLength(getDotPosition(dot) - ImGui::GetMousePos()); };
  int nearest = 0;
  for (int dot = 1; dot < getSize(scene_.mapRows); ++dot) {
    if (away(dot) < away(nearest)) nearest = dot;
  }
  if (away(nearest) > radius_ + 10) return std::nullopt;
  std::string text =
      current_.labels.empty() ? "In no cluster yet" : fmt::format("Cluster {}", current_.labels[nearest] + 1);
  if (scene_.fuzzy && !current_.labels.empty())
    text += fmt::format(", membership {:.2f}", current_.shares[nearest]);
  if (scene_.mapClasses[nearest] >= 0) text += "\nClass " + scene_.classes[scene_.mapClasses[nearest]];
  strokeCircle(getDotPosition(nearest), radius_ + 4, getTheme().text, 1.5F);
  showTooltip(Rect::fromCentre(getDotPosition(nearest), {0, 2 * radius_ + 12}), text,
              scene_.mapNames[nearest]);
  const bool clicked = ImGui::IsMouseReleased(0) && ImGui::GetIO().MouseDragMaxDistanceSqr[0] < 36;
  return clicked ? std::optional(scene_.mapRows[nearest]) : std::nullopt;
}

void drawMapColumnSelector(Rect xBox, Rect yBox, const GenerationScene& scene, MapColumns shown,
                           MapColumns& requested) {
  const int count = std::min(getSize(scene.columns), maxColumnsListed);
  const auto pick = [&](Rect box, const WidgetInfo& name, const char* component, int& own, int& other) {
    std::vector<Choice> choices;
    if (!scene.centre.plotsColumns) choices.push_back({"-1", component});
    for (int column = 0; column < count; ++column)
      choices.push_back({std::to_string(column), scene.columns[column]});
    if (own >= count) choices.push_back({std::to_string(own), scene.columns[own]});
    const auto picked = drawDropdown(box, name, choices, std::to_string(own));
    if (!picked) return;
    const int previous = std::exchange(own, static_cast<int>(std::strtol(picked->c_str(), nullptr, 10)));
    if (own < 0) {
      other = -1;
    } else if (other < 0 || other == own) {
      other = previous >= 0 ? previous : (own + 1) % count;
    }
    requested = shown;
  };
  pick(xBox, {"map.x", "Across", "What the data map shows from left to right."}, "Component 1", shown.x,
       shown.y);
  pick(yBox, {"map.y", "Up", "What the data map shows from bottom to top."}, "Component 2", shown.y, shown.x);
}

}  // namespace formicarium::ui
