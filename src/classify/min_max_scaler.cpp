#include "classify/min_max_scaler.hpp"

#include <algorithm>
#include <limits>

#include "classify/simd_operations.hpp"

namespace formicarium {

MinMax computeMinMax(std::span<const float> values) {
  constexpr int lanes = FloatBatch::size;
  FloatBatch lows(std::numeric_limits<float>::max());
  FloatBatch highs = -lows;
  const auto widen = [&](FloatBatch these) {
    lows = xsimd::min(lows, these);
    highs = xsimd::max(highs, these);
  };
  int next = 0;
  for (; next + lanes <= getSize(values); next += lanes) widen(loadBatch(&values[next]));
  for (; next < getSize(values); ++next) widen(FloatBatch(values[next]));
  return {xsimd::reduce_min(lows), xsimd::reduce_max(highs)};
}

Matrix<float> transposeToPoints(const Matrix<float>& x) {
  auto points = Matrix<float>::makeFilled(x.columns, (x.rows + 3) / 4 * 4);
  constexpr int block = 16;  // Features moved together, so that each cache line is written once.
  for (int first = 0; first < x.rows; first += block) {
    const int last = std::min(first + block, x.rows);
    for (int row = 0; row < x.columns; ++row) {
      const std::span<float> point = points[row];
      for (int f = first; f < last; ++f) point[f] = x[f][row];
    }
  }
  return points;
}

MinMaxScaler::MinMaxScaler(const Matrix<float>& x, std::span<const float> range)
    : low_(x.rows), factor_(x.rows) {
  for (int f = 0; f < x.rows; ++f) {
    const auto [low, high] = computeMinMax(x[f]);
    if (high - low < std::numeric_limits<float>::min()) continue;
    low_[f] = low;
    factor_[f] = (range.empty() ? 1 : range[f]) / (high - low);
  }
}

Matrix<float> MinMaxScaler::transform(const Matrix<float>& x) const {
  Matrix<float> points = transposeToPoints(x);
  const int features = getSize(low_);
  for (int row = 0; row < points.rows; ++row) {
    const std::span<float> point = points[row];
    for (int f = 0; f < features; ++f) point[f] = (point[f] - low_[f]) * factor_[f];
  }
  return points;
}

}  // namespace formicarium
