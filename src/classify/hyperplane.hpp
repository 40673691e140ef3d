#pragma once

#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace formicarium {

struct Hyperplane {
  std::vector<float> weights;
  double bias = 0;

  /// w·x + b.
  double computeDecisionValue(std::span<const float> point) const;
};

struct SvmSettings {
  double cost = 1;          ///< C.
  double tolerance = 1e-3;  ///< By how much a row may break the conditions for the optimum.
};

/// The plane that minimises |w|²/2 + C Σ_i max(0, 1 − y_i (w·x_i + b)) over two sets of rows of `points`,
/// neither of them empty.
///
/// SMO moves two multipliers at a time, to keep Σ α_i y_i = 0. We move one, by dual coordinate descent with
/// shrinking (Hsieh, Chang, Lin, Keerthi and Sundararajan, ICML 2008), and enforce the constraint by the
/// method of multipliers, whose multiplier is the bias. So a step costs one row, and the optimum is the same.
Hyperplane fitLinearSvm(const Matrix<float>& points, std::span<const int> negatives,
                        std::span<const int> positives, const SvmSettings& settings);

}  // namespace formicarium
