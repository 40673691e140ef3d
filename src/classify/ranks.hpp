#pragma once

#include <cstdint>
#include <vector>

#include "base/matrix.hpp"

namespace formicarium {

/// Feature values as ranks, which is all that tree induction needs.
struct RankedFeatures {
  /// `x` is features × rows.
  explicit RankedFeatures(const Matrix<float>& x);

  std::vector<std::vector<float>> values;  ///< Each feature's distinct values, ascending.
  Matrix<std::uint32_t> ranks;             ///< Features × rows: indices into `values`.
};

}  // namespace formicarium
