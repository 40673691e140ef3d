#include "classify/key_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "classify/simd_operations.hpp"

namespace formicarium {
namespace {

constexpr int positionBits = 6;
constexpr int smallSortLimit = 1 << positionBits;

}  // namespace

std::span<const KeyedItem> KeySorter::sortItems(std::span<KeyedItem> items, int bits) {
  if (items.size() < 2) return items;
  if (spare_.size() < items.size()) spare_.resize(items.size());
  if (getSize(items) <= smallSortLimit && bits + positionBits < 32) return sortByCounting(items);
  return sortByRadix(items, bits);
}

/// An item's rank is the number of items below it.
std::span<const KeyedItem> KeySorter::sortByCounting(std::span<const KeyedItem> items) {
  const int count = getSize(items);
  std::array<std::int32_t, smallSortLimit + 8> keys;
  std::array<std::int32_t, smallSortLimit> ranks;
  for (int i = 0; i < count; ++i) keys[i] = static_cast<std::int32_t>(items[i].key << positionBits) | i;
  std::fill_n(&keys[count], 8, 0);
  for (int first = 0; first < count; first += 8) {
    const IntBatch low = IntBatch::load_unaligned(&keys[first]);
    const IntBatch high = IntBatch::load_unaligned(&keys[first + 4]);
    IntBatch belowLow(0);
    IntBatch belowHigh(0);
    for (int i = 0; i < count; ++i) {
      const IntBatch other(keys[i]);
      belowLow -= xsimd::bitwise_cast(low > other);
      belowHigh -= xsimd::bitwise_cast(high > other);
    }
    belowLow.store_unaligned(&ranks[first]);
    belowHigh.store_unaligned(&ranks[first + 4]);
  }
  KeyedItem* const result = spare_.data();
  for (int i = 0; i < count; ++i) result[ranks[i]] = items[i];
  return {result, items.size()};
}

/// Radix sort from the lowest digit, with about as many buckets as items.
std::span<const KeyedItem> KeySorter::sortByRadix(std::span<KeyedItem> items, int bits) {
  const int widest = std::clamp(static_cast<int>(std::bit_width(items.size())), 4, 11);
  const int passes = std::max(1, (bits + widest - 1) / widest);
  const int width = (bits + passes - 1) / passes;
  const std::uint32_t mask = (1U << width) - 1;
  std::span<KeyedItem> from = items;
  std::span<KeyedItem> to(spare_.data(), items.size());
  for (int shift = 0; shift < bits; shift += width) {
    starts_.assign(mask + 1, 0);
    const std::span<int> starts = starts_;
    for (const KeyedItem item : from) ++starts[(item.key >> shift) & mask];
    int total = 0;
    for (int& start : starts) total += std::exchange(start, total);
    for (const KeyedItem item : from) to[starts[(item.key >> shift) & mask]++] = item;
    std::swap(from, to);
  }
  return from;
}

}  // namespace formicarium
