#include "cluster/analysis/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/seeds.hpp"
#include "cluster/analysis/evaluation.hpp"
#include "cluster/analysis/explain.hpp"
#include "cluster/methods/methods.hpp"
#include "cluster/model/competing_options.hpp"
#include "cluster/model/table_sampling.hpp"

namespace formicarium {

KSweep::KSweep(std::shared_ptr<const ClusterProblem> problem, SweepOptions options)
    : problem_(std::move(problem)), options_(std::move(options)) {
  if (options_.from < 1 || options_.to < options_.from) {
    throwInputError("invalidSweepRange",
                    "A sweep goes from a k of 1 or more to one that is no smaller, not from {} to {}.",
                    options_.from, options_.to);
  }
  requireSeedRange("runs", options_.runs, options_.settings);
  options_.settings.erase("start-rows");  // A given start fits only one k.
  options_.settings.erase("centres");
  const bool usesBic = findClusterMethod(problem_->getTable(), options_.method).hasCriterion;
  if (usesBic)
    problem_ = std::make_shared<const ClusterProblem>(reduceCompetingOptions(problem_->getSharedTable()));
  const auto first = startClustering(*problem_, options_.method, getSettingsFor(options_.from));
  report_.method = options_.method = first->getSetup().method;
  options_.to = std::min({options_.to, getSize(first->getSpace().getDistinctRows()), maxClusters});
  // Memory grows with k, so the last run is validated before the first one starts.
  startClustering(*problem_, options_.method, getSettingsFor(options_.to));
  shuffled_ = std::make_shared<const ClusterProblem>(shuffleFeatures(problem_->getTable(), Random(0)));
  const auto oneCluster = startClustering(*shuffled_, options_.method, getSettingsFor(1));
  maxShuffledK_ = getSize(oneCluster->getSpace().getDistinctRows());
  if (!usesBic) return;
  report_.criterion = SweepCriterion::bic;
  oneCluster->finish();  // Shuffling does not change the fit of one cluster.
  report_.oneClusterCriterion = oneCluster->getCriterion();
}

SettingValues KSweep::getSettingsFor(int k) const {
  SettingValues values = options_.settings;
  values["k"] = std::to_string(k);
  return values;
}

void KSweep::step() {
  if (!runs_)
    runs_.emplace(pendingPoint_ ? shuffled_ : problem_, options_.method, getSettingsFor(clusterCount()),
                  options_.runs);
  runs_->isDone() ? scoreBestRun() : runs_->step();
}

void KSweep::scoreBestRun() {
  const ClusterRun& best = runs_->getBest();
  const Clustering clustering = best.getBestClustering();
  const bool usesBic = report_.criterion == SweepCriterion::bic;
  if (pendingPoint_) {
    pendingPoint_->nullCriterion =
        usesBic ? best.getCriterion() : computeClusterIndices(clustering).silhouette;
    addPoint();
  } else {
    SweepPoint point{clusterCount(), scoreClustering(best, clustering), computeClusterIndices(clustering)};
    point.score.ms = runs_->getMeanMs();
    point.criterion = usesBic ? point.score.bic : point.indices.silhouette;
    pendingPoint_ = point;
    if (point.k > maxShuffledK_) addPoint();
  }
  runs_.reset();
}

void KSweep::addPoint() {
  report_.points.push_back(*std::exchange(pendingPoint_, std::nullopt));
  const double sign = report_.criterion == SweepCriterion::bic ? 1 : -1;
  double minValue = report_.oneClusterCriterion.value_or(INFINITY);
  if (report_.oneClusterCriterion) report_.suggested = 1;
  for (const SweepPoint& point : report_.points) {
    if (!point.criterion || point.score.collapsed || sign * *point.criterion >= minValue) continue;
    minValue = sign * *point.criterion;
    report_.suggested = point.k;
  }
}

double KSweep::getProgress() const {
  const double halves = (pendingPoint_ ? 1 : 0) + (runs_ ? runs_->getProgress() : 0);
  return (getSize(report_.points) + halves / 2) / (options_.to - options_.from + 1);
}

std::size_t KSweep::byteCount() const {
  return (runs_ ? runs_->byteCount() : 0) + report_.points.size() * sizeof(SweepPoint);
}

}  // namespace formicarium
