#pragma once

#include <map>
#include <memory>
#include <optional>

#include "cluster/model/cluster_problem.hpp"
#include "cluster/model/cluster_run.hpp"
#include "select/methods.hpp"
#include "study/prepared_split.hpp"

namespace formicarium::study {

/// A job in progress.
class JobWork {
 public:
  JobWork() = default;
  JobWork(const JobWork&) = delete;
  JobWork& operator=(const JobWork&) = delete;
  virtual ~JobWork() = default;

  /// Takes a step, and more for up to about `milliseconds`. Returns the result when the job is finished.
  virtual std::optional<JobResult> advance(double milliseconds) = 0;
};

/// A split, and its feature graphs with what they cost.
class SharedSplit {
 public:
  SharedSplit(const Table& table, const SplitRule& rule) : split_(table, rule) {}

  const PreparedSplit& getSplit() const { return split_; }
  /// The training rows with their graph at θ built, and what that took, whichever job had it built.
  std::pair<std::shared_ptr<const SelectionProblem>, double> getProblemWithGraph(double theta);
  int groupCount(double theta);
  /// How many features `job` may keep.
  int getSubsetSize(const Job& job);

 private:
  struct CachedGraph {
    int groups = 0;
    double ms = 0;
  };
  const CachedGraph& buildGraph(double theta);

  PreparedSplit split_;
  std::shared_ptr<const SelectionProblem> graphed_;
  double correlationsMs_ = 0;
  std::map<double, CachedGraph> built_;
};

std::unique_ptr<JobWork> startSelectionJob(const Job& job, std::shared_ptr<SharedSplit> shared);
std::unique_ptr<JobWork> startClusteringJob(const Job& job, std::shared_ptr<const ClusterProblem> problem);

/// Where one engine does its jobs, one at a time. It keeps the latest preparation for the next job.
class JobExecutor {
 public:
  /// Continues `job`, or starts it in place of another. Throws InputError if the job fails.
  std::optional<JobResult> advance(const std::shared_ptr<const Table>& table, const Job& job,
                                   double milliseconds);

  TrainingPart getTrainingPart(const std::shared_ptr<const Table>& table, const Job& job);

 private:
  void prepare(const std::shared_ptr<const Table>& table, const Job& job);

  std::shared_ptr<const Table> table_;
  std::shared_ptr<SharedSplit> split_;
  std::shared_ptr<const ClusterProblem> problem_;
  std::string key_;
  std::unique_ptr<JobWork> work_;
};

}  // namespace formicarium::study
