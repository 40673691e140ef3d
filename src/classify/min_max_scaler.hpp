#pragma once

#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace formicarium {

struct MinMax {
  float low = 0;
  float high = 0;
};

/// The least and the greatest of `values`. If there are none, `low` is above `high`.
MinMax computeMinMax(std::span<const float> values);

/// The rows of `x` (features × rows) as points: rows × features, padded with zeros to a multiple of four
/// columns for the SIMD kernels.
Matrix<float> transposeToPoints(const Matrix<float>& x);

/// Maps each feature's range in the training rows onto [0, 1]. A constant feature becomes 0.
class MinMaxScaler {
 public:
  /// `x` is features × rows. With `range`, feature f spans [0, stretch[f]] instead.
  explicit MinMaxScaler(const Matrix<float>& x, std::span<const float> range = {});

  /// As `transposeToPoints`, on the ranges. Rows other than the training rows may fall outside them.
  Matrix<float> transform(const Matrix<float>& x) const;

 private:
  std::vector<float> low_;
  std::vector<float> factor_;
};

}  // namespace formicarium
