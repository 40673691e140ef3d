#pragma once

#include <span>

#include "cluster/kernels/mixed_space.hpp"

// The inner loops of the mixture methods: the E-step, fused with the sums that the next M-step needs.

namespace formicarium {

/// The sufficient statistics of some rows under their memberships.
struct ExpectedCounts {
  /// Clusters × slots. Slot 0 is Σ w. A level's slot is Σ w over the rows that have it. A continuous
  /// variable's slots are Σ w, Σ w x and Σ w x² over the rows where it is observed.
  Matrix<double> sums;
  double cost = 0;  ///< Σ −ln Σ_l exp(−d_l) over the rows, which is the negative log-likelihood.
};

enum class AssignmentRule { soft, hard };

/// Assigns `rows` by their distances d_l, softly in proportion to exp(−d_l) or wholly to the nearest cluster.
/// `costs` is clusters × slots. A distance is the sum of slot 0, the slot of each of the row's levels, and
/// a (x − m)² + c for each continuous value x, whose variable's slots hold m, a and c.
ExpectedCounts computeExpectedCounts(const MixedSpace& space, std::span<const int> rows,
                                     const Matrix<double>& costs, AssignmentRule rule);

}  // namespace formicarium
