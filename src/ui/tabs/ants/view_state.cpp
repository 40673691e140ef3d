#include "ui/tabs/ants/view_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "base/matrix.hpp"
#include "ui/widgets/animation.hpp"
#include "ui/widgets/text.hpp"

namespace formicarium::ui {
namespace {

std::string formatQuotedFeature(const AntsViewState& state, int feature) {
  return fmt::format("“{}”", state.getLabel(feature));
}

std::string formatQuotedList(const AntsViewState& state, const std::vector<int>& features, int maxCount = 3) {
  std::vector<std::string> names;
  for (int i = 0; i < std::min(getSize(features), maxCount); ++i)
    names.push_back(formatQuotedFeature(state, features[i]));
  return formatList(names);
}

std::string formatWholeNumber(double count) { return formatInteger(static_cast<std::int64_t>(count)); }

const Candidate& getPickedCandidate(const Pick& pick) {
  return *std::ranges::find(pick.candidates, pick.feature, &Candidate::feature);
}

int rankOfWalk(const AntsViewState& state) {
  return 1 + static_cast<int>(std::ranges::count_if(state.frame->walks, [&](const Walk& other) {
           return other.quality > state.getWalk().quality;
         }));
}

/// Returns the feature with the most pheromone after this iteration's deposit.
int findLeader(AntsViewState state) {
  state.phase = AntsPhase::result;
  return state.rankByPheromone(1)[0];
}

double computeMean(const std::vector<Walk>& walks, double (*measure)(const Walk&)) {
  double total = 0;
  for (const Walk& walk : walks) total += measure(walk);
  return total / getSize(walks);
}

double getWalkLength(const Walk& walk) { return getSize(walk.picks); }
double getWalkQuality(const Walk& walk) { return walk.quality; }

std::string formatCorrelateCaption(const AntsViewState& state) {
  const GraphScene& scene = state.scene;
  if (scene.pairs == 0) return "There is only one feature, so there is no pair to correlate.";
  return fmt::format(
      "The {} features make {}, each linked by its correlation. The closest are {} and {}, at "
      "|r|\u00a0=\u00a0{:.2f}; the mean is {:.2f}.",
      formatInteger(getSize(scene.names)), formatCount(static_cast<std::int64_t>(scene.pairs), "pair"),
      formatQuotedFeature(state, scene.edges.from[0]), formatQuotedFeature(state, scene.edges.to[0]),
      scene.edges.strength[0], scene.meanStrength);
}

std::string pruneCaption(const GraphScene& scene) {
  if (scene.edgesKept == 0)
    return fmt::format("No link is strong enough for θ = {:.2f}, so all of them fall away.", scene.threshold);
  if (scene.edgesKept == scene.pairs)
    return fmt::format("At θ = {:.2f} every link is strong enough, so none falls away.", scene.threshold);
  return fmt::format(
      "θ = {:.2f} amounts to |r| = {:.2f} here. Weaker links fall away, which leaves {} of {} ({}).",
      scene.threshold, scene.thresholdStrength, formatWholeNumber(scene.edgesKept),
      formatWholeNumber(scene.pairs), formatPercent(scene.edgesKept / scene.pairs));
}

std::string formatGroupCaption(const AntsViewState& state) {
  const GraphScene& scene = state.scene;
  const int lone = scene.loneGroup < 0 ? 0 : scene.cells[scene.loneGroup].features;
  const int found = 1 + std::ranges::max(scene.levels[state.level]) - (lone > 0);
  if (state.level + 1 < getSize(scene.levels)) {
    return fmt::format(
        "Louvain's method joins each feature to the neighbours that it fits best: {} so far, with modularity "
        "{:.2f}.",
        formatCount(found, "community", "communities"), scene.modularities[state.level]);
  }
  if (found == 0) return "With no links there is nothing to group by, so all the features form one group.";
  return fmt::format(
      "Louvain's method ends with {} of features that say similar things (modularity {:.2f}).{}",
      formatCount(found, "group"), scene.modularities.back(),
      lone == 0 ? "" : fmt::format(" One more holds the {} with no link.", formatCount(lone, "feature")));
}

std::string formatPickCaption(const AntsViewState& state) {
  const Pick& pick = state.frame->picks[state.pick - 1];
  const std::string ant = fmt::format("Ant {}", state.ant + 1),
                    name = formatQuotedFeature(state, pick.feature);
  const double q0 = state.frame->terms.q0;
  const std::string wheel =
      fmt::format("lands on {}, which held {} of it.", name, formatPercent(getPickedCandidate(pick).share));
  std::string text;
  if (pick.candidateCount == 1) {
    text = fmt::format("{} has only {} left to pick here.", ant, name);
  } else if (pick.greedy) {
    text = fmt::format("{} drew {:.2f}, within q0 = {:.2f}, so it is greedy: it takes the top candidate, {}.",
                       ant, pick.q, q0, name);
  } else if (q0 == 0) {
    text = fmt::format("{} spins a wheel of {} candidates. It {}", ant, formatInteger(pick.candidateCount),
                       wheel);
  } else {
    text = fmt::format("{} drew {:.2f}, above q0 = {:.2f}, so it explores: the wheel {}", ant, pick.q, q0,
                       wheel);
  }
  if (pick.allAtFloor && pick.candidateCount > 1)
    return text + " Every candidate was more redundant than relevant, so only pheromone counted.";
  if (state.pick == getSize(state.frame->picks)) return text + " That ends its walk.";
  if (!state.frame->terms.walksGroups) return text;
  switch (pick.onward) {
    case Onward::stays:
      return text + " It stays in this group.";
    case Onward::leavesByChance:
      return text + " By chance, it now leaves the group.";
    case Onward::leavesUsedUp:
      return text + " The group is used up, so it moves on.";
    default:
      return text + " It has made its picks here, and moves on.";
  }
}

std::string formatWalkCaption(const AntsViewState& state) {
  const ColonyFrame& frame = *state.frame;
  const Walk& walk = state.getWalk();
  const std::string text =
      fmt::format("Ant {} ends with {}", state.ant + 1, formatCount(getSize(walk.picks), "feature"));
  if (frame.terms.quality.empty()) return text + ". This colony does not score subsets: it counts visits.";
  const double meanLength = computeMean(frame.walks, getWalkLength);
  const bool onlyLonger = frame.terms.qualityGrowsWithSize && getWalkLength(walk) > meanLength + 0.5 &&
                          walk.quality > computeMean(frame.walks, getWalkQuality);
  return fmt::format(
      "{} and a {} of {}: number {} of the {} ants.{}", text, frame.terms.quality, formatNumber(walk.quality),
      rankOfWalk(state), getSize(frame.walks),
      onlyLonger
          ? fmt::format(" The mean walk has only {:.1f} features, and a longer subset never scores lower.",
                        meanLength)
          : "");
}

std::string formatDepositCaption(const AntsViewState& state) {
  const ColonyFrame& frame = *state.frame;
  const auto depositors =
      std::ranges::count_if(frame.walks, [](const Walk& walk) { return walk.deposit > 0; });
  const int leader = findLeader(state);
  const std::string subject = depositors == getSize(frame.walks) ? "every ant marks its picks"
                              : depositors == 1
                                  ? "one ant marks its picks"
                                  : fmt::format("the best {} ants mark their picks", depositors);
  const std::string mean = frame.terms.quality.empty()
                               ? ""
                               : fmt::format(" The ants' mean {} is {}.", frame.terms.quality,
                                             formatNumber(computeMean(frame.walks, getWalkQuality)));
  return fmt::format("{} of the pheromone evaporates, and {}. {} leads, with {}.{}",
                     formatPercent(frame.terms.evaporation), subject, formatQuotedFeature(state, leader),
                     formatNumber(frame.after[leader]), mean);
}

std::string formatBaselineCaption(const AntsViewState& state) {
  const int feature = state.selection->features[state.iteration - 1];
  const double score = state.selection->scores[feature];
  const std::string& scoreName = state.selection->scoreName;
  return fmt::format(
      "Pick {} is {}, from {}, with {}. This method has no ants, and does not look at the groups.",
      state.iteration, formatQuotedFeature(state, feature),
      getGroupName(state.scene, state.scene.groupByFeature[feature]),
      std::isinf(score) ? "an infinite " + scoreName
                        : fmt::format("a {} of {}", scoreName, formatNumber(score)));
}

std::string formatResultCaption(const AntsViewState& state) {
  const std::vector<int>& features = state.selection->features;
  return fmt::format("{} {} of the {} features, led by {}.",
                     state.scene.hasAnts ? "The colony keeps" : "The method keeps",
                     formatInteger(getSize(features)), formatInteger(getSize(state.scene.names)),
                     formatQuotedList(state, features));
}

}  // namespace

float AntsViewState::getDepositProgress() const {
  if (phase != AntsPhase::deposit) return phase == AntsPhase::result ? 1 : 0;
  return wholeStep ? std::max(0.F, (animationProgress - 0.7F) / 0.3F) : animationProgress;
}

double AntsViewState::getPheromone(int feature) const {
  if (!frame) return 0;
  const float progress = getDepositProgress();
  const double before = frame->before[feature], left = before * (1 - frame->terms.evaporation);
  // In a short step, animating evaporation and deposit separately would flicker.
  if (wholeStep) return std::lerp(before, frame->after[feature], progress);
  if (progress < 0.45F) return std::lerp(before, left, applyEasing(progress, 0, 0.45F));
  return std::lerp(left, frame->after[feature], applyEasing(progress, 0.5F, 1));
}

std::vector<int> AntsViewState::rankByPheromone(int count) const {
  const std::vector<double>& amounts = getDepositProgress() < 0.5F ? frame->before : frame->after;
  std::vector<int> features(amounts.size());
  std::iota(features.begin(), features.end(), 0);
  const auto end = features.begin() + std::min(count, getSize(features));
  std::ranges::partial_sort(features, end, {},
                            [&](int f) { return std::pair(-amounts[f], -scene.fisherScores[f]); });
  return {features.begin(), end};
}

int AntsViewState::countPicks(int feature) const {
  return static_cast<int>(std::ranges::count_if(
      frame->walks, [&](const Walk& one) { return std::ranges::count(one.picks, feature) > 0; }));
}

Colour getGroupColour(const GraphScene& scene, int group) {
  return group < 0 || (group == scene.loneGroup && scene.cells.size() > 1) ? getTheme().faint
                                                                           : getSeriesColour(group);
}

std::string getGroupName(const GraphScene& scene, int group) {
  return group == scene.loneGroup ? "Unlinked" : fmt::format("Group {}", group + 1);
}

std::string capitalise(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

std::string formatStepCaption(const AntsViewState& state) {
  switch (state.phase) {
    case AntsPhase::correlate:
      return formatCorrelateCaption(state);
    case AntsPhase::prune:
      return pruneCaption(state.scene);
    case AntsPhase::group:
      return formatGroupCaption(state);
    case AntsPhase::pick:
      return formatPickCaption(state);
    case AntsPhase::walkEnd:
      return formatWalkCaption(state);
    case AntsPhase::deposit:
      return formatDepositCaption(state);
    case AntsPhase::baselinePick:
      return formatBaselineCaption(state);
    default:
      return formatResultCaption(state);
  }
}

SettingValues collectFacts(const AntsViewState& state) {
  const GraphScene& scene = state.scene;
  SettingValues facts{{"pairs", formatWholeNumber(scene.pairs)},
                      {"modularity", fmt::format("{:.2f}", scene.modularities.back())},
                      {"edges kept", formatWholeNumber(scene.edgesKept)},
                      {"threshold r", fmt::format("{:.2f}", scene.thresholdStrength)},
                      {"groups", std::to_string(scene.cells.size())}};
  if (scene.pairs > 0) {
    facts["closest pair"] = formatQuotedList(state, {scene.edges.from[0], scene.edges.to[0]});
    facts["closest r"] = fmt::format("{:.2f}", scene.edges.strength[0]);
  }
  if (state.frame) {
    facts["mean quality"] = formatNumber(computeMean(state.frame->walks, getWalkQuality));
    const int leader = findLeader(state);
    facts["leader"] = formatQuotedFeature(state, leader);
    facts["leader before"] = formatNumber(state.frame->before[leader]);
    facts["leader after"] = formatNumber(state.frame->after[leader]);
    facts["leader picks"] = std::to_string(state.countPicks(leader));
  }
  if (state.isFollowingAnt()) {
    facts["ant"] = std::to_string(state.ant + 1);
    facts["quality"] = formatNumber(state.getWalk().quality);
    facts["walk"] = formatQuotedList(state, state.getWalk().picks, 12);
    facts["walk length"] = std::to_string(state.getWalk().picks.size());
  }
  if (state.phase == AntsPhase::pick) {
    const Pick& pick = state.frame->picks[state.pick - 1];
    const Candidate& picked = getPickedCandidate(pick);
    facts.insert({{"picked", formatQuotedFeature(state, pick.feature)},
                  {"share", formatPercent(picked.share)},
                  {"relevance", fmt::format("{:.2f}", picked.relevance)},
                  {"redundancy", fmt::format("{:.2f}", picked.redundancy)},
                  {"heuristic", fmt::format("{:.2f}", picked.heuristic)},
                  {"candidates", std::to_string(pick.candidateCount)},
                  {"q", fmt::format("{:.2f}", pick.q)},
                  {"choice", pick.greedy ? "took the top candidate" : "spun the wheel"}});
  }
  return facts;
}

}  // namespace formicarium::ui
