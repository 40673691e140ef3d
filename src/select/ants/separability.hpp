#pragma once

#include <span>
#include <vector>

#include "select/ants/cholesky.hpp"
#include "select/model/problem.hpp"

namespace formicarium {

/// Scores subsets by trace(S_W⁻¹ S_B), with S_W = Σ_c π_c Σ_c and S_B = Σ_c (μ_c − μ)(μ_c − μ)ᵀ.
/// A ridge of 10⁻⁶ × the mean diagonal of S_W keeps it finite for copies and for more features than rows.
class Separability {
 public:
  /// `problem` must outlive this.
  explicit Separability(const SelectionProblem& problem);

  double operator()(std::span<const int> subset);

 private:
  void assignSlots(std::span<const int> subset);
  double computeWithinCovariance(int a, int b) const;
  double computeRidge(std::span<const int> subset) const;

  const SelectionProblem* problem_;
  /// Features × directions: S_B is the sum of each direction's outer product with itself.
  Matrix<double> directions_;
  CholeskyTrace system_;

  // Ants keep returning to a few features, so those seen lately have a slot, and their entries of S_W are
  // kept.
  std::vector<int> slotByFeature_;  ///< By feature, or -1.
  int slotsUsed_ = 0;
  Matrix<double> known_;    ///< Slots × slots; NaN until needed.
  std::vector<int> slots_;  ///< Of the subset in hand.
};

}  // namespace formicarium
