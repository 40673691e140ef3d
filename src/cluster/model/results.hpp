#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/matrix.hpp"
#include "base/settings.hpp"

// What a clustering run reports.
// Rows and clusters count from 0 here, and from 1 in sentences and settings.

namespace formicarium {

enum class ClusterPhase { start, assign, update, move, rank, select, crossover, improve, mutate, replace };

enum class ClusterNoteKind {
  preparation,   ///< Values filled, columns binned or dropped.
  automaticK,    ///< No k was given, and there are no classes to take it from.
  reseeded,      ///< A cluster was left empty, and its centre was moved to a row.
  collapsed,     ///< Two or more centres coincide.
  mutatedRows,   ///< Some rows' memberships are a mutation's random draws.
  unconverged,   ///< The limit on iterations stopped the run.
  sampled,       ///< The search used a sample of the rows.
  emptyCluster,  ///< A cluster is no row's most probable one.
};

/// Something that the user should read with a step or a result.
struct ClusterNote {
  ClusterNoteKind kind = ClusterNoteKind::preparation;
  std::string text;
  std::vector<int> clusters;  ///< Those that it concerns, if any.
  std::optional<int> row;     ///< Where a reseeded centre went.
};

/// A new lowest cost, and when it was found.
struct CostRecord {
  int round = 0;
  double evaluations = 0;
  double cost = 0;
};

/// The scores of one run. The three figures of agreement are absent when no row has a class.
struct ClusterScore {
  int seed = 0;
  double objective = 0;
  std::optional<double> bic;  ///< The Bayesian information criterion of a mixture. Lower is better.
  std::optional<double> ari;  ///< The corrected (adjusted) Rand index.
  std::optional<double> nmi;
  std::optional<int> misclassified;  ///< Rows outside their cluster's majority class.
  bool collapsed = false;            ///< Two or more centres coincide.
  int rounds = 0;
  double evaluations = 0;
  double ms = 0;
};

struct ClassConfusion {
  std::vector<std::string> classes;
  Matrix<int> counts;  ///< Classes × clusters.
};

/// Centres in the table's own terms, over every feature. A kind of centre fills either matrix.
struct NamedCentres {
  std::vector<std::string> columns;
  Matrix<std::string> modes;
  Matrix<double> means;
};

/// The centres' distributions over one column, or over one option of a multi-select column. It has either
/// `shares` or `quartiles`.
struct CentreDistribution {
  std::string column;
  bool ordered = false;  ///< `levels` are ascending.
  std::vector<std::string> levels;
  Matrix<double> shares;     ///< Clusters × levels. Each row sums to 1.
  Matrix<double> quartiles;  ///< Clusters × 3, in the table's units.
};

/// A move of tabu search, with column and category names.
struct NamedMove {
  int cluster = 0;
  std::string column;
  std::string from;
  std::string to;
  double change = 0;
  int forbidden = 0;
};

/// How views present a kind of centre.
struct CentreDescription {
  std::string noun;               ///< One centre, in a sentence: "mode".
  std::string title;              ///< The heading of the table of centres.
  std::string help;               ///< That heading's tooltip.
  std::string distanceTitle;      ///< The heading of a matrix of distances.
  std::string profileHelp;        ///< How a profile's columns are chosen.
  std::string hardUpdateRule;     ///< Completes "Each centre …" for a hard clustering.
  std::string fuzzyUpdateRule;    ///< The same for a fuzzy one.
  std::string collapseRemedy;     ///< The id of a method whose centres never coincide, if there is one.
  bool hasVotes = false;          ///< Each entry of a centre has category counts to show.
  bool countsMismatches = false;  ///< A column adds 0 or 1 to a distance, so naming the column is enough.
  bool plotsColumns = false;      ///< The map plots the table's one or two columns, not components.
  bool probabilistic = false;     ///< Memberships are probabilities, so rows are shared although α is 1.
};

struct ClusterReport {
  std::string method;
  SettingValues settings;  ///< Complete, with k resolved.
  std::vector<ClusterScore> runs;
  int bestRun = 0;  ///< The run with the lowest objective, which the rest describes.
  std::vector<int> labels;
  Matrix<double> memberships;  ///< Rows × clusters.
  NamedCentres centres;
  std::vector<int> sizes;
  std::optional<std::string> classColumn;
  std::optional<ClassConfusion> confusion;
  std::vector<ClusterNote> notes;
};

/// A chromosome as it stands after the latest phase.
struct Chromosome {
  double cost = 0;
  double fitness = 0;  ///< A parent's chance in each draw of selection. Set by Rank.
  int parent = -1;     ///< A child's parent, by its index among the parents. Set by Select.
  int mate = -1;       ///< Its second parent, in a method with two-parent crossover.
  bool elite = false;  ///< A child that is the best parent, and goes through unchanged.
  /// After Rank, a parent's previous index. After Replace, its index among the old children (`wasChild`) or
  /// the old parents.
  int was = -1;
  bool wasChild = false;
};

}  // namespace formicarium
