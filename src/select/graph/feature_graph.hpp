#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "select/graph/correlations.hpp"

namespace formicarium {

/// The published θ and ω.
inline constexpr double defaultThreshold = 0.6;
inline constexpr int defaultFeaturesPerGroup = 4;

/// The communities after one level of Louvain's method.
struct LouvainLevel {
  std::vector<int> communityByNode;  ///< By node, numbered from 0 in order of first member.
  int communities = 0;               ///< A node without an edge counts as one.
  double modularity = 0;
};

/// Steps 1 and 2 of GCACO (Moradi and Rostami 2015): features are nodes, an edge's weight is their scaled
/// |r|, edges lighter than θ are dropped, and Louvain's method groups the rest.
///
/// Our decisions:
/// - |r| is scaled by its deviation, where the paper says variance.
/// - The isolated features form one extra group. Beyond 2,000 features that includes any community with
///   under a thousandth of them: sparse columns form such specks by the hundred, and every ant would have to
///   pick from each.
/// - The groups depend on no seed, so that runs can share them.
struct FeatureGraph {
  std::shared_ptr<const Correlations> correlations;
  double threshold = 0;          ///< θ.
  double thresholdStrength = 0;  ///< The |r| that θ amounts to.
  std::int64_t edges = 0;        ///< Those kept, out of `correlations->pairs()`.

  /// Each in ascending order; by first member, and the lone group last.
  std::vector<std::vector<int>> groups;
  std::vector<int> groupByFeature;  ///< By feature.
  int loneGroup = -1;               ///< The group of the isolated features, or -1.
  double modularity = 0;
  std::vector<LouvainLevel> levels;  ///< Finest first. Empty when no edge is kept.
};

FeatureGraph buildFeatureGraph(std::shared_ptr<const Correlations> correlations, double threshold,
                               const Progress& progress = {});

}  // namespace formicarium
