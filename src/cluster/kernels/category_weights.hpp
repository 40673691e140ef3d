#pragma once

#include <span>
#include <vector>

#include "cluster/kernels/encoded_data.hpp"

namespace formicarium {

/// The modes that a membership matrix W gives, and F(W, Z) with them.
struct FittedModes {
  Modes modes;
  double cost = 0;
};

/// For each cluster and category, the sum of w^α over the rows that have the category. It is all that the
/// mode update and the cost need to know about W, and its size does not depend on the number of rows.
class CategoryWeights {
 public:
  CategoryWeights() = default;
  /// `weights` is from `makeZeroWeights`, with each pattern's repeats counted in.
  CategoryWeights(const CategorySpace& space, int k, const Matrix<double>& weights);
  /// For a hard clustering, given each pattern's cluster.
  CategoryWeights(const CategorySpace& space, int k, std::span<const std::uint16_t> labels);
  /// The same, given each row's.
  CategoryWeights(const CategorySpace& space, int k, std::span<const int> labels);
  /// From rows × clusters memberships.
  CategoryWeights(const CategorySpace& space, const Matrix<double>& memberships, double alpha);

  /// Patterns × clusters, padded for SIMD.
  static Matrix<double> makeZeroWeights(const CategorySpace& space, int k) {
    return Matrix<double>::makeFilled(space.patternCount(), k + k % 2);
  }

  double getWeight(int cluster, int slot) const { return sums_[slot][cluster]; }
  double getTotal(int cluster) const { return totals_[cluster]; }

  /// Adds row i of `changes`, which is padded like `makeZeroWeights`, to the weights of `patterns[i]`.
  void add(const CategorySpace& space, std::span<const int> patterns, const Matrix<double>& changes);

  /// The mode update: each attribute's highest-weight category, or the first seen of those that tie.
  FittedModes fitModes(const CategorySpace& space) const;

  std::size_t byteCount() const { return sums_.byteCount(); }

 private:
  void deriveMostFrequentSlots(const CategorySpace& space);

  int k_ = 0;
  Matrix<double> sums_;  ///< Slots × clusters.
  std::vector<double> totals_;
};

}  // namespace formicarium
