#include "ui/tabs/generations/view_state.hpp"
#include "ui/widgets/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formicarium::ui {
namespace {

using Strips = std::vector<ChromosomeView>;

double getCost(const ChromosomeView& strip) { return strip.chromosome.cost; }
double findLowestCost(const Strips& strips) {
  return getCost(*std::ranges::min_element(strips, {}, getCost));
}

template <class Measure>
auto computeTotal(const Strips& strips, Measure measure) {
  decltype(+measure(strips[0])) sum = 0;
  for (const ChromosomeView& strip : strips) sum += measure(strip);
  return sum;
}

double computeMeanCost(const Strips& strips) { return computeTotal(strips, getCost) / getSize(strips); }
bool hasElite(const Strips& children) { return children[0].chromosome.elite; }
int countNonEliteChildren(const Strips& children) { return getSize(children) - hasElite(children); }
int countMutatedRows(const Strips& children) {
  return computeTotal(children, [](const ChromosomeView& child) { return child.mutatedRows; });
}

/// Counts the distinct selected parents, excluding the elite.
int countSelectedParents(const PopulationViews& populations) {
  std::vector<bool> drawn(populations.parents.size());
  for (const ChromosomeView& child : populations.children) {
    if (!child.chromosome.elite) drawn[child.chromosome.parent] = true;
  }
  return static_cast<int>(std::ranges::count(drawn, true));
}

std::string formatChange(double from, double to) {
  const std::string before = formatCost(from), after = formatCost(to);
  if (before == after) return "stays at " + after;
  return fmt::format("{} from {} to {}", to < from ? "falls" : "rises", before, after);
}

std::string formatChildrenChange(const GenerationsViewState& state) {
  return "the children's mean cost " + formatChange(computeMeanCost(state.frame.populationsBefore.children),
                                                    computeMeanCost(state.frame.populations.children));
}

const char* getCentreNoun(const GenerationsViewState& state) { return state.scene.centre.noun.c_str(); }

std::string startOfPopulation(const GenerationsViewState& state) {
  const Strips& parents = state.frame.populations.parents;
  const std::string rows = formatCount(state.scene.rows, "row");
  const std::string start =
      state.scene.centre.probabilistic
          ? fmt::format("fit {} to a quick k-means clustering", formatCount(state.scene.k, "distribution"))
      : state.hasCentreChromosomes()
          ? fmt::format("take {} from real rows", formatCount(state.scene.k, getCentreNoun(state)))
      : state.scene.traits.chromosome == ChromosomeEncoding::labels
          ? fmt::format("put the {} in {} at random", rows, formatCount(state.scene.k, "cluster"))
          : fmt::format("give the {} random memberships of {}", rows, formatCount(state.scene.k, "cluster"));
  return fmt::format("{} chromosomes each {}; the best of them costs {}, and lower is better.",
                     parents.size(), start, formatCost(findLowestCost(parents)));
}

std::string formatRanking(const GenerationsViewState& state) {
  const Chromosome &best = state.frame.populations.parents.front().chromosome,
                   &worst = state.frame.populations.parents.back().chromosome;
  const std::string sorted = fmt::format("The parents are ranked by cost, from {} to {}",
                                         formatCost(best.cost), formatCost(worst.cost));
  if (!state.settings.getBool("selection"))
    return sorted + ", but with selection off a good rank earns nothing.";
  if (best.fitness == worst.fitness) return sorted + ", and all have the same chance of being drawn.";
  return fmt::format("{}: in each draw the best has a chance of {}, and the worst {}.", sorted,
                     formatPercent(best.fitness), formatPercent(worst.fitness));
}

std::string formatSelection(const GenerationsViewState& state) {
  const PopulationViews& populations = state.frame.populations;
  if (!state.settings.getBool("selection"))
    return fmt::format("Selection is off, so each of the {} parents has one child, however bad it is.",
                       populations.parents.size());
  const std::string draws = fmt::format(
      "{} of the roulette wheel picked {}", formatCount(countNonEliteChildren(populations.children), "spin"),
      formatCount(countSelectedParents(populations), "parent", "different parents"));
  if (hasElite(populations.children))
    return fmt::format("The best parent, at {}, goes through untouched, and {} to copy.",
                       formatCost(getCost(populations.children[0])), draws);
  const int mates = computeTotal(populations.children,
                                 [](const ChromosomeView& child) { return child.chromosome.mate >= 0; });
  if (mates == 0) return draws + " to copy.";
  return fmt::format("{} to copy, and {} also drew a mate.", draws, formatCount(mates, "child", "children"));
}

std::string formatCrossover(const GenerationsViewState& state) {
  const Strips& children = state.frame.populations.children;
  if (const std::optional<int> example = findCrossoverExample(state)) {
    const ChromosomeView& child = children[*example];
    const Strips& parents = state.frame.populations.parents;
    return fmt::format(
        "A coin picks from each pair of like {}s: child {} keeps {} of a parent at {}, takes {} from a "
        "mate at {}, and costs {}.",
        getCentreNoun(state), *example + 1, state.scene.k - getSize(child.fromMate),
        formatCost(getCost(parents[child.chromosome.parent])), child.fromMate.size(),
        formatCost(getCost(parents[child.chromosome.mate])), formatCost(getCost(child)));
  }
  const int modes =
      computeTotal(children, [](const ChromosomeView& child) { return getSize(child.fromMate); });
  const int pickCount =
      computeTotal(children, [](const ChromosomeView& child) { return !child.fromMate.empty(); });
  return fmt::format("With the two parents' {}s paired by likeness, {} took {} from a mate, and {}.",
                     getCentreNoun(state), formatCount(pickCount, "child", "children"),
                     formatCount(modes, getCentreNoun(state)), formatChildrenChange(state));
}

std::string formatImprovement(const GenerationsViewState& state) {
  if (state.scene.centre.probabilistic) {
    const int stepCount = computeTotal(state.frame.populations.children,
                                       [](const ChromosomeView& child) { return child.emStepCount; });
    if (stepCount == 0) return "Every child has already converged, so " + formatChildrenChange(state) + ".";
    return fmt::format(
        "The children take {} in all, each sharing out the rows and refitting the clusters, and {}.",
        formatCount(stepCount, "EM step"), formatChildrenChange(state));
  }
  if (state.scene.traits.improveStep.empty()) {
    const int entries = computeTotal(state.frame.populations.children,
                                     [](const ChromosomeView& child) { return child.entriesImproved; });
    return fmt::format(
        "Each child goes downhill until no single change helps: {} of their {}s changed, and {}.",
        formatCount(entries, "entry", "entries"), getCentreNoun(state), formatChildrenChange(state));
  }
  return fmt::format("Each child{} takes one step of {}, and {}.",
                     hasElite(state.frame.populations.children) ? " but the elite" : "",
                     state.scene.traits.improveStep, formatChildrenChange(state));
}

std::string formatMutation(const GenerationsViewState& state) {
  const Strips& children = state.frame.populations.children;
  const std::string chromosomes = formatCount(countNonEliteChildren(children), "child", "children");
  const int mutatedCount =
      computeTotal(children, [](const ChromosomeView& child) { return child.jumped >= 0; });
  if (state.scene.centre.probabilistic) {
    if (mutatedCount == 0)
      return fmt::format("None of the {} mutated, so {}.", chromosomes, formatChildrenChange(state));
    return fmt::format("In {} of the {} one cluster was removed and another split in two, and {}.",
                       mutatedCount, chromosomes, formatChildrenChange(state));
  }
  if (state.hasCentreChromosomes()) {
    return fmt::format("In {} of the {} one {} jumped to a row, and {}.", mutatedCount, chromosomes,
                       getCentreNoun(state), formatChildrenChange(state));
  }
  const std::string rows = formatCount(countMutatedRows(children), "row");
  if (state.scene.traits.chromosome == ChromosomeEncoding::labels)
    return fmt::format("Mutation moved {} to another cluster across the {}, and {}.", rows, chromosomes,
                       formatChildrenChange(state));
  return fmt::format("Mutation redrew the memberships of {} across the {}, and {}.", rows, chromosomes,
                     formatChildrenChange(state));
}

std::string formatRecord(const GenerationsViewState& state) {
  const std::string cost = formatCost(*state.frame.bestCost);
  const int stalled = state.round - state.frame.recordRound;
  if (stalled == 0) return "the best cost has fallen to " + cost;
  return fmt::format("the best cost has stayed at {} for {}", cost, formatCount(stalled, "generation"));
}

std::string formatReplacement(const GenerationsViewState& state) {
  if (!state.scene.traits.crossover)
    return fmt::format("The children become the parents, and {}.", formatRecord(state));
  const Strips& parents = state.frame.populations.parents;
  const int children =
      computeTotal(parents, [](const ChromosomeView& parent) { return parent.chromosome.wasChild; });
  return fmt::format("The best different chromosomes survive, {} and {}, and {}.",
                     formatCount(children, "child", "children"),
                     formatCount(getSize(parents) - children, "parent"), formatRecord(state));
}

std::string formatWholeGeneration(const GenerationsViewState& state) {
  const PopulationViews& populations = state.frame.populations;
  return fmt::format("In generation {}, {} had children whose mean cost is {}, and {}.", state.round,
                     formatCount(countSelectedParents(populations), "parent"),
                     formatCost(computeMeanCost(populations.children)), formatRecord(state));
}

std::string startOfCentres(const GenerationsViewState& state) {
  const auto text = [&](const char* id) {
    return state.settings.contains(id) ? state.settings.getText(id) : "";
  };
  const std::string start = text("start");
  const bool probabilistic = state.scene.centre.probabilistic;
  const char* where =
      !text("centres").empty() ? "where you put them"
      : !text("start-rows").empty()
          ? (probabilistic ? "halfway from the whole table to the chosen rows" : "on the chosen rows")
      : start == "kmeans"      ? "fitted to a quick k-means clustering"
      : probabilistic          ? "halfway from the whole table to random rows"
      : start == "kmeans++"    ? "on rows that k-means++ drew, favouring those far apart"
      : start == "partition"   ? "at the means of a random partition, so near the middle"
      : start == "memberships" ? "from random memberships, so near the table's own mode"
      : start == "huang"       ? "on the rows nearest to categories drawn by frequency"
      : start == "cao"         ? "on rows that are both typical and far apart"
                               : "on random rows";
  const std::optional<double> cost = state.frame.shown.cost;
  return fmt::format("The run starts with {} {}{}.", formatCount(state.scene.k, getCentreNoun(state)), where,
                     cost ? ", at a cost of " + formatCost(*cost) : "");
}

std::string formatCostChange(const GenerationFrame& frame) {
  return "the cost " + (frame.shownBefore.cost ? formatChange(*frame.shownBefore.cost, *frame.shown.cost)
                                               : "is " + formatCost(*frame.shown.cost));
}

std::string formatAssignment(const GenerationsViewState& state) {
  const GenerationFrame& frame = state.frame;
  if (state.scene.centre.probabilistic)
    return fmt::format(
        "Each row is shared among the clusters in proportion to its probability under each, and {}.",
        formatCostChange(frame));
  if (state.scene.fuzzy)
    return fmt::format("Each row shares its membership among the {}s, most to the nearest, and {}.",
                       getCentreNoun(state), formatCostChange(frame));
  if (!frame.shownBefore.cost || !frame.rowsMoved)
    return fmt::format("Each row joins its nearest {}, and {}.", getCentreNoun(state),
                       formatCostChange(frame));
  return fmt::format("Each row joins its nearest {}: {} changed cluster, and {}.", getCentreNoun(state),
                     formatCount(*frame.rowsMoved, "row"), formatCostChange(frame));
}

std::string formatUpdate(const GenerationsViewState& state) {
  const CentreDescription& centre = state.scene.centre;
  return fmt::format("Each {} {}: {} of {} moved, and {}.", centre.noun,
                     state.scene.fuzzy ? centre.fuzzyUpdateRule : centre.hardUpdateRule,
                     state.frame.centresMoved, state.scene.k, formatCostChange(state.frame));
}

std::string formatTabuMove(const GenerationsViewState& state) {
  if (!state.frame.move) return "None of the neighbours drawn was allowed, so the search stays where it is.";
  const NamedMove& move = *state.frame.move;
  const std::string barred = move.forbidden > 0 ? fmt::format("With {} barred by the tabu list, mode",
                                                              formatCount(move.forbidden, "better move"))
                                                : "Mode";
  return fmt::format("{} {} changes {} from “{}” to “{}”, and {}{}.", barred, move.cluster + 1, move.column,
                     move.from, move.to, formatCostChange(state.frame),
                     move.change > 0 ? ", since no allowed neighbour drawn was lower" : "");
}

std::string formatEnding(const GenerationsViewState& state) {
  const GenerationFrame& frame = state.frame;
  const std::string conclusion = formatConclusion(frame.shown);
  const std::string collapsed =
      frame.shown.collapse.empty()
          ? ""
          : fmt::format(", but {}s have collapsed onto one another", getCentreNoun(state));
  if (state.scene.genetic || state.phase == ClusterPhase::move) {
    const char* round = state.scene.genetic ? "generation" : "move";
    return fmt::format(
        "After {} the best clustering, found {}, has {}{}.", formatCount(state.round, round),
        frame.recordRound == 0 ? "at the start" : fmt::format("in {} {}", round, frame.recordRound),
        conclusion, collapsed);
  }
  const bool truncated =
      std::ranges::count(frame.remarks, ClusterNoteKind::unconverged, &ClusterNote::kind) > 0;
  const std::string reason =
      truncated                          ? "The limit on iterations stops the run before it converges,"
      : state.scene.centre.probabilistic ? "The cost has all but stopped falling, so the run ends"
      : state.phase == ClusterPhase::update
          ? fmt::format("No {} changes, so the run has converged,", getCentreNoun(state))
      : !state.scene.fuzzy ? "No row changes cluster, so the run has converged,"
                           : "The memberships have all but stopped moving, so the run ends";
  return fmt::format("{} with {}{}.", reason, conclusion, collapsed);
}

void addPopulationFacts(const GenerationsViewState& state, Facts& facts) {
  const PopulationViews& populations = state.frame.populations;
  facts["generation"] = std::to_string(state.round);
  facts["population"] = std::to_string(populations.parents.size());
  facts["best parent cost"] = formatCost(findLowestCost(populations.parents));
  facts["worst parent cost"] =
      formatCost(getCost(*std::ranges::max_element(populations.parents, {}, getCost)));
  facts["parents mean cost"] = formatCost(computeMeanCost(populations.parents));
  if (state.phase == ClusterPhase::rank || !populations.children.empty()) {
    facts["best chance"] = formatPercent(populations.parents.front().chromosome.fitness);
    facts["worst chance"] = formatPercent(populations.parents.back().chromosome.fitness);
  }
  if (populations.children.empty()) return;
  if (hasElite(populations.children)) facts["elite cost"] = formatCost(getCost(populations.children[0]));
  facts["parents drawn"] = std::to_string(countSelectedParents(populations));
  facts["copies of best"] =
      std::to_string(computeTotal(populations.children, [](const ChromosomeView& child) {
        return child.chromosome.parent == 0 && !child.chromosome.elite;
      }));
  facts["children bred"] = std::to_string(countNonEliteChildren(populations.children));
  facts["rows mutated"] = std::to_string(countMutatedRows(populations.children));
  facts["best child cost"] = formatCost(findLowestCost(populations.children));
  facts["children mean cost"] = formatCost(computeMeanCost(populations.children));
}

void addTinyTableFacts(const GenerationsViewState& state, Facts& facts) {
  const ClusteringViewData& shown = state.frame.shown;
  std::vector<std::string> centres;
  for (int l = 0; l < shown.means.rows; ++l)
    facts[fmt::format("centre {}", l + 1)] = centres.emplace_back("(" + formatNumbers(shown.means[l]) + ")");
  if (!centres.empty()) facts["centres"] = formatList(centres);
  for (int l = 0; l < state.scene.k && shown.cost; ++l) {
    std::vector<std::string> names;
    for (int row = 0; row < state.scene.rows; ++row) {
      if (shown.labels[row] == l) names.push_back(state.scene.mapNames[row]);
    }
    facts[fmt::format("cluster {}", l + 1)] = formatList(names);
  }
  for (int row = 0; row < shown.distances.rows; ++row) {
    facts["distances " + state.scene.mapNames[row]] = formatNumbers(shown.distances[row]);
    if (shown.cost) facts["memberships " + state.scene.mapNames[row]] = formatNumbers(shown.memberships[row]);
  }
}

}  // namespace

std::string formatCost(double cost) { return formatNumber(cost, std::abs(cost) < 1000 ? 4 : 5); }

std::string formatValue(double value) {
  return std::abs(value) < 1000 ? fmt::format("{:.4g}", value) : formatNumber(value, 4);
}

std::string formatIndex(double index) { return fmt::format("{:.2f}", std::abs(index) < 0.005 ? 0 : index); }

std::string formatNumbers(std::span<const double> values) {
  std::string text;
  for (const double value : values)
    text += fmt::format("{}{:.7g}", text.empty() ? "" : ", ", std::round(value * 100) / 100 + 0.0);
  return text;
}

std::string formatConclusion(const ClusteringViewData& viewData) {
  const std::string cost = "cost " + formatCost(viewData.cost.value_or(0));
  return viewData.ari ? fmt::format("{} and corrected Rand {}", cost, formatIndex(*viewData.ari)) : cost;
}

std::optional<int> findCrossoverExample(const GenerationsViewState& state) {
  const auto& [parents, children] = state.frame.populations;
  std::optional<int> best;
  for (int i = 0; i < getSize(children) && state.phase == ClusterPhase::crossover; ++i) {
    const Chromosome& child = children[i].chromosome;
    const auto differsFrom = [&](int parent) {
      return formatCost(getCost(parents[parent])) != formatCost(child.cost);
    };
    const bool mixed = child.mate >= 0 && differsFrom(child.parent) && differsFrom(child.mate);
    if (mixed && (!best || child.cost < getCost(children[*best]))) best = i;
  }
  return best;
}

std::string formatStepCaption(const GenerationsViewState& state) {
  if (state.last)
    return (state.scene.k == 1 ? "With k = 1, all rows are in one cluster. " : "") + formatEnding(state);
  const auto reseeding = std::ranges::find(state.frame.events, ClusterNoteKind::reseeded, &ClusterNote::kind);
  if (reseeding != state.frame.events.end()) return reseeding->text;
  if (state.wholeRound && state.areChildrenFinal()) return formatWholeGeneration(state);
  switch (state.phase) {
    case ClusterPhase::start:
      return state.scene.genetic ? startOfPopulation(state) : startOfCentres(state);
    case ClusterPhase::assign:
      return formatAssignment(state);
    case ClusterPhase::update:
      return formatUpdate(state);
    case ClusterPhase::move:
      return formatTabuMove(state);
    case ClusterPhase::rank:
      return formatRanking(state);
    case ClusterPhase::select:
      return formatSelection(state);
    case ClusterPhase::crossover:
      return formatCrossover(state);
    case ClusterPhase::improve:
      return formatImprovement(state);
    case ClusterPhase::mutate:
      return formatMutation(state);
    default:
      return formatReplacement(state);
  }
}

std::string formatDescription(const GenerationsViewState& state) {
  return state.answerHidden ? "" : formatStepCaption(state);
}

Facts collectFacts(const GenerationsViewState& state) {
  const GenerationFrame& frame = state.frame;
  Facts facts{{"k", std::to_string(state.scene.k)},
              {"rows", formatInteger(state.scene.rows)},
              {"evaluations", formatInteger(std::llround(frame.evaluations))},
              {"record round", std::to_string(frame.recordRound)}};
  if (frame.bestCost) facts["best cost"] = formatCost(*frame.bestCost);
  if (frame.shown.cost) facts["cost"] = formatCost(*frame.shown.cost);
  if (frame.shown.ari) {
    facts["corrected Rand"] = formatIndex(*frame.shown.ari);
    facts["misclassified"] = formatInteger(*frame.shown.misclassified);
  }
  if (frame.rowsMoved) facts["rows moved"] = formatInteger(*frame.rowsMoved);
  if (state.scene.genetic) addPopulationFacts(state, facts);
  if (frame.shown.distances.rows > 0) addTinyTableFacts(state, facts);
  return facts;
}

}  // namespace formicarium::ui
