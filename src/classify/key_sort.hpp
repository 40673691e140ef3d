#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace formicarium {

struct KeyedItem {
  std::uint32_t key = 0;
  std::uint32_t payload = 0;
};

/// A stable sort for whole-number keys that takes no unpredictable branch. Trees spend most of their time
/// sorting, often a few items at a time, so it keeps its buffers between calls.
class KeySorter {
 public:
  /// Sorts `items`, whose keys are below 2^bits. The result is valid until the next call, and `items` is
  /// left in any state.
  std::span<const KeyedItem> sortItems(std::span<KeyedItem> items, int bits);

 private:
  std::span<const KeyedItem> sortByCounting(std::span<const KeyedItem> items);
  std::span<const KeyedItem> sortByRadix(std::span<KeyedItem> items, int bits);

  std::vector<KeyedItem> spare_;
  std::vector<int> starts_;
};

}  // namespace formicarium
