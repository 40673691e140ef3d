#pragma once

#include <string>
#include <vector>

#include "scene/recording.hpp"
#include "select/model/results.hpp"

// What the Ants tab draws. Its moments are: correlate; prune; one for each level of Louvain's method; then
// for each iteration the walks and the deposit, or for a method without ants one for each pick; and the
// result. A colony's series are the best and the mean quality of its walks, and the maximum pheromone on a
// feature.

namespace formicarium {

enum class SelectionPhase { correlate, prune, group, walk, result };

/// Points in the square from (0, 0) to (1, 1).
struct NodePositions {
  std::vector<float> x;
  std::vector<float> y;
};

/// A group's cell of the view, in the same square.
struct GroupCell {
  float left = 0;
  float top = 0;
  float right = 1;
  float bottom = 1;
  int features = 0;
  std::vector<int> hull;  ///< Its outermost features, clockwise on the screen.
};

/// Each feature's strongest few links, and then a fair sample of all the pairs, so that pruning can be seen.
struct DrawnEdges {
  std::vector<int> from;
  std::vector<int> to;
  std::vector<float> strength;  ///< |r|.
  int strongest = 0;            ///< How many come before the sample.
};

struct GraphScene {
  std::vector<std::string> names;
  std::vector<std::string> labels;  ///< The names, less any prefix that many share.
  std::vector<float> fisherScores;
  std::vector<int> groupByFeature;
  std::vector<GroupCell> cells;
  int loneGroup = -1;
  NodePositions ungrouped;  ///< On the whole stage.
  NodePositions grouped;    ///< In each feature's own cell.
  DrawnEdges edges;
  /// By level of Louvain's method, each feature's community, or -1 if it is alone. The last is
  /// `groupByFeature`.
  std::vector<std::vector<int>> levels;
  std::vector<double> modularities;

  int rows = 0;
  double pairs = 0;
  double edgesKept = 0;
  double threshold = 0;
  double thresholdStrength = 0;  ///< The |r| that θ amounts to.
  double meanStrength = 0;
  std::vector<double> strengthShares;  ///< A histogram of |r| from 0 to 1.
  bool hasAnts = false;
};

/// One iteration of the colony.
struct ColonyFrame {
  ColonyTerms terms;
  std::vector<double> relevance;
  std::vector<double> before;  ///< The pheromone on which the ants walked.
  std::vector<double> after;
  std::vector<Walk> walks;
  std::vector<Pick> picks;  ///< Of the ant that was requested.
};

}  // namespace formicarium
