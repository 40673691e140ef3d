#pragma once

#include <numeric>
#include <vector>

namespace formicarium {

/// 0, 1, ... count - 1.
inline std::vector<int> makeIndexRange(int count) {
  std::vector<int> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

}  // namespace formicarium
