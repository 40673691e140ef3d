#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.hpp"

// What selectors and their ants report. A feature is its index in the problem's names.

namespace formicarium {

inline constexpr std::string_view defaultSelector = "gcaco+";

/// Represents an infinite Fisher score (zero within-class variance) in arithmetic. Never shown as a number.
inline constexpr double infiniteFisherScore = 1e12;

/// What one ant did in one iteration.
struct Walk {
  std::vector<int> picks;  ///< Features, in the order picked.
  double quality = 0;      ///< The subset's score; see `ColonyTerms::quality`.
  double deposit = 0;      ///< What the ant left on each of its picks.
};

struct Candidate {
  int feature = 0;
  double pheromone = 0;
  double relevance = 0;
  double redundancy = 0;
  double heuristic = 0;  ///< η.
  double share = 0;      ///< Its selection probability, from 0 to 1.
};

/// What an ant did after a pick.
enum class Onward { stays, leavesByChance, leavesUsedUp, leavesAfterQuota };

/// Why an ant made one pick.
struct Pick {
  static constexpr int candidatesKept = 6;

  int feature = 0;
  double q = 0;             ///< The draw that chose between the top candidate and roulette-wheel selection.
  bool greedy = false;      ///< q <= q0.
  bool allAtFloor = false;  ///< Every candidate's η was at its floor, so that pheromone alone decided.
  int candidateCount = 0;
  std::vector<Candidate>
      candidates;  ///< Those with the largest probabilities, largest first, and the one picked.
  Onward onward = Onward::stays;
};

/// A colony's labels for its quantities, so that one view can explain every ant method truthfully.
struct ColonyTerms {
  std::string quality;     ///< "separability". Empty for a colony that does not score subsets.
  std::string relevance;   ///< "Fisher score". Empty for a colony that has none.
  std::string redundancy;  ///< "mean similarity to the picks so far". Empty for a colony that has none.
  /// "share = pheromone × (relevance − redundancy), normalised", true for these settings.
  std::string share;
  bool qualityGrowsWithSize = false;  ///< A longer subset never scores lower.
  bool walksGroups = false;           ///< Ants go group by group over the feature graph.
  double q0 = 0;
  double evaporation = 0;  ///< The fraction of the pheromone lost in each iteration.
};

/// What a selector chose.
struct Selection {
  std::vector<int> features;   ///< The chosen features, best first.
  std::vector<int> ranking;    ///< Every feature, best first. It begins with `features`.
  std::vector<double> scores;  ///< The method's own figure for each feature, by index. May be +∞, never NaN.
  std::string scoreName;       ///< What `scores` are: "pheromone".
  std::vector<Diagnostic> notes;  ///< To be shown with the result.
};

}  // namespace formicarium
