#include "ui/tabs/ants/graph_view.hpp"

#include <fmt/format.h>

#include "base/matrix.hpp"
#include "ui/state/commands.hpp"
#include "ui/tabs/ants/colony_renderer.hpp"
#include "ui/widgets/animation.hpp"
#include "ui/widgets/breakpoints.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/figure.hpp"
#include "ui/widgets/shapes.hpp"
#include "ui/widgets/text.hpp"

namespace formicarium::ui {
namespace {

constexpr int maxHighlighted = 60;

std::string formatLegend(const AntsViewState& state) {
  const GraphScene& scene = state.scene;
  if (state.phase <= AntsPhase::group) {
    const bool everyPair = static_cast<double>(scene.edges.from.size()) == scene.pairs;
    return fmt::format("Dot: a feature, sized by relevance · Line: a correlation{}",
                       everyPair ? "" : " (the strongest, and a sample of the rest)");
  }
  std::string legend = "Size: relevance";
  if (state.frame) legend += " · Glow: pheromone";
  if (state.selection) return legend + " · Numbered: kept, best first";
  if (state.phase == AntsPhase::deposit) legend += " · Trails: ants that deposit";
  if (state.isFollowingAnt()) legend += " · Numbered: this ant's picks";
  return isSavingFigure() ? legend : legend + " · Click an ant to follow it";
}

/// Returns the features that the method has selected so far.
std::span<const int> getSelectedFeatures(const AntsViewState& state) {
  if (!state.selection) return {};
  const std::span<const int> selectedFeatures = state.selection->features;
  if (state.phase == AntsPhase::baselinePick) return selectedFeatures.first(state.iteration);
  return state.scene.hasAnts ? selectedFeatures.first(static_cast<std::size_t>(std::ceil(
                                   state.animationProgress * static_cast<float>(selectedFeatures.size()))))
                             : selectedFeatures;
}

/// Returns the features to label first, in descending priority.
std::vector<int> getHighlightedFeatures(const AntsViewState& state, bool crowded) {
  std::vector<int> highlighted;
  if (state.phase == AntsPhase::correlate && state.scene.pairs > 0)
    highlighted = {state.scene.edges.from[0], state.scene.edges.to[0]};
  if (state.phase == AntsPhase::baselinePick) highlighted.push_back(getSelectedFeatures(state).back());
  for (const int feature : getSelectedFeatures(state)) highlighted.push_back(feature);
  if (state.isFollowingAnt()) {
    const std::vector<int>& picks = state.getWalk().picks;
    highlighted.assign(picks.rend() - (state.phase == AntsPhase::pick ? state.pick : getSize(picks)),
                       picks.rend());
  }
  if (state.phase == AntsPhase::deposit || (state.isFollowingAnt() && crowded)) {
    for (const int feature : state.rankByPheromone(crowded ? 12 : 8)) {
      if (state.getPheromone(feature) > 0.3 * state.peak) highlighted.push_back(feature);
    }
  }
  highlighted.resize(std::min(getSize(highlighted), maxHighlighted));
  return highlighted;
}

void drawSelectedFeatures(const AntsViewState& state, const GraphRenderer& graph) {
  const std::span<const int> selectedFeatures = getSelectedFeatures(state);
  const float radius = selectedFeatures.size() > 150 ? std::clamp(graph.getSpacing() * 0.2F, 2.F, 10.F)
                       : graph.getSpacing() < 45     ? 8
                                                     : 10.5F;
  // Above a few hundred selected features, markers add no information.
  for (int i = std::min(getSize(selectedFeatures), 600) - 1; i >= 0; --i) {
    const Colour colour =
        ensureContrast(getGroupColour(state.scene, state.scene.groupByFeature[selectedFeatures[i]]));
    drawNumberedPick(graph.getPosition(selectedFeatures[i]), i + 1, colour, radius);
  }
  if (state.phase == AntsPhase::baselinePick)
    strokeCircle(graph.getPosition(selectedFeatures.back()),
                 radius + 5 + 14 * (1 - applyEasing(state.animationProgress)), getTheme().accent, 2.2F);
}

void describeFeature(const AntsViewState& state, const GraphRenderer& graph, int feature) {
  const GraphScene& scene = state.scene;
  const double score = scene.fisherScores[feature];
  std::string text =
      fmt::format("Fisher score {}", score >= infiniteFisherScore * 0.99 ? "infinite" : formatNumber(score));
  if (state.phase >= AntsPhase::group)
    text = getGroupName(scene, scene.groupByFeature[feature]) + "\n" + text;
  if (state.frame) {
    if (!state.frame->relevance.empty())
      text += fmt::format("\nRelevance {:.2f}", state.frame->relevance[feature]);
    text += fmt::format("\nPheromone {}\nPicked by {} of {} in this iteration",
                        formatNumber(state.getPheromone(feature)), state.countPicks(feature),
                        formatCount(getSize(state.frame->walks), "ant"));
  }
  if (state.selection) {
    const std::vector<int>& ranking = state.selection->ranking;
    text += fmt::format("\nRanked {} of {}", std::ranges::find(ranking, feature) - ranking.begin() + 1,
                        formatInteger(getSize(ranking)));
  }
  for (int i = 0; i < scene.edges.strongest; ++i) {
    if (scene.edges.from[i] != feature && scene.edges.to[i] != feature) continue;
    text += fmt::format("\nClosest to {}, |r| = {:.2f}",
                        state.getLabel(scene.edges.from[i] + scene.edges.to[i] - feature),
                        scene.edges.strength[i]);
    break;
  }
  strokeCircle(graph.getPosition(feature), graph.getRadius(feature) + 4, getTheme().accent, 2);
  showTooltip(Rect::fromCentre(graph.getPosition(feature), {0, 2 * graph.getRadius(feature) + 12}), text,
              scene.names[feature]);
}

}  // namespace

std::optional<int> drawGraphView(Rect box, const AntsViewState& state, Viewport& viewport) {
  std::optional<int> clickedAnt;
  const std::string description =
      getPresentation().answersHidden ? formatLegend(state) : formatStepCaption(state);
  drawFigure({"graph", "The feature graph", description}, box, [&](Rect whole) {
    fillBox(whole, getTheme().viewBackground, isSavingFigure() ? 8 : 0);
    Rect renderer = whole;
    Rect legend = renderer.cutBottom(whole.width() < 620 ? 40 : 32).inset(getContentMargin(whole.width()), 0);
    legend.cutRight(isSavingFigure() ? 0 : viewport.getZoom() > 1 ? 90 : 58);
    const std::string text = formatLegend(state);
    const float spare =
        std::max(0.F, legend.height() - measureParagraphHeight(text, legend.width(), Font::note));
    drawParagraph(legend.inset(0, spare / 2), text, {Font::note, getTheme().muted});

    GraphRenderer graph(state, renderer.inset(6, 0), viewport);
    const ColonyRenderer colony(state, graph);
    const bool pointing = isPointerOver(renderer) && !ImGui::IsMouseDown(0);
    const std::optional<int> ant = pointing ? colony.findAntAt(ImGui::GetMousePos()) : std::nullopt;
    const std::optional<int> feature =
        pointing && !ant ? graph.findFeatureAt(ImGui::GetMousePos()) : std::nullopt;
    {
      const Clip clip(renderer);
      graph.drawGroups();
      graph.drawPheromone();
      graph.drawEdges(feature);
      colony.drawTrails();
      graph.drawNodes();
      colony.drawAnts();
      drawSelectedFeatures(state, graph);
      graph.drawLabels(getHighlightedFeatures(state, graph.getSpacing() < 38));
      if (feature) describeFeature(state, graph, *feature);
    }
    if (isSavingFigure()) return;
    if (ant)
      showTooltip(Rect::fromCentre(ImGui::GetMousePos(), {0, 24}),
                  fmt::format("Ant {}: click to follow", *ant + 1));
    if (state.animationProgress == 1 && state.isFollowingAnt()) colony.mirrorAnts();
    if (const std::optional<Vec> click = viewport.handleInput("stage", whole))
      clickedAnt = colony.findAntAt(*click);
  });
  return clickedAnt;
}

}  // namespace formicarium::ui
