#pragma once

#include <string>
#include <vector>

#include "cluster/model/analysis_results.hpp"
#include "data/text_columns.hpp"
#include "protocol/cluster.hpp"

// A request with a `run` refers to that run's best clustering so far.

namespace formicarium {

struct IndexClustering {
  static constexpr const char* operation = "clusterIndices";
  using Reply = ClusterIndices;
  std::string run;
};

struct ProfileClusters {
  static constexpr const char* operation = "clusterProfiles";
  using Reply = std::vector<ClusterProfile>;
  std::string run;
  int traits = 5;
};

struct ProfileColumns {
  static constexpr const char* operation = "columnProfiles";
  using Reply = ColumnProfiles;
  std::string run;
};

struct DecodeDistributions {
  static constexpr const char* operation = "centreDistributions";
  using Reply = std::vector<CentreDistribution>;
  std::string run;
};

struct FindAmbiguousRows {
  static constexpr const char* operation = "ambiguousRows";
  using Reply = std::vector<AmbiguousRow>;
  std::string run;
  int count = 10;
};

struct ExplainRow {
  static constexpr const char* operation = "explainRow";
  using Reply = RowArithmetic;
  std::string run;
  int row = 0;
};

struct CountModeVotes {
  static constexpr const char* operation = "modeVotes";
  using Reply = std::vector<ModeVote>;
  std::string run;
  int cluster = 0;
};

/// Assigns the rows of `table`, or else of `columns`, which are matched by name.
struct AssignRows {
  static constexpr const char* operation = "assignRows";
  using Reply = AssignedRows;
  std::string run;
  std::string table;
  std::vector<TextColumn> columns;
};

/// Keeps under `run` a sweep over k, for StepRun to advance. It stops early at the largest possible k.
struct StartSweep {
  static constexpr const char* operation = "startSweep";
  using Reply = Done;
  std::string table;
  std::string run;
  std::string method;
  SettingValues settings;
  int from = 2;
  int to = 10;
  int runs = 1;  ///< For each k.
};

struct ReportSweep {
  static constexpr const char* operation = "reportSweep";
  using Reply = SweepReport;
  std::string run;
};

/// Stores under `run` a test of the stability of `clustering`, for StepRun to advance. If `clustering` is
/// empty, the test first runs `method` on `table`.
struct StartStability {
  static constexpr const char* operation = "startStability";
  using Reply = Done;
  std::string run;
  std::string clustering;
  std::string table;
  std::string method;
  SettingValues settings;
  int resamples = StabilityReport::defaultResamples;
};

struct ReportStability {
  static constexpr const char* operation = "reportStability";
  using Reply = StabilityReport;
  std::string run;
};

/// Keeps a race under `run`, for StepRun to advance.
struct StartRace {
  static constexpr const char* operation = "startRace";
  using Reply = Done;
  std::string table;
  std::string run;
  /// Empty for the default lanes. All must minimise the same objective.
  std::vector<RaceEntry> lanes;
  SettingValues settings;  ///< Each goes to every lane whose method has it.
  int budget = 0;          ///< In cost evaluations. 0 is what one run of gfkm uses.
  int seeds = 100;
};

struct ReportRace {
  static constexpr const char* operation = "reportRace";
  using Reply = RaceReport;
  std::string run;
};

}  // namespace formicarium
