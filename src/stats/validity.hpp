#pragma once

#include <optional>
#include <span>

#include "base/matrix.hpp"

// How good a clustering is, judged without classes.

namespace formicarium {

/// Rousseeuw's mean silhouette. `totals` is rows × clusters: the sum of a row's distances to a cluster's
/// rows. A row alone in its cluster counts as 0. Absent unless two clusters have rows and one has several.
std::optional<double> computeMeanSilhouette(const Matrix<double>& totals, std::span<const int> labels);

/// Bezdek's partition coefficient: the mean over rows of Σ w².
double computePartitionCoefficient(const Matrix<double>& memberships);

/// Xie and Beni's index, with the clustering's own exponent: the objective for each row, over the least of
/// the `gaps` between two centres. Absent if there is one centre, or two coincide.
std::optional<double> computeXieBeni(double objective, int rows, const Matrix<double>& gaps);

}  // namespace formicarium
