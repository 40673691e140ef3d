#pragma once

#include "cluster/analysis/inner_run.hpp"
#include "cluster/model/cluster_problem.hpp"

namespace formicarium {

/// Steps through runs from successive seeds, and keeps the one with the lowest cost.
class BestOfRuns {
 public:
  /// Starts the first run, so it throws InputError for invalid `values`.
  BestOfRuns(std::shared_ptr<const ClusterProblem> problem, std::string method, SettingValues values,
             int runCount);

  void step();
  bool isDone() const { return finishedCount_ == runCount_; }
  double getProgress() const {
    return (finishedCount_ + (running_ ? running_->getProgress() : 0)) / runCount_;
  }
  std::size_t byteCount() const { return running_.byteCount() + best_.byteCount(); }

  /// The best finished run, or the first run until that finishes.
  const ClusterRun& getBest() const { return best_ ? *best_ : *running_; }
  double getMeanMs() const { return totalMs_ / runCount_; }

 private:
  void startRun();

  std::shared_ptr<const ClusterProblem> problem_;
  std::string method_;
  SettingValues values_;
  int runCount_;
  int finishedCount_ = 0;
  double totalMs_ = 0;
  InnerRun running_;
  InnerRun best_;
};

}  // namespace formicarium
