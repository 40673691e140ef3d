#include "stats/validity.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace formicarium {

std::optional<double> computeMeanSilhouette(const Matrix<double>& totals, std::span<const int> labels) {
  std::vector<int> sizes(totals.columns);
  for (const int label : labels) ++sizes[label];
  const int largest = std::ranges::max(sizes);
  if (largest == totals.rows || largest < 2) return std::nullopt;
  double sum = 0;
  for (int row = 0; row < totals.rows; ++row) {
    const int rowCluster = labels[row];
    if (sizes[rowCluster] == 1) continue;
    const double within = totals[row][rowCluster] / (sizes[rowCluster] - 1);
    double nearest = INFINITY;
    for (int l = 0; l < totals.columns; ++l) {
      if (l != rowCluster && sizes[l] > 0) nearest = std::min(nearest, totals[row][l] / sizes[l]);
    }
    if (nearest != within) sum += (nearest - within) / std::max(nearest, within);
  }
  return sum / totals.rows;
}

double computePartitionCoefficient(const Matrix<double>& memberships) {
  double sum = 0;
  for (const double membership : memberships.values) sum += membership * membership;
  return sum / memberships.rows;
}

std::optional<double> computeXieBeni(double objective, int rows, const Matrix<double>& gaps) {
  double minSeparation = INFINITY;
  for (int l = 0; l < gaps.rows; ++l) {
    for (int h = 0; h < l; ++h) minSeparation = std::min(minSeparation, gaps[l][h]);
  }
  if (gaps.rows < 2 || minSeparation == 0) return std::nullopt;
  return objective / (rows * minSeparation);
}

}  // namespace formicarium
