#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "cluster/model/cluster_problem.hpp"
#include "cluster/model/cluster_run.hpp"

namespace formicarium {

/// Absent when no row has a class. Rows without one are left out.
std::optional<ClassConfusion> computeConfusion(const Clustering& clustering);

/// Scores `best`, which is `run.getBestClustering()`. The caller fills in the time.
ClusterScore scoreClustering(const ClusterRun& run, const Clustering& best);

/// The run's best clustering so far, scored. Throws InputError if it has none yet.
ClusterReport makeClusterReport(const ClusterRun& run);

/// `run.getBestClustering()`. Throws InputError if it has no memberships yet.
Clustering getAssignedBest(const ClusterRun& run);

struct RepeatedClustering {
  ClusterReport report;
  std::unique_ptr<ClusterRun> best;
};

/// Finishes `runs` runs from successive seeds. Calls `onProgress`, if given, about every 100 ms.
RepeatedClustering clusterRepeatedly(const ClusterProblem& problem, std::string_view method,
                                     const SettingValues& values, int runs,
                                     void (*onProgress)(double fraction) = nullptr);

}  // namespace formicarium
