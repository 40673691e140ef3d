#pragma once

#include <span>

#include "base/random.hpp"
#include "cluster/kernels/mixture_simd.hpp"
#include "cluster/model/mixture_fit.hpp"

// Expectation-maximisation for mixtures, whose parameters are laid out as in mixture_fit.hpp.

namespace formicarium {

/// A mixture and its E-step.
struct MixtureState {
  FittedMixture mixture;
  ExpectedCounts counts;

  /// The negative log-likelihood, plus the prior's penalty.
  double getCost() const { return counts.cost + mixture.penalty; }
};

/// Returns the `costs` of `computeExpectedCounts` for which a distance is −ln(weight × density).
Matrix<double> makeLikelihoodCosts(const MixedSpace& space, const Matrix<double>& parameters);

/// The E-step on `rows`.
ExpectedCounts runEStep(const MixedSpace& space, std::span<const int> rows, const Matrix<double>& parameters,
                        AssignmentRule rule = AssignmentRule::soft);

/// The M-step for `sums`, and then the E-step on `rows`.
MixtureState runEmStep(const MixedSpace& space, std::span<const int> rows, const Matrix<double>& sums,
                       MixturePrior prior);

/// Returns the one component that fits the whole table.
std::vector<double> makeTableComponent(const MixedSpace& space);

/// Moves `component` by `fraction` of the way to `row`.
void moveTowardRow(const MixedSpace& space, int row, double fraction, std::span<double> component);

/// Returns the squared distance between two rows in the embedding, over the variables that both have.
double computeRowDistance(const MixedSpace& space, int first, int second);

/// Returns the squared Euclidean distances between the components of two mixtures, ignoring their weights.
Matrix<double> computeComponentDistances(const Matrix<double>& first, const Matrix<double>& second);

/// Returns the sums of the partition of `rows` that k-means++ and `passCount` passes of k-means in the
/// embedding give.
Matrix<double> partitionByKMeans(const MixedSpace& space, std::span<const int> rows, int k, int passCount,
                                 Random& random);

}  // namespace formicarium
