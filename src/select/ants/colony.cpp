#include "select/ants/colony.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace formicarium {
namespace {

/// A few milliseconds.
constexpr double workPerStep = 2e7;

}  // namespace

Colony::Colony(std::shared_ptr<const SelectionProblem> problem, const Settings& settings, int ants)
    : problem_(std::move(problem)),
      seed_(settings.getSeed()),
      iterations_(settings.getInteger("iterations")),
      ants_(ants),
      q0_(settings.getReal("q0")),
      evaporation_(settings.getReal("rho")),
      pheromone_(problem_->featureCount(), settings.getReal("pheromone")) {}

void Colony::step() {
  if (!prepared_) {
    prepared_ = prepare();
    if (prepared_) beginIteration();
    return;
  }
  walks_.resize(ants_);
  const double antsPerStep = std::ceil(workPerStep / estimateWalkWork());
  for (int walked = 0; nextAnt_ < ants_ && walked < antsPerStep; ++walked) {
    Random random = makeRandomStream(nextAnt_);
    Walk& next = walks_[nextAnt_++];
    next.picks.clear();
    constructWalk(random, next.picks, nullptr);
    next.quality = computeQuality(next.picks);
  }
  if (nextAnt_ == ants_) endIteration();
}

void Colony::endIteration() {
  assignDeposits(walks_);
  for (double& amount : pheromone_) amount *= 1 - evaporation_;
  for (const Walk& finished : walks_) {
    for (const int feature : finished.picks) pheromone_[feature] += finished.deposit;
  }
  std::swap(walks_, lastWalks_);
  nextAnt_ = 0;
  ++iteration_;
  beginIteration();
}

std::vector<Pick> Colony::explainNextWalk(int ant) const {
  Random random = makeRandomStream(ant);
  std::vector<int> picks;
  std::vector<Pick> reasons;
  constructWalk(random, picks, &reasons);
  return reasons;
}

double Colony::getProgress() const {
  if (iterations_ == 0) return prepared_ ? 1 : 0;
  return (iteration_ + static_cast<double>(nextAnt_) / ants_) / iterations_;
}

std::size_t Colony::byteCount() const {
  // A method may keep one more number for each feature, and there are two iterations' walks.
  std::size_t total = pheromone_.size() * sizeof(double);
  for (const Walk& finished : lastWalks_) total += sizeof(Walk) + finished.picks.size() * sizeof(int);
  return sizeof(*this) + 2 * total;
}

Selection Colony::selectByPheromone(int count, std::span<const double> tieBreak) const {
  Selection selection{
      .ranking = rankByScore(pheromone_, tieBreak), .scores = pheromone_, .scoreName = "pheromone"};
  selection.features.assign(selection.ranking.begin(), selection.ranking.begin() + count);
  return selection;
}

void depositOnBest(std::vector<Walk>& walks, int count) {
  std::vector<double> qualities;
  qualities.reserve(walks.size());
  for (const Walk& walk : walks) qualities.push_back(walk.quality);
  const int rewarded = std::min(count, getSize(walks));
  int rank = 0;
  for (const int ant : rankByScore(qualities)) walks[ant].deposit = rank++ < rewarded ? 1.0 / rewarded : 0;
}

std::vector<double> normaliseByMax(std::vector<double> scores) {
  const double best = std::ranges::max(scores);
  for (double& score : scores) score = score > 0 ? score / best : 0;
  return scores;
}

SettingSpec markSecondary(SettingSpec setting) {
  setting.primary = false;
  return setting;
}

SettingSpec makeAntsSetting(std::string initial) {
  return {.id = "ants",
          .label = "Ants",
          .help = "How many ants walk in each iteration.",
          .kind = SettingKind::integer,
          .initial = std::move(initial),
          .valid = {1, 2000},
          .slider = Range{1, 200},
          .primary = true};
}

SettingSpec makeIterationsSetting(std::string initial) {
  return {.id = "iterations",
          .label = "Iterations",
          .help = "How many times the whole colony walks.",
          .kind = SettingKind::integer,
          .initial = std::move(initial),
          .valid = {1, 10000},
          .slider = Range{1, 200}};
}

SettingSpec makePheromoneSetting(std::string initial) {
  return {.id = "pheromone",
          .label = "Initial pheromone τ0",
          .help = "The pheromone on every feature before the first ant walks.",
          .initial = std::move(initial),
          .valid = {0, 1000},
          .slider = Range{0.01, 2}};
}

SettingSpec makeEvaporationSetting(std::string initial) {
  return {.id = "rho",
          .label = "Evaporation ρ",
          .help = "The share of the pheromone that is lost in each iteration.",
          .initial = std::move(initial),
          .valid = {0, 1},
          .primary = true};
}

SettingSpec makeGreedinessSetting(std::string initial) {
  return {.id = "q0",
          .label = "Greediness q0",
          .help = "How often an ant takes the top candidate instead of spinning the wheel.",
          .initial = std::move(initial),
          .valid = {0, 1},
          .primary = true};
}

SettingSpec makeThresholdSetting() {
  return {.id = "theta",
          .label = "Edge threshold θ",
          .help = "Edges whose scaled correlation is below this are dropped before the features are grouped.",
          .initial = fmt::format("{}", defaultThreshold),
          .valid = {0, 1},
          .primary = true};
}

}  // namespace formicarium
