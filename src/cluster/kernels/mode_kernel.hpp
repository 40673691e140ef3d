#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "cluster/kernels/category_weights.hpp"
#include "cluster/kernels/fixed_power.hpp"

namespace formicarium {

/// d^(-1 / (α - 1)) for each distance d from 0 (infinity) to `maxCount`; or nothing, if α is so near 1 that
/// those would underflow.
std::vector<double> makeClosenessTable(double alpha, int maxCount);

/// Clusters × patterns, padded.
using PatternDistances = Matrix<std::uint16_t>;
PatternDistances computePatternDistances(const CategorySpace& space, const Modes& modes);

/// The memberships that some modes give, as category weights, and F(W, Z) with those modes.
struct Assignment {
  CategoryWeights weights;
  double cost = 0;
  std::vector<std::uint16_t> labels;  ///< Of each pattern, for a hard clustering.
};

/// Each pattern goes to the first of its nearest modes.
Assignment assignToNearest(const CategorySpace& space, const Modes& modes);

/// The membership update of the modes family. Distances are small integers, so their powers come from a
/// table, and W is never stored: each row's weights go straight into `CategoryWeights`.
class ModeKernel {
 public:
  ModeKernel(std::shared_ptr<const CategorySpace> space, int k, double alpha);

  const CategorySpace& getSpace() const { return *space_; }

  Assignment assign(const Modes& modes) const;
  Assignment assign(const PatternDistances& distances) const;

  /// Draws every row's memberships, in order.
  CategoryWeights drawAll(Random random) const;

  /// Draws the memberships of `rows` afresh, in order. `categoryWeights` is of those that the modes at
  /// `distances` give.
  void redrawRows(std::span<const int> rows, Random random, const PatternDistances& distances,
                  CategoryWeights& categoryWeights) const;

 private:
  /// Sets row i of `weights` to the w^α of `patterns[i]`, times `sampleWeight[i]`, and returns their part of
  /// F.
  double computeWeights(const PatternDistances& distances, std::span<const int> patterns,
                        std::span<const double> sampleWeight, Matrix<double>& weights) const;
  double computeWeightsByRatios(const PatternDistances& distances, int pattern, double sampleWeight,
                                double* weights) const;
  /// Rows × clusters of w^α, for memberships drawn as `drawMemberships` draws them.
  void drawWeights(Random& random, std::span<double> weights) const;

  std::shared_ptr<const CategorySpace> space_;
  int k_;
  double alpha_;
  FixedPower minusAlphaPower_;
  std::vector<double> closeness_;
  std::vector<double> closenessToAlpha_;
};

}  // namespace formicarium
