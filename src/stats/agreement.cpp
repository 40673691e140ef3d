#include "stats/agreement.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace formicarium {
namespace {

/// Σ term(count) over the cells, the row totals, the column totals and the grand total.
struct MarginSums {
  double cells = 0;
  double classes = 0;
  double clusters = 0;
  double all = 0;
};

MarginSums sumOverMargins(const Matrix<int>& counts, double (*term)(double)) {
  MarginSums sums;
  std::vector<double> clusterSizes(counts.columns);
  double rows = 0;
  for (int c = 0; c < counts.rows; ++c) {
    double classSize = 0;
    for (int l = 0; l < counts.columns; ++l) {
      sums.cells += term(counts[c][l]);
      classSize += counts[c][l];
      clusterSizes[l] += counts[c][l];
    }
    sums.classes += term(classSize);
    rows += classSize;
  }
  for (const double size : clusterSizes) sums.clusters += term(size);
  sums.all = term(rows);
  return sums;
}

}  // namespace

Matrix<int> computeContingencyTable(std::span<const int> classes, int classCount, std::span<const int> labels,
                                    int k) {
  auto counts = Matrix<int>::makeFilled(classCount, k);
  for (int row = 0; row < getSize(labels); ++row) {
    if (classes[row] >= 0) ++counts[classes[row]][labels[row]];
  }
  return counts;
}

double computeAdjustedRandIndex(const Matrix<int>& counts) {
  const MarginSums pairs = sumOverMargins(counts, [](double n) { return n * (n - 1) / 2; });
  if (pairs.cells == pairs.classes && pairs.cells == pairs.clusters) return 1;
  const double expected = pairs.classes * pairs.clusters / pairs.all;
  return (pairs.cells - expected) / ((pairs.classes + pairs.clusters) / 2 - expected);
}

double computeNormalisedMutualInformation(const Matrix<int>& counts) {
  const MarginSums sums = sumOverMargins(counts, [](double n) { return n > 0 ? n * std::log(n) : 0; });
  // Both of these are the number of rows times what they stand for.
  const double meanEntropy = sums.all - (sums.classes + sums.clusters) / 2;
  const double information = sums.all + sums.cells - sums.classes - sums.clusters;
  return meanEntropy > 0 ? std::clamp(information / meanEntropy, 0.0, 1.0) : 1;
}

std::vector<std::optional<double>> computeBestJaccardIndices(const Matrix<int>& counts) {
  std::vector<int> clusterSizes(counts.columns);
  for (int i = 0; i < getSize(counts.values); ++i) clusterSizes[i % counts.columns] += counts.values[i];
  std::vector<std::optional<double>> indices(counts.rows);
  for (int c = 0; c < counts.rows; ++c) {
    const int classSize = std::accumulate(counts[c].begin(), counts[c].end(), 0);
    for (int l = 0; l < counts.columns && classSize > 0; ++l) {
      const double shared = counts[c][l];
      indices[c] = std::max(indices[c].value_or(0), shared / (classSize + clusterSizes[l] - shared));
    }
  }
  return indices;
}

int countMisclassifiedRows(const Matrix<int>& counts) {
  int wrong = 0;
  for (int l = 0; l < counts.columns; ++l) {
    int majority = 0;
    for (int c = 0; c < counts.rows; ++c) {
      wrong += counts[c][l];
      majority = std::max(majority, counts[c][l]);
    }
    wrong -= majority;
  }
  return wrong;
}

}  // namespace formicarium
