#include "ui/tabs/ants/panels.hpp"

#include <fmt/format.h>

#include "base/matrix.hpp"
#include "ui/state/commands.hpp"
#include "ui/tabs/ants/bars.hpp"
#include "ui/widgets/chart.hpp"
#include "ui/widgets/figure.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr int maxSelectedListed = 8;
constexpr const char* fullListId = "kept.more";

void drawHistogram(Panel& panel, const AntsViewState& state) {
  const GraphScene& scene = state.scene;
  const char* help = "How many of the pairs of features have each strength of correlation.";
  panel.addHeading("How alike the features are", help);
  drawFigure({"correlations", "Correlations between features", help}, panel.allocateRow(190), [&](Rect box) {
    const bool pruned = state.phase >= AntsPhase::prune;
    const auto annotate = [&](const auto& toScreen) {
      const double width = 1.0 / getSize(scene.strengthShares);
      for (int bar = 0; bar < getSize(scene.strengthShares); ++bar) {
        const Vec low = toScreen(bar * width, 0),
                  high = toScreen((bar + 1) * width, 100 * scene.strengthShares[bar]);
        Rect column{low.x + 0.5F, high.y, high.x - 0.5F, low.y};
        const float cut = pruned
                              ? std::clamp(toScreen(scene.thresholdStrength, 0).x, column.left, column.right)
                              : column.left;
        fillBox(column.cutLeft(cut - column.left), applyAlpha(getTheme().faint, 0.5F));
        fillBox(column, getTheme().accent);
      }
      if (!pruned || scene.thresholdStrength > 1) return;
      const Vec foot = toScreen(std::max(scene.thresholdStrength, 0.0), 0), head(foot.x, box.top + 24);
      drawSegment(foot, head, getTheme().text, 1.5F);
      const bool spaceOnRight = scene.thresholdStrength < 0.6;
      drawTextAt(head + Vec(spaceOnRight ? 6 : -6, 10), spaceOnRight ? "θ: kept from here" : "θ",
                 {Font::noteBold, getTheme().text, spaceOnRight ? Align::left : Align::right});
    };
    drawChart(box, {.x = {"strength of correlation |r|", Range{0, 1}},
                    .y = {"% of pairs", Range{0, 100 * std::ranges::max(scene.strengthShares)}},
                    .annotate = annotate});
  });
}

}  // namespace

void drawGraphSections(Panel& panel, const AntsViewState& state) {
  const GraphScene& scene = state.scene;
  drawHistogram(panel, state);
  panel.addGap();
  std::vector<Bar> bars;
  if (state.phase == AntsPhase::group && state.level + 1 == getSize(scene.levels)) {
    const char* help = "Features in one group are largely redundant, so each ant takes only a few from each.";
    for (int group = 0; group < std::min(getSize(scene.cells), 12); ++group) {
      bars.push_back({getGroupName(scene, group), static_cast<double>(scene.cells[group].features), group});
    }
    panel.addHeading("Features in each group", help);
    drawBars(panel.allocateRow(measureBarsHeight(bars)), {"groups", "Features in each group", help}, scene,
             bars, {.whole = true});
    if (scene.cells.size() > bars.size())
      panel.addNote(fmt::format("And {}.", formatCount(getSize(scene.cells) - getSize(bars), "more group")));
  } else if (scene.edges.strongest > 0) {
    const char* help = "The pairs with the largest absolute correlation: keeping both of a pair adds little.";
    for (int i = 0; i < std::min(scene.edges.strongest, 8); ++i) {
      bars.push_back({state.getLabel(scene.edges.from[i]) + " & " + state.getLabel(scene.edges.to[i]),
                      scene.edges.strength[i], -1});
    }
    panel.addHeading("Closest pairs", help);
    drawBars(panel.allocateRow(measureBarsHeight(bars)), {"pairs", "Closest pairs of features", help}, scene,
             bars, {.longest = 1});
  }
}

void drawPheromoneSection(Panel& panel, const AntsViewState& state, int rows) {
  const char* help = "The features that the colony favours so far. The dot is each one's group.";
  panel.addHeading("Most pheromone now", help);
  std::vector<Bar> bars;
  for (const int feature : state.rankByPheromone(rows))
    bars.push_back(
        {state.getLabel(feature), state.getPheromone(feature), state.scene.groupByFeature[feature]});
  drawBars(panel.allocateRow(measureBarsHeight(bars)), {"pheromone", "Most pheromone", help}, state.scene,
           bars, {getTheme().pheromone, state.peak});
}

void drawQualitySection(Panel& panel, const AntsViewState& state, const RecordingSummary& summary,
                        const std::vector<ChartSeries>& previousSeries) {
  const ColonyTerms& terms = state.frame->terms;
  if (terms.quality.empty()) return;
  const std::string title = capitalise(terms.quality) + " of the walks";
  const std::string help =
      fmt::format("The best and the mean {} of the ants' subsets in each iteration; higher is better.{}",
                  terms.quality, terms.qualityGrowsWithSize ? " A longer subset never scores lower." : "");
  panel.addHeading(title, help);
  const auto shown = static_cast<std::size_t>(state.iteration - (state.isFollowingAnt() ? 1 : 0));
  const auto partial = [&](const ChartSeries& series, Colour colour) {
    return Curve{series.name, series.x, std::span(series.y).first(shown), colour};
  };
  // A score in [0, 1] changes by hundredths, which an axis from zero would hide.
  Range scale{std::ranges::min(summary.series[1].y), std::ranges::max(summary.series[0].y)};
  if (previousSeries.size() > 1 && !previousSeries[1].y.empty()) {
    const auto [low, high] = std::ranges::minmax(previousSeries[1].y);
    scale = {std::min(scale.low, low), std::max(scale.high, high)};
  }
  scale.low = std::min(scale.low, terms.qualityGrowsWithSize ? 0 : scale.high - 0.02);
  Chart chart{.x = {"iteration", Range{1, static_cast<double>(std::max(summary.rounds, 2))}, true},
              .y = {"", scale},
              .curves = {partial(summary.series[0], getTheme().accent),
                         partial(summary.series[1], getTheme().muted)}};
  if (previousSeries.size() > 1)
    chart.curves.push_back(
        {"last mean", previousSeries[1].x, previousSeries[1].y, getTheme().faint, Stroke::dashed});
  drawFigure({"quality", title, help},
             panel.allocateRow(std::clamp(panel.getRemainingHeight(), 170.F, 330.F)),
             [&](Rect box) { drawChart(box, chart); });
}

void drawSelectedSection(Panel& panel, const AntsViewState& state) {
  const Selection& selection = *state.selection;
  const int count = state.phase == AntsPhase::baselinePick ? state.iteration : getSize(selection.features);
  const std::string help =
      fmt::format("The features kept, best first, by {}. The dot is each one's group.", selection.scoreName);
  panel.addHeading("Features kept", help, formatInteger(count));
  std::vector<Bar> bars;
  for (int i = 0; i < std::min(count, isSectionExpanded(fullListId) ? 100 : maxSelectedListed); ++i) {
    const int feature = selection.features[i];
    bars.push_back({state.getLabel(feature), selection.scores[feature], state.scene.groupByFeature[feature]});
  }
  drawBars(panel.allocateRow(measureBarsHeight(bars)), {"kept", "Features kept", help}, state.scene, bars,
           {state.scene.hasAnts ? getTheme().pheromone : getTheme().accent});
  const std::string more = isSectionExpanded(fullListId) ? "Show fewer"
                           : count > 100                 ? "Show the first 100"
                                                         : fmt::format("Show all {}", count);
  if (count > maxSelectedListed && drawButton(panel.allocateRow(28), {fullListId, more}, ButtonStyle::link))
    toggleSection(fullListId);
  for (const Diagnostic& note : selection.notes) {
    panel.addGap(4);
    panel.addWarning(note.message);
  }
}

}  // namespace formicarium::ui
