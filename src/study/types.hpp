#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/settings.hpp"
#include "data/samples.hpp"
#include "data/split.hpp"
#include "stats/scores.hpp"
#include "stats/significance.hpp"
#include "study/report/document.hpp"

// A study is planned as independent jobs. Any engine that holds a job's table can run it, and any engine can
// sum up whichever results exist so far. web/api/scheduler.js does the scheduling.

namespace formicarium::study {

/// What a study needs to know of a table, so that it can be planned and summed up without it.
struct DataSetInfo {
  std::string hash;  ///< Of the names, roles and cells as they were read.
  int rows = 0;
  std::vector<std::string> features;  ///< As selectors see them.
  std::vector<std::string> classes;
  std::string groupColumn;
  std::vector<std::string> warnings;  ///< The reader's, such as of an id that repeats.
  std::string preparation;            ///< What scaling will do to it, if anything notable.
};

struct StudyData {
  std::string table;
  std::string name;
  std::string title;       ///< In reports. Empty for the name, without any folder.
  SettingValues settings;  ///< For this data set alone, such as `size` or `k`.
  DataSetInfo facts;
};

struct StudyMethod {
  std::string id;
  std::string name;   ///< In results. Empty for the id, followed by any settings.
  std::string title;  ///< In reports. Empty for the name if one is given, or else the method's label.
  SettingValues settings;
  std::string runs;       ///< The run count of a clustering method. Empty to use the study's.
  bool external = false;  ///< The caller selects the features itself.
};

struct Sweep {
  std::string setting;
  std::vector<double> values;
};

struct PublishedFigure {
  std::string data;
  std::string method;
  std::string subject;       ///< A classifier, "size", "time" or "groups".
  std::optional<double> at;  ///< The swept value.
  double value = 0;
};

struct StudyDesign {
  std::string title;
  std::vector<StudyData> data;
  std::vector<StudyMethod> methods;  ///< Selectors, or clustering methods.
  std::vector<std::string> classifiers;
  /// Those of the protocol, and any that goes to each method that has it.
  SettingValues settings;
  std::optional<Sweep> sweep;
  std::vector<PublishedFigure> published;
  std::vector<std::string> notes;
};

/// Names one split of a table.
struct SplitRule {
  int seed = 1;
  int index = 0;
  int folds = 0;  ///< 0 for a hold-out.
  double trainShare = 2.0 / 3;
  bool stratified = true;

  bool operator==(const SplitRule&) const = default;
};

/// One selection and its scores on one split, or a few clustering runs.
struct Job {
  std::string key;   ///< Jobs with the same key have the same result, in any study.
  std::string cell;  ///< Jobs of one cell take about as long as each other.
  int data = 0;      ///< Its index in the design.
  int batch = 0;     ///< Jobs of one batch share their preparation, if one engine runs them.
  Task task = Task::select;
  std::string method;
  SettingValues settings;  ///< With the seed of the job's first run.
  int runs = 1;
  SplitRule split;
  int size = 0;  ///< 0 for ω × the groups of the split's graph at θ, or for every feature if ω is 0 too.
  int omega = 0;
  double theta = 0;
  std::vector<std::string> classifiers;
  bool external = false;
  std::vector<int> features;  ///< What an external selector chose; the caller fills it in.
};

struct ClassifierResult {
  Scores scores;
  std::string error;
};

struct SelectionResult {
  std::vector<int> features;
  std::optional<int> untestedClass;  ///< The first class that has no test row in this split.
  std::vector<ClassifierResult> classifiers;
  int groups = 0;  ///< Of the feature graph, if it was needed.
  double testToTrain = 0;
  bool leak = false;  ///< A chosen feature almost determines the class.
};

struct ClusteringResult {
  int k = 0;
  int firstSeed = 0;
  std::string objectiveKind;  ///< Objectives of one kind can be compared.
  std::vector<double> objectives;
  std::vector<double> aris;  ///< By run, like the two beside it. Empty without classes.
  std::vector<double> misclassified;
  int bestSeed = 0;  ///< The rest describes the first run with the lowest objective.
  Matrix<int> confusion;
  std::vector<int> shownRows;  ///< All rows of a small table, or the least certain of a large one.
  std::vector<int> shownClasses;
  Matrix<double> memberships;  ///< Of the rows shown.
};

/// But for `error`, it holds none of the table's text.
struct JobResult {
  std::string key;
  std::string error;
  double ms = 0;  ///< Of one run of the method, with all the preparation that it needs.
  std::optional<SelectionResult> selection;
  std::optional<ClusteringResult> clustering;
};

struct TrainingPart {
  Samples samples;
  int size = 0;
};

/// Figures are absent where no job has finished, or one has failed.
struct SelectionRow {
  std::string dataset;
  std::string method;
  std::string classifier;
  std::optional<double> value;  ///< Of the swept setting.
  std::optional<double> mean;
  std::optional<double> std;
  std::optional<double> size;
  std::optional<double> ms;
  std::optional<double> stability;
  std::optional<double> groups;
  std::optional<double> rank;  ///< It and `p` are known once every method has finished on this data set.
  std::optional<double> p;     ///< Against the best method, after Holm's correction.
  std::optional<double> published;
  std::vector<double> scores;  ///< By split.
  std::optional<std::string> error;
};

struct ClusteringRow {
  std::string dataset;
  std::string method;
  std::optional<double> value;
  std::optional<double> k;
  std::optional<double> bestObjective;
  std::optional<double> meanObjective;
  std::optional<double> sdObjective;
  std::optional<double> bestAri;
  std::optional<double> meanAri;
  std::optional<double> perfectRuns;  ///< Those with a corrected Rand index of 1.
  std::optional<double> bestSeed;
  std::optional<double> ms;
  std::vector<double> objectives;
  std::vector<double> aris;
  std::optional<std::string> error;
};

struct FriedmanRow {
  std::string subject;  ///< A classifier, "overall" for their mean, "size" or "time".
  std::vector<std::string> methods;
  FriedmanTest test;
};

struct StudySummary {
  std::vector<SelectionRow> selection;
  std::vector<ClusteringRow> clustering;
  std::vector<FriedmanRow> friedman;
};

}  // namespace formicarium::study
