#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cluster/model/results.hpp"
#include "data/table.hpp"

// The results of analysing a clustering, choosing k, and racing methods.

namespace formicarium {

/// How good a clustering is, measured without classes. An index is absent where it is undefined.
struct ClusterIndices {
  std::optional<double> silhouette;  ///< From -1 to 1; higher is better.
  int silhouetteRows = 0;            ///< The rows that it was computed on.
  bool silhouetteSampled = false;    ///< Those are a sample of the table.
  double partitionCoefficient = 0;   ///< From 1/k to 1; higher is crisper.
  std::optional<double> xieBeni;     ///< Lower is better.
};

/// A column that sets a cluster apart from all other rows.
struct ClusterTrait {
  std::string column;
  std::optional<std::string> category;  ///< For a mode: the category that is most over-represented.
  double inside = 0;                    ///< Its share of the cluster's rows; or, for a mean, their mean.
  double outside = 0;                   ///< The same over the other rows.
  double strength = 0;                  ///< The gap between the two: in shares, or in standard deviations.
};

struct ClusterProfile {
  int size = 0;
  int typicalRow = 0;                ///< The row nearest to the centre.
  bool centreIsRow = false;          ///< That row equals the centre.
  std::vector<ClusterTrait> traits;  ///< Strongest first.
};

/// All 0 for a cluster that has no value in the column.
struct NumberSummary {
  double mean = 0;
  double min = 0;
  double lowerQuartile = 0;
  double median = 0;
  double upperQuartile = 0;
  double max = 0;
};

/// One column's distribution in each cluster, by hard label. Missing cells are left out of all shares.
struct ColumnProfile {
  std::string column;
  ColumnType type = ColumnType::categorical;
  bool descriptive = false;  ///< The column was no input to the clustering.
  /// Categories; ordinal levels, ascending; the options of a multi-select column; or a numeric column's
  /// values, ascending, or five bins of them.
  std::vector<std::string> levels;
  Matrix<double> shares;        ///< Clusters × levels. A row sums to 1, except for a multi-select column.
  std::vector<double> overall;  ///< The same over the whole table.
  std::vector<int> counts;      ///< By cluster: its rows that have a value.
  std::vector<NumberSummary> summaries;  ///< For a numeric column: by cluster, and last for the whole table.
  /// By cluster: its most distinctive level, or its mean, against the other rows. The strength is from 0 to
  /// 1: the largest gap in cumulative share for an ordered column, the largest gap in an option's share, or
  /// the total variation distance beyond chance for categories.
  std::vector<ClusterTrait> traits;
  double strength = 0;  ///< The mean of the traits' strengths, weighted by cluster size.
};

struct ColumnProfiles {
  std::vector<int> sizes;
  std::vector<ColumnProfile> columns;  ///< Strongest first.
  Matrix<int> ranking;  ///< For each cluster, indices into `columns`, strongest first for that cluster.
};

enum class GroupVerdict {
  real,       ///< The table has groups, and every cluster is stable.
  doubtful,   ///< The table has groups, but some clusters are unstable.
  continuum,  ///< The rows vary together, but no gap separates the clusters.
  none,       ///< One cluster describes the table as well as several do.
};

struct StabilityReport {
  static constexpr int defaultResamples = 20;
  static constexpr double minStableJaccard = 0.75;

  std::vector<double> jaccard;  ///< By cluster: the mean Jaccard index, from 0 to 1.
  int resamples = 0;
  int resamplesDone = 0;
  std::optional<GroupVerdict> verdict;  ///< Set at the end, as is `sentence`.
  std::string sentence;
};

struct AmbiguousRow {
  int row = 0;
  int cluster = 0;
  int runnerUp = 0;
  /// The gap between the two memberships; for a hard clustering, 1 less the ratio of the two distances.
  double margin = 0;
};

/// The derivation of one row's memberships from its distances. The vectors have an entry for each cluster.
struct RowArithmetic {
  std::vector<std::string> columns;  ///< Those that count in a distance.
  std::vector<std::string> values;   ///< The row's, as the method sees them.
  Matrix<double> parts;              ///< Clusters × columns: what each column adds to each distance.
  std::vector<double> distances;
  std::vector<double> terms;        ///< (least distance / distance)^(1 / (α - 1)).
  std::vector<double> computed;     ///< Each term over their sum: what a membership update gives.
  std::vector<double> memberships;  ///< What the clustering holds. It differs until that update is next made.
  int label = 0;
  bool tied = false;               ///< The largest membership is shared.
  std::vector<std::string> lines;  ///< A sentence for each cluster, and then any remarks.
};

/// The vote behind one entry of a mode.
struct ModeVote {
  std::string column;
  std::vector<std::string> categories;
  std::vector<int> rows;        ///< The cluster's rows in each category, by hard label.
  std::vector<double> weights;  ///< Σ w^α over all rows in each category: what the mode update compares.
  int mode = 0;
};

struct AssignedRows {
  std::vector<int> labels;
  Matrix<double> memberships;  ///< Rows × clusters, as are the distances.
  Matrix<double> distances;
  int unseen = 0;  ///< Cells with a category that the clustered table does not have.
};

enum class SweepCriterion {
  silhouette,  ///< Higher is better.
  bic,         ///< Lower is better.
};

struct SweepPoint {
  int k = 0;
  ClusterScore score;  ///< Of the best run at this k.
  ClusterIndices indices;
  std::optional<double> criterion;
  /// The criterion with each column shuffled independently: what data without groups would score.
  std::optional<double> nullCriterion;
};

struct SweepReport {
  std::string method;
  SweepCriterion criterion = SweepCriterion::silhouette;
  std::vector<SweepPoint> points;             ///< Those finished so far.
  std::optional<double> oneClusterCriterion;  ///< The BIC for k = 1, whether or not that is a point.
  std::optional<int> suggested;  ///< The k with the best criterion. By BIC it can be 1: no groups.
};

struct RaceEntry {
  std::string method;
  bool restarts = false;  ///< Start again from a new seed whenever a run ends, until the budget is spent.
  SettingValues settings;
};

inline std::vector<RaceEntry> getDefaultRaceLanes() { return {{"fkm"}, {"fkm", true}, {"gfkm"}, {"gfkm+"}}; }

struct RaceLane {
  std::string label;
  RaceEntry entry;
  std::vector<std::vector<CostRecord>> traces;  ///< For each finished seed, its records within the budget.
  std::vector<double> spent;                    ///< For each, the evaluations used, at most the budget.
  std::vector<double> costs;                    ///< For each, its lowest cost within the budget.
  double meanCost = 0;
  int hits = 0;  ///< Seeds whose cost is the lowest that any lane found.
};

struct RaceReport {
  std::vector<RaceLane> lanes;
  int k = 0;
  double budget = 0;
  int seeds = 0;
  int seedsDone = 0;  ///< Every lane has run these.
  std::optional<double> lowest;
  std::string rule;  ///< How work is counted.
};

}  // namespace formicarium
