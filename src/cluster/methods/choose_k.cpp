#include "cluster/methods/choose_k.hpp"

#include <fmt/format.h>

#include "cluster/model/competing_options.hpp"
#include "cluster/model/table_sampling.hpp"

namespace formicarium {
namespace {

/// The search ends after this many values of k without a lower criterion.
constexpr int maxStallCount = 3;

/// Returns the criterion of the run with the lowest cost.
double computeCriterion(const ClusterProblem& problem, const ClusterMethod& method, SettingValues values) {
  const int runCount = method.spec.traits.alternating ? 5 : 1;
  std::unique_ptr<ClusterRun> best;
  for (int seed = 1; seed <= runCount; ++seed) {
    values["seed"] = std::to_string(seed);
    std::unique_ptr<ClusterRun> run = startClustering(problem, method, values);
    run->finish();
    if (!best || isCostImprovement(run->getObjective(), best->getObjective())) best = std::move(run);
  }
  return best->getCriterion().value();
}

std::string describeChoice(int k, int sampleSize, int rowCount) {
  const std::string sample =
      sampleSize < rowCount ? fmt::format(" on a sample of {} rows", formatInteger(sampleSize)) : "";
  if (k == 1) {
    return fmt::format(
        "No groups were found, so k is 1: more clusters do not lower the Bayesian information "
        "criterion (BIC){}. Set k to divide the rows anyway.",
        sample);
  }
  return fmt::format("Chose k = {}, which has the lowest Bayesian information criterion (BIC){}.{}", k,
                     sample,
                     k == maxChosenK ? " That is the largest k tried; a sweep over k can go further." : "");
}

}  // namespace

std::shared_ptr<const Table> sampleForChoosingK(const ClusterProblem& problem) {
  constexpr int maxCellCount = 200'000;
  const Table& table = problem.getTable();
  const int sampleSize = std::clamp(maxCellCount / getSize(table.columns), 1000, 3000);
  return reduceCompetingOptions(table.rows <= sampleSize
                                    ? problem.getSharedTable()
                                    : selectFeatureRows(table, Random(0).sample(table.rows, sampleSize)));
}

ChosenK chooseK(const ClusterProblem& problem, const ClusterMethod& method, SettingValues values) {
  values.erase("seed");
  std::optional<ChosenK>& chosen = problem.getChosenKCache(method.spec.id, values);
  if (chosen) return *chosen;
  const ClusterProblem sample(sampleForChoosingK(problem));
  const int distinctCount =
      getSize(method.makeSpace(sample, Settings(method.spec, values)).getDistinctRows());
  const int maxK = std::min({maxChosenK, distinctCount, sample.getTable().rows / 2});
  int bestK = 1;
  double minCriterion = INFINITY;
  for (int k = 1; k <= std::min(maxK, bestK + maxStallCount); ++k) {
    values["k"] = std::to_string(k);
    const double criterion = computeCriterion(sample, method, values);
    if (criterion >= minCriterion) continue;
    minCriterion = criterion;
    bestK = k;
  }
  return chosen.emplace(bestK, describeChoice(bestK, sample.getTable().rows, problem.getTable().rows));
}

}  // namespace formicarium
