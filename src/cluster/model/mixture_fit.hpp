#pragma once

#include "cluster/kernels/mixed_space.hpp"

// The M-step of the mixture methods.
//
// A mixture's parameters are clusters × slots. Slot 0 is the cluster's weight, a level's slot is its
// probability, and the first two slots of a continuous variable are its mean and variance.

namespace formicarium {

/// Pseudo-rows, distributed like the whole table, that every cluster gets in addition to its own rows.
struct MixturePrior {
  double pseudoRowCount = 1;  ///< 0 gives maximum likelihood.
  /// Empirical Bayes: a variable gets more pseudo-rows the closer its differences between clusters are to
  /// chance, so that noise columns have little influence.
  bool isAdaptive = false;
};

struct FittedMixture {
  Matrix<double> parameters;
  /// The prior's part of the cost. That of an adaptive prior includes a charge for each free parameter.
  double penalty = 0;
};

/// Returns the posterior mode for `sums`, which are those of `ExpectedCounts`.
FittedMixture fitMixture(const MixedSpace& space, const Matrix<double>& sums, MixturePrior prior);

}  // namespace formicarium
