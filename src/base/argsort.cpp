#include "base/argsort.hpp"

#include <algorithm>
#include <utility>

#include "base/matrix.hpp"

namespace formicarium {

std::vector<int> argsort(std::span<const double> keys, int maxCount) {
  std::vector<std::pair<double, int>> sorted(keys.size());
  for (int index = 0; index < getSize(keys); ++index) sorted[index] = {keys[index], index};
  const auto end = sorted.begin() + std::clamp(maxCount, 0, getSize(keys));
  std::nth_element(sorted.begin(), end, sorted.end());
  std::sort(sorted.begin(), end);
  std::vector<int> order(end - sorted.begin());
  std::transform(sorted.begin(), end, order.begin(), [](const auto& entry) { return entry.second; });
  return order;
}

}  // namespace formicarium
