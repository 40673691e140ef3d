#include "cluster/kernels/hard_partition.hpp"

#include <algorithm>
#include <optional>

#include "cluster/kernels/precise_means.hpp"

namespace formicarium {

HardPartition::HardPartition(const PointSpace& space, int k, std::span<const int> labels)
    : precisePoints_(space.isPrecise() ? &space.precisePoints : nullptr),
      labels_(labels.begin(), labels.end()),
      sizes_(k),
      sums_(Matrix<double>::makeFilled(k, space.axisCount())),
      squares_(space.sumOfSquares) {
  for (const int label : labels) ++sizes_[label];
  for (int row = 0; row < space.points.rows; ++row) {
    const float* point = space.points[row].data();
    const std::span<double> sum = sums_[labels[row]];
    for (int j = 0; j < getSize(sum); ++j) sum[j] += point[j];
  }
}

std::vector<int> HardPartition::findEmptyClusters() const {
  std::vector<int> clusters = makeIndexRange(getSize(sizes_));
  std::erase_if(clusters, [&](int cluster) { return sizes_[cluster] > 0; });
  return clusters;
}

void HardPartition::moveRow(const PointSpace& space, int row, int cluster) {
  if (cluster == labels_[row]) return;
  if (!precisePoints_) {
    const float* point = space.points[row].data();
    double* __restrict from = sums_[labels_[row]].data();
    double* __restrict to = sums_[cluster].data();
    for (int j = 0; j < sums_.columns; ++j) {
      from[j] -= point[j];
      to[j] += point[j];
    }
  }
  --sizes_[labels_[row]];
  ++sizes_[cluster];
  labels_[row] = static_cast<std::uint16_t>(cluster);
}

Matrix<double> HardPartition::computeMeans() const {
  Matrix<double> means = sums_;
  if (precisePoints_) {
    std::vector<std::optional<MeanAccumulator>> accumulators(means.rows);
    for (int row = 0; row < getSize(labels_); ++row) {
      std::optional<MeanAccumulator>& accumulator = accumulators[labels_[row]];
      if (!accumulator) accumulator.emplace((*precisePoints_)[row]);
      accumulator->addPoint((*precisePoints_)[row], 1);
    }
    for (int l = 0; l < means.rows; ++l) {
      if (accumulators[l]) accumulators[l]->writeMean(means[l]);
    }
    return means;
  }
  for (int l = 0; l < means.rows; ++l) {
    for (double& sum : means[l]) sum = sizes_[l] > 0 ? sum / sizes_[l] : 0;
  }
  return means;
}

double HardPartition::computeCost(const Matrix<double>& centres) const {
  if (precisePoints_) {
    double sum = 0;
    for (int row = 0; row < getSize(labels_); ++row)
      sum += computeSquaredDistance((*precisePoints_)[row], centres[labels_[row]]);
    return sum;
  }
  // Σ |x - z|² = Σ |x|² - 2 z · Σ x + n |z|². The points are centred floats, so doubles have digits to spare.
  double cost = squares_;
  for (int l = 0; l < centres.rows; ++l) {
    for (int j = 0; j < centres.columns; ++j)
      cost += centres[l][j] * (sizes_[l] * centres[l][j] - 2 * sums_[l][j]);
  }
  return std::max(cost, 0.0);
}

Matrix<double> HardPartition::computeMemberships(std::span<const int> rows) const {
  auto memberships = Matrix<double>::makeFilled(getSize(rows), getSize(sizes_));
  for (int i = 0; i < getSize(rows); ++i) memberships[i][labels_[rows[i]]] = 1;
  return memberships;
}

}  // namespace formicarium
