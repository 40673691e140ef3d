#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/settings.hpp"
#include "select/model/results.hpp"
#include "select/repeated_selection.hpp"

namespace formicarium {

/// Runs a selector to completion on all labelled rows, from `runs` successive seeds. Reports progress.
struct SelectFeatures {
  static constexpr const char* operation = "select";
  using Reply = RepeatedSelection;
  std::string table;
  std::string method;  ///< Empty for the default.
  SettingValues settings;
  int runs = 1;
};

struct ProblemSummary {
  int rows = 0;
  std::vector<std::string> features;
  std::vector<Diagnostic> notes;  ///< What preparing the table changed or left out.
};

/// Scales all the labelled rows of a table, and keeps them under `problem` for any number of runs to share.
struct PrepareSelection {
  static constexpr const char* operation = "prepareSelection";
  using Reply = ProblemSummary;
  std::string table;
  std::string problem;
};

struct GraphSummary {
  double pairs = 0;
  double edges = 0;
  double thresholdStrength = 0;  ///< The |r| that θ amounts to.
  double modularity = 0;
  std::vector<std::vector<int>> groups;
  std::optional<int> loneGroup;  ///< The group of the isolated features.
};

/// Builds the feature graph, reporting progress. Of `settings` it takes only `theta`.
struct DescribeGraph {
  static constexpr const char* operation = "describeGraph";
  using Reply = GraphSummary;
  std::string problem;
  SettingValues settings;
};

struct SelectionStarted {
  std::string method;
  SettingValues settings;  ///< Complete.
  int seed = 0;
};

/// Keeps a new run under `run`, for StepRun to advance.
struct StartSelection {
  static constexpr const char* operation = "startSelection";
  using Reply = SelectionStarted;
  std::string problem;
  std::string run;
  std::string method;  ///< Empty for the default.
  SettingValues settings;
};

/// The choice of a run that is done.
struct ReportSelection {
  static constexpr const char* operation = "reportSelection";
  using Reply = Selection;
  std::string run;
};

struct ColonyStatus {
  int iteration = 0;  ///< Those finished.
  bool betweenIterations = false;
  std::vector<double> pheromone;
  std::vector<Walk> walks;  ///< Of the last iteration finished.
};

struct GetColonyStatus {
  static constexpr const char* operation = "getColonyStatus";
  using Reply = ColonyStatus;
  std::string run;
};

/// The picks, with their reasons, that `ant` makes in the next iteration.
struct ExplainWalk {
  static constexpr const char* operation = "explainWalk";
  using Reply = std::vector<Pick>;
  std::string run;
  int ant = 0;
};

}  // namespace formicarium
