#pragma once

#include <limits>
#include <span>
#include <vector>

namespace formicarium {

/// Returns the indices of the `maxCount` smallest `keys`, in ascending key order. The sort is stable.
std::vector<int> argsort(std::span<const double> keys, int maxCount = std::numeric_limits<int>::max());

}  // namespace formicarium
