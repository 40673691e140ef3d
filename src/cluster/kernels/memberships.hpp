#pragma once

#include <span>

#include "base/matrix.hpp"
#include "base/random.hpp"

// The membership update, as it is written down. The kernels have tuned forms of it for their inner loops.

namespace formicarium {

/// Replaces one row's distances by (least distance / distance)^(1 / (α - 1)), and returns the sum. These
/// ratios are at most 1, so α near 1 cannot overflow. Centres at distance 0 get 1 and the others 0; with α =
/// 1, the first of the nearest does.
double computeMembershipTerms(std::span<double> distances, double alpha);

/// Rows × clusters: each term over its row's sum.
Matrix<double> computeMemberships(Matrix<double> distances, double alpha);

/// Uniform numbers divided by their sum.
inline void drawMemberships(Random& random, std::span<double> memberships) {
  double sum = 0;
  for (double& membership : memberships) sum += membership = 1 - random.nextUniform();
  for (double& membership : memberships) membership /= sum;
}

/// `rows` of the matrix that drawing `allRows` rows in turn gives.
Matrix<double> drawMemberships(Random random, int allRows, int k, std::span<const int> rows);

}  // namespace formicarium
