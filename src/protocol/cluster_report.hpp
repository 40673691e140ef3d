#pragma once

#include <string>
#include <vector>

#include "export/exported_file.hpp"
#include "protocol/common.hpp"

namespace formicarium {

/// The HTML report on the best clustering of `run`. It tests stability and sweeps k, and reports progress.
struct ExportReport {
  static constexpr const char* operation = "exportReport";
  using Reply = Exported;
  std::string run;
  std::string tableName;
  std::string version;
  std::vector<std::string> clusterNames;
  int runCount = 1;  ///< The number of runs of which `run` is the best.
};

/// Fails if `clusterNames` cannot name `clusterCount` clusters.
struct ValidateClusterNames {
  static constexpr const char* operation = "validateClusterNames";
  using Reply = Done;
  std::vector<std::string> clusterNames;
  int clusterCount = 0;
};

}  // namespace formicarium
