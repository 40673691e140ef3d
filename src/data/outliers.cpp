#include "data/outliers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "base/matrix.hpp"
#include "base/simd.hpp"

namespace formicarium {
namespace {

constexpr double minGapRatio = 1000;
constexpr int minValueCount = 8;

/// A linear-time necessary condition. Inliers differ by at most 2 / minGapRatio of the range, and a third of
/// the values are in at most two thirds of the adjacent pairs, so some adjacent pairs must be that close.
bool mayContainOutliers(std::span<const double> values) {
  const int count = getSize(values);
  DoubleBatch minima(values.back());
  DoubleBatch maxima = minima;
  for (int index = 0; index + 1 < count; index += 2) {
    const DoubleBatch batch = DoubleBatch::load_unaligned(&values[index]);
    minima = xsimd::select(batch < minima, batch, minima);
    maxima = xsimd::select(batch > maxima, batch, maxima);
  }
  const double tolerance =
      (xsimd::reduce_max(maxima) / minGapRatio - xsimd::reduce_min(minima) / minGapRatio) * 2;
  int closeCount = 0;
  for (int index = 1; index < count; ++index)
    closeCount += static_cast<int>(std::abs(values[index] - values[index - 1]) <= tolerance);
  return tolerance > 0 && closeCount >= count / 3 - 1;
}

/// Returns the largest inlier among the positive `distances` from the median of `valueCount` values.
double findMaxInlierDistance(std::vector<double> distances, int valueCount) {
  constexpr double unbounded = std::numeric_limits<double>::infinity();
  const auto [nearest, farthest] = std::ranges::minmax(distances);
  if (farthest <= minGapRatio * nearest) return unbounded;

  const int count = getSize(distances);
  const int firstIndex = std::max(count - valueCount / 3 - 1, 0);
  std::ranges::nth_element(distances, distances.begin() + firstIndex);
  std::sort(distances.begin() + firstIndex, distances.end());
  const int maxDistinctCount = std::max(2, valueCount / 100);
  double maxInlier = unbounded;
  int distinctCount = 0;
  for (int index = count - 1; index > firstIndex; --index) {
    if (distances[index] == distances[index - 1]) continue;
    if (++distinctCount > maxDistinctCount) break;
    // In a sparse column, a few tiny non-zero values do not define the scale.
    const bool hasEnoughInliers = index > std::min(count - index, valueCount / 10);
    if (hasEnoughInliers && distances[index] > minGapRatio * distances[index - 1])
      maxInlier = distances[index - 1];
  }
  return maxInlier;
}

}  // namespace

int removeExtremeOutliers(std::span<double> values) {
  const int count = getSize(values);
  if (count < minValueCount || !mayContainOutliers(values)) return count;

  std::vector<double> distances(values.begin(), values.end());
  std::ranges::nth_element(distances, distances.begin() + count / 2);
  const double median = distances[count / 2];
  for (double& value : distances) value = std::abs(value - median);
  std::erase(distances, 0.0);

  const double maxDistance = findMaxInlierDistance(std::move(distances), count);
  const auto isOutlier = [&](double value) { return std::abs(value - median) > maxDistance; };
  return count - getSize(std::ranges::remove_if(values, isOutlier));
}

}  // namespace formicarium
