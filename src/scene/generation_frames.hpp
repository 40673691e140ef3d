#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cluster/model/analysis_results.hpp"

// What the Generations tab draws. Keyframe 0 is the start, and each phase of each round is one more.
// A cluster has a number, which is the method's, and a colour, which is the same for the same rows.

namespace formicarium {

/// The rows that are drawn, and what does not change during a run.
struct GenerationScene {
  int rows = 0;
  int k = 0;
  double alpha = 1;
  bool fuzzy = false;  ///< A row can belong to several clusters.
  CentreDescription centre;
  MethodTraits traits;
  bool genetic = false;
  std::vector<ClusterPhase> phases;  ///< Those of the outline.
  std::vector<std::string> columns;  ///< Those that count in a distance.
  std::string classColumn;
  std::vector<std::string> classes;
  std::vector<int> mapRows;  ///< Ascending: all the rows, or a sample of a large table.
  std::vector<std::string> mapNames;
  std::vector<int> mapClasses;  ///< Negative for a row without one.
  std::vector<int> stripRows;   ///< A strip's columns: by class, and then with like rows together.
  std::vector<int> stripClasses;
  std::vector<ClusterNote> notes;
};

/// Two of the scene's columns, or the first two principal components if they are negative.
struct MapColumns {
  int x = -1;
  int y = -1;

  bool operator==(const MapColumns&) const = default;
};

struct MapAxis {
  std::string title;
  std::vector<float> values;            ///< For each of the map's rows.
  std::vector<std::string> categories;  ///< If it is categorical: the names of 0, 1, 2...
};

struct DataMap {
  MapColumns columns;
  MapAxis x;
  MapAxis y;
};

enum class ClusteringKind { current, best, parent, child };

/// One of the clusterings that a run has at a keyframe.
struct ClusteringRef {
  int keyframe = 0;
  ClusteringKind kind = ClusteringKind::best;
  int index = 0;  ///< Of a parent or a child.

  bool operator==(const ClusteringRef&) const = default;
};

/// A clustering, scored and projected on the map. Before the first assignment it has only centres.
struct ClusteringViewData {
  std::optional<double> cost;
  std::optional<double> ari;
  std::optional<int> misclassified;
  Matrix<int> confusion;  ///< Classes × clusters.
  std::vector<int> sizes;
  std::vector<int> colours;  ///< By cluster, as are the centres.
  std::vector<float> centreX;
  std::vector<float> centreY;
  Matrix<double> means;       ///< In the table's units.
  std::vector<int> labels;    ///< For each of the map's rows, as are the shares.
  std::vector<float> shares;  ///< The largest membership.
  Matrix<double> distances;   ///< Rows × clusters, as are the memberships; only for a tiny table.
  Matrix<double> memberships;
  std::string collapse;  ///< Why centres coincide, if they do.
};

/// A chromosome as the stage draws it.
struct ChromosomeView {
  Chromosome chromosome;
  std::vector<std::uint8_t> shares;  ///< Strip columns × colours: memberships out of 255.
  int mutatedRows = 0;
  std::vector<int> mutatedColumns;
  std::vector<int> fromMate;  ///< The colours of the modes that crossover took from the mate.
  int jumped = -1;            ///< The colour of a mode that mutation moved to a row.
  int entriesImproved = 0;
  int emStepCount = 0;
};

struct PopulationViews {
  std::vector<ChromosomeView> parents;
  std::vector<ChromosomeView> children;
};

struct GenerationFrame {
  DataMap map;
  PopulationViews populations;
  PopulationViews populationsBefore;  ///< At the previous keyframe.
  /// A genetic method's best so far; otherwise the current solution, and in the end its best.
  ClusteringViewData shown;
  ClusteringViewData shownBefore;  ///< Only without a population.
  std::optional<double> bestCost;
  int recordRound = 0;  ///< When that cost was found.
  double evaluations = 0;
  std::vector<ClusterNote> events;
  std::optional<int> rowsMoved;
  int centresMoved = 0;
  std::optional<NamedMove> move;
  std::vector<ClusterNote> remarks;  ///< On the result, at the last keyframe.
};

struct ClusteringDetail {
  DataMap map;
  ClusteringViewData viewData;
  Matrix<std::string> centres;                    ///< Clusters × the scene's columns.
  std::vector<CentreDistribution> distributions;  ///< By the scene's columns, if the centres have them.
  ColumnProfiles profiles;                        ///< Only for a best clustering, as are the ambiguous rows.
  std::vector<AmbiguousRow> ambiguous;
  std::vector<std::string> ambiguousNames;
};

/// What the membership table is sorted by. From `firstMembership` on, it is one cluster's memberships.
enum MemberKey { byRow, byClass, byCluster, firstMembership };

/// A window of the sorted membership table.
struct MemberQuery {
  int key = byRow;
  bool descending = false;
  int first = 0;
  int count = 0;
};

struct MemberPage {
  int first = 0;  ///< The index of its first row in the sorted table.
  std::vector<int> rows;
  std::vector<std::string> names;
  std::vector<int> classes;
  std::vector<int> labels;
  Matrix<double> memberships;
};

struct RowDetail {
  std::string name;
  std::string className;
  RowArithmetic arithmetic;
};

}  // namespace formicarium
