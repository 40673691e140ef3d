#include "cluster/kernels/nearest_means.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "cluster/kernels/point_simd.hpp"
#include "cluster/kernels/precise_means.hpp"

namespace formicarium {
namespace {

/// Widens every bound by far more than floats round by.
constexpr float boundTolerance = 1.0001F;

/// Gives `rows` their `labels`, creating `partition` if it is empty. Returns the number of rows that moved.
int applyLabels(const PointSpace& space, int k, std::span<const int> rows, std::span<const int> labels,
                HardPartition& partition) {
  if (partition.empty()) {
    partition = HardPartition(space, k, labels);
    return space.rowCount();
  }
  int moved = 0;
  for (int i = 0; i < getSize(rows); ++i) {
    if (labels[i] == partition.getLabel(rows[i])) continue;
    partition.moveRow(space, rows[i], labels[i]);
    ++moved;
  }
  return moved;
}

}  // namespace

std::vector<int> findNearestMeans(const PointSpace& space, const Matrix<double>& means) {
  std::vector<int> labels(space.rowCount());
  if (space.isPrecise()) {
    for (int row = 0; row < space.rowCount(); ++row) {
      double minDistance = INFINITY;
      for (int l = 0; l < means.rows; ++l) {
        const double distance = computeSquaredDistance(space.precisePoints[row], means[l]);
        if (distance < minDistance) labels[row] = l;
        minDistance = std::min(minDistance, distance);
      }
    }
    return labels;
  }
  forEachDistanceBlock(space.points, makeIndexRange(space.rowCount()), toPoints(means),
                       [&](int first, std::span<const int> block, const Matrix<float>& distances) {
                         std::copy_n(findNearest(distances).begin(), block.size(), &labels[first]);
                       });
  return labels;
}

std::vector<int> NearestMeans::findUncertainRows(const Matrix<float>& centres,
                                                 const HardPartition& partition) {
  std::vector<float> drift(centres.rows);
  for (int l = 0; l < centres.rows; ++l) {
    for (int j = 0; j < centres.columns; ++j)
      drift[l] += (centres[l][j] - centres_[l][j]) * (centres[l][j] - centres_[l][j]);
    drift[l] = std::sqrt(drift[l]) * boundTolerance;
  }
  const int all = getSize(upper_);
  std::vector<float> nearestOther(all, INFINITY);
  for (int l = 0; l < centres.rows; ++l) {
    float* __restrict lower = lower_[l].data();
    float* __restrict minValue = nearestOther.data();
    const float moved = drift[l];
    for (int row = 0; row < all; ++row) minValue[row] = std::min(minValue[row], lower[row] -= moved);
  }
  std::vector<int> rows(all);
  int count = 0;
  for (int row = 0; row < all; ++row) {
    rows[count] = row;
    count += (upper_[row] += drift[partition.getLabel(row)]) >= nearestOther[row];
  }
  rows.resize(count);
  return rows;
}

int NearestMeans::assign(const PointSpace& space, const Matrix<double>& means, HardPartition& partition) {
  if (space.isPrecise())
    return applyLabels(space, means.rows, makeIndexRange(space.rowCount()), findNearestMeans(space, means),
                       partition);
  Matrix<float> centres = toPoints(means);
  const std::vector<int> rows =
      upper_.empty() ? makeIndexRange(space.rowCount()) : findUncertainRows(centres, partition);
  if (upper_.empty()) lower_ = Matrix<float>::makeFilled(centres.rows, space.rowCount());
  upper_.resize(space.rowCount());
  std::vector<int> labels(rows.size());
  forEachDistanceBlock(
      space.points, rows, centres, [&](int first, std::span<const int> block, Matrix<float>& distances) {
        const std::array nearest = findNearest(distances);
        applySquareRoots(distances);
        for (int l = 0; l < distances.rows; ++l) {
          float* __restrict lower = lower_[l].data();
          const float* found = distances[l].data();
          for (int i = 0; i < getSize(block); ++i) lower[block[i]] = found[i];
        }
        for (int i = 0; i < getSize(block); ++i) {
          labels[first + i] = nearest[i];
          upper_[block[i]] = std::exchange(lower_[nearest[i]][block[i]], INFINITY) * boundTolerance;
        }
      });
  centres_ = std::move(centres);
  return applyLabels(space, means.rows, rows, labels, partition);
}

}  // namespace formicarium
