#include "cluster/analysis/best_of_runs.hpp"

#include "base/seeds.hpp"
#include "cluster/methods/methods.hpp"

namespace formicarium {

BestOfRuns::BestOfRuns(std::shared_ptr<const ClusterProblem> problem, std::string method,
                       SettingValues values, int runCount)
    : problem_(std::move(problem)),
      method_(std::move(method)),
      values_(std::move(values)),
      runCount_(runCount) {
  startRun();
}

void BestOfRuns::startRun() {
  running_ = InnerRun(startClustering(*problem_, method_, applySeedOffset(values_, finishedCount_)));
}

void BestOfRuns::step() {
  const Stopwatch stopwatch;
  if (!running_) startRun();
  running_->step();
  totalMs_ += stopwatch.getElapsedMs();
  if (!running_->isDone()) return;
  if (!best_ || isCostImprovement(running_->getObjective(), best_->getObjective()))
    best_ = std::move(running_);
  running_ = {};
  ++finishedCount_;
}

}  // namespace formicarium
