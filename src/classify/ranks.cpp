#include "classify/ranks.hpp"

#include <algorithm>
#include <bit>

#include "classify/key_sort.hpp"

namespace formicarium {
namespace {

/// A whole number that sorts as `value` does.
std::uint32_t toSortableBits(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value + 0.0F);  // Adding zero turns -0 into 0.
  return bits ^ (static_cast<std::uint32_t>(static_cast<std::int32_t>(bits) >> 31) | 0x80000000U);
}

}  // namespace

RankedFeatures::RankedFeatures(const Matrix<float>& x)
    : values(x.rows), ranks(Matrix<std::uint32_t>::makeFilled(x.rows, x.columns)) {
  KeySorter sorter;
  std::vector<KeyedItem> items(x.columns);
  std::vector<float> distinct(x.columns);
  for (int f = 0; f < x.rows; ++f) {
    const std::span<const float> feature = x[f];
    std::uint32_t low = UINT32_MAX;
    std::uint32_t high = 0;
    for (const float value : feature) {
      low = std::min(low, toSortableBits(value));
      high = std::max(high, toSortableBits(value));
    }
    // Rows at the least value, which are most rows of a sparse feature, have rank 0 without being sorted.
    int above = 0;
    for (int row = 0; row < x.columns; ++row) {
      const std::uint32_t key = toSortableBits(feature[row]) - low;
      items[above] = {key, static_cast<std::uint32_t>(row)};
      above += key != 0;
    }
    distinct[0] = *std::ranges::find(feature, low, toSortableBits);
    std::uint32_t rank = 0;
    std::uint32_t previous = 0;
    const std::span<std::uint32_t> rankOfRow = ranks[f];
    for (const KeyedItem item : sorter.sortItems(std::span(items).first(above), std::bit_width(high - low))) {
      rank += item.key != previous;
      previous = item.key;
      rankOfRow[item.payload] = rank;
      distinct[rank] = feature[item.payload];
    }
    values[f].assign(distinct.begin(), distinct.begin() + rank + 1);
  }
}

}  // namespace formicarium
