#pragma once

#include <vector>

#include "select/ants/relevance.hpp"
#include "select/model/problem.hpp"

namespace formicarium {

/// How much of its relevance a feature would lose by being a perfect copy of one already picked.
inline constexpr double redundancyDiscount = 0.8;

/// GCACO+'s η, where `redundancy` is the largest r² with a feature already picked.
inline double applyRedundancyDiscount(double relevance, double redundancy) {
  return relevance * (1 - redundancyDiscount * redundancy);
}

/// The features that GCACO+'s ants choose among, in the order in which the heuristic alone would take them.
struct CandidateList {
  std::vector<int> features;
  std::vector<double> heuristicValues;  ///< Each one's η when it was listed.
  int credible = 0;                     ///< How many, all at the front, are credible.
  int size = 0;  ///< How many to keep: the credible ones, but at least one and at most the bound.
};

/// Takes the feature with the highest η, credible ones first, until it has three times as many as are to
/// be kept. It leaves out constants, and the near-copies of those taken.
CandidateList makeCandidateList(const SelectionProblem& problem, const RelevanceScores& relevanceScores,
                                int bound);

}  // namespace formicarium
