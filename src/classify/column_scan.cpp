#include "classify/column_scan.hpp"

#include <algorithm>
#include <bit>

namespace formicarium {

ColumnScan::ColumnScan(int rows) : rows_(rows) {}

void ColumnScan::scan(std::span<const float> values) {
  extremes_ = computeMinMax(values);
  const float low = extremes_.low;
  int* const rows = rows_.data();
  int above = 0;
  for (int row = 0; row < getSize(values); ++row) {
    rows[above] = row;
    above += values[row] != low;
  }
  above_ = above;
  distinct_ = countDistinct(values);
}

int ColumnScan::countDistinct(std::span<const float> values) {
  // A hash set of the values' bits, at most a quarter full. The least value, which is not put in, marks a
  // free slot. Adding zero turns -0 into 0.
  const auto toBits = [](float value) { return std::bit_cast<std::uint32_t>(value + 0.0F); };
  const std::uint32_t free = toBits(getMin());
  const int width = static_cast<int>(std::bit_width(static_cast<unsigned>(above_))) + 2;
  const std::uint32_t mask = (1U << width) - 1;
  slots_.assign(mask + 1, free);
  std::uint32_t* const slots = slots_.data();
  int distinct = 1;
  for (const int row : getRowsAboveMin()) {
    const std::uint32_t bits = toBits(values[row]);
    std::uint32_t slot = bits * 0x9e3779b1U >> (32 - width);
    // One test for "free or the same", which is nearly always so, where each alone is a coin toss.
    while (std::min(slots[slot] ^ free, slots[slot] ^ bits) != 0) slot = (slot + 1) & mask;
    distinct += slots[slot] == free;
    slots[slot] = bits;
  }
  return distinct;
}

}  // namespace formicarium
