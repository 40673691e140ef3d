#include "cluster/kernels/memberships.hpp"

#include <algorithm>
#include <cmath>

namespace formicarium {

double computeMembershipTerms(std::span<double> distances, double alpha) {
  const double minValue = std::ranges::min(distances);
  double sum = 0;
  for (double& distance : distances) {
    if (distance == minValue) {
      distance = alpha == 1 && sum > 0 ? 0 : 1;
    } else {
      distance = alpha == 1   ? 0
                 : alpha == 2 ? minValue / distance
                              : std::pow(minValue / distance, 1 / (alpha - 1));
    }
    sum += distance;
  }
  return sum;
}

Matrix<double> computeMemberships(Matrix<double> distances, double alpha) {
  for (int row = 0; row < distances.rows; ++row) {
    const double sum = computeMembershipTerms(distances[row], alpha);
    for (double& term : distances[row]) term /= sum;
  }
  return distances;
}

Matrix<double> drawMemberships(Random random, int allRows, int k, std::span<const int> rows) {
  auto all = Matrix<double>::makeFilled(allRows, k);
  for (int row = 0; row < allRows; ++row) drawMemberships(random, all[row]);
  auto chosen = Matrix<double>::makeFilled(getSize(rows), k);
  for (int i = 0; i < chosen.rows; ++i) std::ranges::copy(all[rows[i]], chosen[i].begin());
  return chosen;
}

}  // namespace formicarium
