#pragma once

#include <string>
#include <vector>

#include "cluster/model/cluster_run.hpp"

namespace formicarium::report {

struct ReportOptions {
  std::string tableName;
  std::string version;
  std::vector<std::string> clusterNames;  ///< By cluster index. An empty or absent entry is unnamed.
  int runCount = 1;                       ///< The number of runs of which the reported one is the best.
};

/// Returns one HTML page on the best clustering of `run`, which loads nothing and runs nothing.
/// Throws InputError for invalid `clusterNames`, or if `run` has assigned no rows.
std::string formatClusterReport(const ClusterRun& run, const ReportOptions& options,
                                void (*onProgress)(double fraction));

}  // namespace formicarium::report
