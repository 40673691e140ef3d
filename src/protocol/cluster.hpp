#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/settings.hpp"
#include "cluster/model/results.hpp"
#include "protocol/common.hpp"

namespace formicarium {

/// Runs a method to its end, from `runs` successive seeds, and keeps the best run under `run`.
struct ClusterTable {
  static constexpr const char* operation = "cluster";
  using Reply = ClusterReport;
  std::string table;
  std::string run;
  std::string method;  ///< Empty for the table's default.
  SettingValues settings;
  int runs = 1;
};

/// Keeps a new run under `run`, for StepRun to advance.
struct StartClustering {
  static constexpr const char* operation = "startClustering";
  using Reply = Done;
  std::string table;
  std::string run;
  std::string method;
  SettingValues settings;
};

/// The best clustering so far. Keeps a copy of the run under `snapshot`, if that is given.
struct ReportClustering {
  static constexpr const char* operation = "reportClustering";
  using Reply = ClusterReport;
  std::string run;
  std::string snapshot;
};

struct ClusterStatus {
  ClusterPhase phase = ClusterPhase::start;
  bool phaseComplete = false;
  int round = 0;
  double evaluations = 0;
  std::optional<double> objective;  ///< The lowest so far.
  std::vector<ClusterNote> events;
  std::vector<Chromosome> parents;
  std::vector<Chromosome> children;
};

struct GetClusterStatus {
  static constexpr const char* operation = "getClusterStatus";
  using Reply = ClusterStatus;
  std::string run;
};

}  // namespace formicarium
