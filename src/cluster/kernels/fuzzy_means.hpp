#pragma once

#include <vector>

#include "cluster/kernels/encoded_data.hpp"
#include "cluster/kernels/fixed_power.hpp"

namespace formicarium {

/// What one pass of the membership update finds, and all that the update of the centres needs.
struct FuzzyPass {
  double cost = 0;
  double largestChange = 0;    ///< In any membership.
  Matrix<double> means;        ///< Clusters × axes: Σ w^α x / Σ w^α, where that total is positive.
  std::vector<double> totals;  ///< Σ w^α.
};

/// The membership update of fuzzy c-means. It works a block of rows at a time, and weighs them into the next
/// centres while they are still in the cache.
class FuzzyMeansKernel {
 public:
  explicit FuzzyMeansKernel(double alpha)
      : alpha_(alpha), closenessPower_(-1 / (alpha - 1)), minusAlphaPower_(-alpha) {}

  /// `memberships` holds those of the pass before, in the kernel's own layout, and gets the new ones.
  FuzzyPass assign(const PointSpace& space, const Matrix<double>& means,
                   std::vector<float>& memberships) const;

 private:
  struct Block;
  FuzzyPass assignPrecisely(const Matrix<double>& points, const Matrix<double>& means,
                            std::vector<float>& memberships) const;
  void computeSquareWeights(const Matrix<float>& distances, Block& block) const;
  void computePowerWeights(const Matrix<float>& distances, Block& block) const;

  double alpha_;
  FixedPower closenessPower_;
  FixedPower minusAlphaPower_;
};

}  // namespace formicarium
