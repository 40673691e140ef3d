#pragma once

#include <vector>

#include "base/matrix.hpp"

namespace formicarium {

/// Rows as every selector and classifier sees them: filled, softmax-scaled into [0, 1], and all numeric.
struct Samples {
  Matrix<float> x;     ///< Features × rows: `x[f]` is one feature's values, contiguous.
  std::vector<int> y;  ///< Each row's class, below `classes`. Empty when the table has no class column.
  int classes = 0;     ///< As in the whole table: a class may have no row here.

  int featureCount() const { return x.rows; }
  int rowCount() const { return x.columns; }
};

}  // namespace formicarium
