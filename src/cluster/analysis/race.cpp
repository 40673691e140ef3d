#include "cluster/analysis/race.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/random.hpp"
#include "base/seeds.hpp"
#include "cluster/methods/methods.hpp"

namespace formicarium {
namespace {

constexpr int minBudget = 20;  // Enough for any method to have a cost.

constexpr const char* countingRule =
    "One evaluation is one pass that sets every row against k centres: an iteration of an alternating "
    "method, or one chromosome of gfkm or gka. A pass against one mode counts 1/k, and pricing every change "
    "of one mode counts 2/k. Repeats count even where a cache saves the work. Every lane stops at the "
    "budget.";

/// The population, and then all but the elite in each generation.
int countGfkmEvaluations(const Settings& settings) {
  return settings.getInteger("population") +
         (settings.getInteger("population") - 1) * settings.getInteger("generations");
}

}  // namespace

ClusterRace::ClusterRace(std::shared_ptr<const ClusterProblem> problem, const RaceOptions& options)
    : problem_(std::move(problem)), report_{.seeds = options.seeds, .rule = countingRule} {
  requireSeedRange("seeds", options.seeds, options.settings);
  if (options.budget != 0 && options.budget < minBudget) {
    throwInputError("budgetTooSmall", "budget must be {} evaluations or more, or 0 for automatic, not {}.",
                    minBudget, options.budget);
  }
  for (const RaceEntry& entry : options.lanes.empty() ? getDefaultRaceLanes() : options.lanes)
    addLane(entry, options.settings);
  for (const auto& [id, value] : options.settings) {
    if (std::ranges::none_of(report_.lanes,
                             [&](const RaceLane& lane) { return lane.entry.settings.contains(id); })) {
      throwInputError("unknownRaceSetting", "No method in this race has a setting \"{}\".", id);
    }
  }
  requireOneObjective();
  const auto gfkm =
      std::ranges::find_if(report_.lanes, [](const RaceLane& lane) { return lane.entry.method == "gfkm"; });
  const Settings budgetSettings(findClusterMethod(problem_->getTable(), "gfkm").spec,
                                gfkm == report_.lanes.end() ? SettingValues{} : gfkm->entry.settings);
  report_.budget =
      options.budget > 0 ? options.budget : std::max(countGfkmEvaluations(budgetSettings), minBudget);
}

void ClusterRace::addLane(RaceEntry entry, const SettingValues& shared) {
  const MethodSpec& spec = findClusterMethod(problem_->getTable(), entry.method).spec;
  entry.method = spec.id;
  for (const auto& setting : shared) {
    if (std::ranges::count(spec.settings, setting.first, &SettingSpec::id) > 0)
      entry.settings.insert(setting);
  }
  requireSeedRange("seeds", report_.seeds, entry.settings);
  report_.lanes.push_back({spec.label + (entry.restarts ? ", restarted" : ""), std::move(entry)});
}

void ClusterRace::requireOneObjective() {
  std::string first;
  for (const RaceLane& lane : report_.lanes) {
    const InnerRun run = startRun(lane.entry);
    if (run->hasAdaptiveDistance()) {
      throwInputError(
          "objectiveNotFixed",
          "The frequency dissimilarity changes as a run goes, so its costs cannot be raced. Use matching.");
    }
    const std::string objective = run->getObjectiveKey();
    if (first.empty()) first = objective;
    if (objective != first) {
      throwInputError(
          "objectiveMismatch",
          "{} and {} do not minimise the same cost here. Race methods of one family, with the same k, α, "
          "bins and scaling.",
          report_.lanes[0].entry.method, lane.entry.method);
    }
    report_.k = run->clusterCount();
  }
}

InnerRun ClusterRace::startRun(const RaceEntry& entry) const {
  SettingValues values = applySeedOffset(entry.settings, report_.seedsDone);
  if (restarts_ > 0) {  // Seeds of its own, so that one seed's restarts are not the next one's.
    Random random(std::stoi(values["seed"]), {restarts_});
    values["seed"] = std::to_string(random.nextInt(std::numeric_limits<int>::max()));
  }
  return InnerRun(startClustering(*problem_, entry.method, values));
}

void ClusterRace::step() {
  if (!running_) running_ = startRun(report_.lanes[lane_].entry);
  running_->step();
  // A run that has just used its last evaluation may still have that one's result to record.
  if (running_->isDone() || evaluationsUsed_ + running_->evaluationCount() > report_.budget) finishRun();
}

void ClusterRace::finishRun() {
  for (CostRecord record : running_->getRecords()) {
    record.evaluations += evaluationsUsed_;
    if (record.evaluations > report_.budget) break;
    if (trace_.empty() || isCostImprovement(record.cost, trace_.back().cost)) trace_.push_back(record);
  }
  evaluationsUsed_ = std::min(evaluationsUsed_ + running_->evaluationCount(), report_.budget);
  running_ = {};
  ++restarts_;
  RaceLane& lane = report_.lanes[lane_];
  if (lane.entry.restarts && evaluationsUsed_ < report_.budget) return;
  lane.costs.push_back(trace_.back().cost);
  lane.spent.push_back(std::exchange(evaluationsUsed_, 0));
  lane.traces.push_back(std::exchange(trace_, {}));
  restarts_ = 0;
  lane_ = (lane_ + 1) % getSize(report_.lanes);
  if (lane_ == 0) ++report_.seedsDone;
}

RaceReport ClusterRace::getReport() const {
  RaceReport report = report_;
  for (RaceLane& lane : report.lanes) {
    lane.traces.resize(report.seedsDone);
    lane.spent.resize(report.seedsDone);
    lane.costs.resize(report.seedsDone);
    for (const double cost : lane.costs) report.lowest = std::min(cost, report.lowest.value_or(cost));
  }
  for (RaceLane& lane : report.lanes) {
    for (const double cost : lane.costs) {
      lane.meanCost += cost / report.seedsDone;
      lane.hits += !isCostImprovement(*report.lowest, cost);
    }
  }
  return report;
}

double ClusterRace::getProgress() const {
  const double spent =
      std::min(1.0, (evaluationsUsed_ + (running_ ? running_->evaluationCount() : 0)) / report_.budget);
  return (report_.seedsDone + (lane_ + spent) / getSize(report_.lanes)) / report_.seeds;
}

std::size_t ClusterRace::byteCount() const {
  constexpr std::size_t typicalRecords = 20;
  return running_.byteCount() +
         (report_.seedsDone + 1) * report_.lanes.size() * typicalRecords * sizeof(CostRecord);
}

}  // namespace formicarium
