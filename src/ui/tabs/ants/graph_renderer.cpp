#include "ui/tabs/ants/graph_renderer.hpp"

#include <fmt/format.h>

#include <numbers>
#include <numeric>

#include "base/matrix.hpp"
#include "ui/widgets/animation.hpp"
#include "ui/widgets/shapes.hpp"
#include "ui/widgets/text.hpp"

namespace formicarium::ui {
namespace {

constexpr float titleHeight = 22;
constexpr float longestLabel = 124;
constexpr int maxGlows = 160;

Vec toScreenPosition(Rect box, const NodePositions& positions, int feature) {
  return box.min() + box.size() * Vec(positions.x[feature], positions.y[feature]);
}

/// The margin between a group's outermost features and its outline.
float getHullMargin(float spacing) { return std::clamp(spacing * 0.34F, 9.F, 28.F); }

}  // namespace

GraphRenderer::GraphRenderer(const AntsViewState& state, Rect box, const Viewport& viewport)
    : state_(state), scene_(state.scene), box_(box), viewport_(viewport) {
  const int count = getSize(scene_.names);
  const bool lastLevel = state.phase == AntsPhase::group && state.level + 1 == getSize(scene_.levels);
  grouping_ = state.phase > AntsPhase::group ? 1
              : lastLevel                    ? applyEasing(state.animationProgress, 0.2F, 1)
                                             : 0;
  const float fitSpacing = std::sqrt(0.62F * box.width() * box.height() / static_cast<float>(count));
  spacing_ = fitSpacing * viewport.getZoom();

  std::vector<Rect> insides;
  for (int group = 0; group < getSize(scene_.cells); ++group) {
    Rect cell = getCellBox(group);
    cell.cutTop(std::min(titleHeight, cell.height() / 3));
    const float margin = getHullMargin(fitSpacing);
    insides.push_back(
        cell.inset(std::min(margin + 12, cell.width() / 2.2F), std::min(margin + 4, cell.height() / 2.2F)));
  }
  const bool byRelevance = state.frame && !state.frame->relevance.empty();
  const float topScore = std::max(std::ranges::max(scene_.fisherScores), 1e-9F);
  const float largest = std::clamp(spacing_ * 0.16F, 2.2F, 11.F);
  const Rect whole = box.inset(std::min(50.F, box.width() / 9), 26);
  for (int f = 0; f < count; ++f) {
    const Vec position =
        interpolate(toScreenPosition(whole, scene_.ungrouped, f),
                    toScreenPosition(insides[scene_.groupByFeature[f]], scene_.grouped, f), grouping_);
    positions_.push_back(viewport.transformPoint(box, position));
    const float size = byRelevance ? static_cast<float>(state.frame->relevance[f])
                                   : 0.3F + 0.7F * std::sqrt(scene_.fisherScores[f] / topScore);
    radii_.push_back(largest * (0.3F + 0.7F * size));
  }
  opacities_.assign(count, state.phase == AntsPhase::result
                               ? interpolate(1, 0.3F, applyEasing(state.animationProgress))
                               : 1);
  if (state.phase != AntsPhase::result) return;
  for (const int feature : state.selection->features) opacities_[feature] = 1;
}

Rect GraphRenderer::getCellBox(int group) const {
  const GroupCell& cell = scene_.cells[group];
  return {interpolate(box_.left, box_.right, cell.left), interpolate(box_.top, box_.bottom, cell.top),
          interpolate(box_.left, box_.right, cell.right), interpolate(box_.top, box_.bottom, cell.bottom)};
}

std::optional<int> GraphRenderer::findFeatureAt(Vec point) const {
  const auto nearest =
      std::ranges::min_element(positions_, {}, [&](Vec position) { return computeLength(position - point); });
  const int feature = static_cast<int>(nearest - positions_.begin());
  return computeLength(*nearest - point) <= radii_[feature] + 7 ? std::optional(feature) : std::nullopt;
}

Colour GraphRenderer::getColour(int feature) const {
  if (state_.phase < AntsPhase::group) return getTheme().muted;
  if (state_.phase > AntsPhase::group) return getGroupColour(scene_, scene_.groupByFeature[feature]);
  const Colour before =
      state_.level == 0 ? getTheme().muted : getGroupColour(scene_, scene_.levels[state_.level - 1][feature]);
  return blendColours(before, getGroupColour(scene_, scene_.levels[state_.level][feature]),
                      applyEasing(state_.animationProgress, 0, 0.4F));
}

void GraphRenderer::drawHull(int group) const {
  const std::vector<int>& hull = scene_.cells[group].hull;
  const int corners = getSize(hull);
  const float margin = getHullMargin(spacing_);
  const Colour colour = applyAlpha(getGroupColour(scene_, group),
                                   (getTheme().dark ? 0.17F : 0.11F) * applyEasing(grouping_, 0.85F, 1));
  if (corners == 1) return fillCircle(positions_[hull[0]], margin, colour);
  const auto outward = [&](int corner) {
    const Vec side = positions_[hull[(corner + 1) % corners]] - positions_[hull[corner % corners]];
    return std::atan2(-side.x, side.y);
  };
  for (int corner = 0; corner < corners; ++corner) {
    const float from = outward(corner + corners - 1);
    float turn = outward(corner) - from;
    if (turn < -1e-3F) turn += 2 * std::numbers::pi_v<float>;
    getDrawList().PathArcTo(positions_[hull[corner]], margin, from, from + std::max(turn, 0.01F),
                            1 + static_cast<int>(4 * turn));
  }
  getDrawList().PathFillConvex(colour);
}

void GraphRenderer::drawGroups() {
  if (grouping_ < 0.85F) return;
  for (int group = 0; group < getSize(scene_.cells); ++group) {
    drawHull(group);
    const GroupCell& cell = scene_.cells[group];
    float top = box_.bottom * 100;
    for (const int feature : cell.hull) top = std::min(top, positions_[feature].y);
    const Rect freeSpace = getCellBox(group);
    const float width = freeSpace.width() * viewport_.getZoom() - 6;
    std::string title =
        fmt::format("{} · {}", getGroupName(scene_, group), formatCount(cell.features, "feature"));
    if (measureTextWidth(title, Font::noteBold) > width) title = getGroupName(scene_, group);
    if (measureTextWidth(title, Font::noteBold) > width) title = std::to_string(group + 1);
    const Vec anchor(viewport_.transformPoint(box_, freeSpace.centre()).x,
                     top - getHullMargin(spacing_) - 11);
    const Colour colour =
        applyAlpha(ensureContrast(getGroupColour(scene_, group)), applyEasing(grouping_, 0.85F, 1));
    if (freeSpace.height() * viewport_.getZoom() > 44)
      reserveBox(drawTextAt(anchor, title, {Font::noteBold, colour, Align::centre}));
  }
}

void GraphRenderer::drawEdges(std::optional<int> hovered) const {
  const DrawnEdges& edges = scene_.edges;
  const int count = state_.phase > AntsPhase::group ? edges.strongest : getSize(edges.from);
  const float top = edges.strength.empty() ? 1 : std::max(edges.strength[0], 0.01F);
  for (int i = 0; i < count; ++i) {
    const int a = edges.from[i], b = edges.to[i];
    const float strength = edges.strength[i], weight = std::sqrt(strength / top);
    const bool selectedFeatures = scene_.edgesKept > 0 && strength >= scene_.thresholdStrength;
    float opacity = 0.25F + 0.6F * weight, drawn = 1;
    Colour colour = getTheme().faint;
    if (state_.phase == AntsPhase::correlate)
      drawn = applyEasing(state_.animationProgress, 0.6F * (1 - weight), 1 - 0.6F * weight);
    if (state_.phase == AntsPhase::prune && !selectedFeatures) {
      colour = blendColours(colour, getTheme().pheromone, applyEasing(state_.animationProgress, 0, 0.25F));
      opacity = interpolate(opacity, 0.7F, applyEasing(state_.animationProgress, 0, 0.25F)) *
                (1 - applyEasing(state_.animationProgress, 0.4F, 1));
    }
    if (state_.phase > AntsPhase::prune && !selectedFeatures) continue;
    const float settled = i >= edges.strongest                                   ? 0
                          : scene_.groupByFeature[a] == scene_.groupByFeature[b] ? 0.55F
                                                                                 : 0.25F;
    opacity *= interpolate(1, settled, grouping_) * std::min(opacities_[a], opacities_[b]);
    const bool lit = opacity > 0 && (hovered == a || hovered == b);
    if (opacity * drawn < 0.01F) continue;
    const float thickness = interpolate(0.6F + (spacing_ > 30 ? 1.8F : 0.5F) * weight * weight, 1, grouping_);
    drawSegment(positions_[a], interpolate(positions_[a], positions_[b], drawn),
                lit ? getTheme().accent : applyAlpha(colour, opacity), lit ? 2 : thickness);
  }
}

void GraphRenderer::drawPheromone() const {
  if (!state_.frame || state_.peak <= 0) return;
  const float reach = std::clamp(spacing_ * 0.62F, 17.F, 50.F);
  // If the features tied on pheromone exceed the glow limit, none of them glows: a subset would mislead.
  const std::vector<int> brightest = state_.rankByPheromone(maxGlows + 1);
  const double floor = getSize(brightest) > maxGlows ? state_.getPheromone(brightest.back()) : 0;
  for (const int feature : brightest) {
    const float fraction =
        std::sqrt(static_cast<float>(std::max(0.0, state_.getPheromone(feature) - floor) / state_.peak));
    if (fraction < 0.04F) continue;
    drawGlow(positions_[feature], radii_[feature] + reach * fraction,
             applyAlpha(getTheme().pheromone, (0.3F + 0.62F * fraction) * opacities_[feature]));
  }
}

void GraphRenderer::drawNodes() const {
  ImDrawList& list = getDrawList();
  const Rect visible = getClipBox().inset(-12);
  const bool crowded = spacing_ < 9;
  for (int f = 0; f < getSize(positions_); ++f) {
    if (!visible.contains(positions_[f])) continue;
    const Colour colour = applyAlpha(getColour(f), opacities_[f]);
    if (crowded) {
      const Vec half(0.85F * radii_[f], 0.85F * radii_[f]);
      list.PrimReserve(6, 4);
      list.PrimRect(positions_[f] - half, positions_[f] + half, colour);
    } else {
      if (spacing_ > 22) list.AddCircleFilled(positions_[f], radii_[f] + 1.5F, getTheme().panelBackground);
      list.AddCircleFilled(positions_[f], radii_[f], colour, spacing_ > 22 ? 0 : 7);
    }
  }
}

bool GraphRenderer::tryLabel(int feature, bool highlighted) {
  const Font font = highlighted ? Font::noteBold : Font::note;
  const Vec size(std::min(measureTextWidth(state_.getLabel(feature), font), longestLabel), 15);
  const float gap = std::max(radii_[feature], highlighted ? 8.F : 0.F) + 2;
  const auto hitsNode = [&](Rect label) {
    for (int other = 0; spacing_ > 30 && other < getSize(positions_); ++other) {
      if (other != feature && label.inset(-radii_[other]).contains(positions_[other])) return true;
    }
    return false;
  };
  for (const Vec side : {Vec(0, 1), Vec(0, -1), Vec(1, 0), Vec(-1, 0)}) {
    Rect label = Rect::fromCentre(positions_[feature] + side * (size / 2 + Vec(gap + 2, gap)), size);
    if (!box_.contains(positions_[feature])) return false;
    label =
        label.translate({std::max(0.F, box_.left - label.left) - std::max(0.F, label.right - box_.right), 0});
    if (std::ranges::any_of(occupiedBoxes_, [&](Rect other) { return other.overlaps(label); }) ||
        hitsNode(label))
      continue;
    // The background keeps the label legible over edges and nodes.
    if (highlighted || spacing_ < 30)
      fillBox(label.inset(-3, 0), applyAlpha(getTheme().viewBackground, spacing_ < 30 ? 0.88F : 0.6F), 5);
    drawText(label, state_.getLabel(feature), {font, highlighted ? getTheme().text : getTheme().muted});
    reserveBox(label.inset(-4, -0.5F));
    return true;
  }
  return false;
}

void GraphRenderer::drawLabels(const std::vector<int>& highlighted) {
  if (grouping_ > 0.02F && grouping_ < 0.98F) return;
  std::vector<bool> tried(positions_.size());
  for (const int feature : highlighted) {
    if (!tried[feature]) tryLabel(feature, true);
    tried[feature] = true;
  }
  if (spacing_ < 38) return;
  for (int feature = 0; feature < getSize(positions_); ++feature) {
    if (!tried[feature] && box_.contains(positions_[feature])) tryLabel(feature, false);
  }
}

}  // namespace formicarium::ui
