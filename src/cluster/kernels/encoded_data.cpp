#include "cluster/kernels/encoded_data.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "base/error.hpp"
#include "base/text_format.hpp"

namespace formicarium {
namespace {

/// For each row, the index of its group of equal rows, in order of appearance. Fills `firstRow` for each
/// group.
template <class Cell>
std::vector<int> groupEqualRows(const Matrix<Cell>& cells, std::vector<int>& firstRow) {
  std::vector<int> buckets(std::bit_ceil(2U * cells.rows + 1), -1);
  std::vector<int> groupByRow(cells.rows);
  for (int row = 0; row < cells.rows; ++row) {
    std::uint64_t hash = 0;
    for (const Cell cell : cells[row]) {
      using Bits = std::conditional_t<sizeof(Cell) == 8, std::uint64_t, std::uint32_t>;
      hash = std::rotl(hash, 5) + (hash ^ std::bit_cast<Bits>(cell + Cell{0}));  // -0 + 0 is 0.
    }
    hash = (hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15;
    for (std::size_t index = hash >> 33;; ++index) {
      int& kind = buckets[index & (buckets.size() - 1)];
      if (kind < 0) {
        kind = getSize(firstRow);
        firstRow.push_back(row);
      } else if (!std::ranges::equal(cells[firstRow[kind]], cells[row])) {
        continue;
      }
      groupByRow[row] = kind;
      break;
    }
  }
  return groupByRow;
}

void layOutForKernels(CategorySpace& space) {
  const int count = space.patternCount();
  const int attributes = space.attributeCount();
  space.lowBytes = Matrix<std::uint8_t>::makeFilled(attributes, (count + 15) / 16 * 16);
  std::vector<int> frequency(space.slotCount());
  for (int pattern = 0; pattern < count; ++pattern) {
    const std::span<const int> codes = space.patterns[pattern];
    for (int j = 0; j < attributes; ++j) {
      space.lowBytes[j][pattern] = static_cast<std::uint8_t>(codes[j]);
      ++frequency[space.firstSlot[j] + codes[j]];
    }
  }
  std::vector<int> modalCodes;
  for (int j = 0; j < attributes; ++j) {
    const auto first = frequency.begin() + space.firstSlot[j];
    modalCodes.push_back(
        static_cast<int>(std::max_element(first, frequency.begin() + space.firstSlot[j + 1]) - first));
    space.mostFrequentSlot.push_back(space.firstSlot[j] + modalCodes[j]);
  }
  std::vector<std::vector<int>> byLength(attributes + 1);
  std::vector<int> entry(attributes + 3);
  for (int pattern = 0; pattern < count; ++pattern) {
    const std::span<const int> codes = space.patterns[pattern];
    int length = 0;
    for (int j = 0; j < attributes; ++j) {
      entry[2 + length] = space.firstSlot[j] + codes[j];
      length += codes[j] != modalCodes[j];
    }
    entry[0] = pattern;
    entry[1] = length;
    byLength[length].insert(byLength[length].end(), entry.begin(), entry.begin() + 2 + length);
  }
  for (const std::vector<int>& entries : byLength) {
    space.otherSlots.insert(space.otherSlots.end(), entries.begin(), entries.end());
  }
}

}  // namespace

std::vector<int> findDistinctRows(const Matrix<double>& cells) {
  std::vector<int> firstRows;
  groupEqualRows(cells, firstRows);
  return firstRows;
}

CategorySpace::CategorySpace(const Table& table, int bins) {
  EncodedCategories encoded = encodeCategories(table, bins);
  encoding = std::move(encoded.encoding);
  if (constexpr int maxCount = std::numeric_limits<std::uint16_t>::max() - 1;
      encoded.codes.columns > maxCount) {
    throwInputError(
        "tooManyAttributes",
        "The k-modes family takes at most {} columns, and this table has {}. Select features first.",
        formatInteger(maxCount), formatInteger(encoded.codes.columns));
  }
  patternByRow = groupEqualRows(encoded.codes, firstRow);
  patterns = Matrix<int>::makeFilled(getSize(firstRow), encoded.codes.columns);
  for (int pattern = 0; pattern < patterns.rows; ++pattern) {
    std::ranges::copy(encoded.codes[firstRow[pattern]], patterns[pattern].begin());
  }
  sampleWeights.resize(patterns.rows);
  for (const int pattern : patternByRow) ++sampleWeights[pattern];
  firstSlot = {0};
  for (const CategoryAttribute& attribute : encoding.attributes) {
    firstSlot.push_back(firstSlot.back() + getSize(attribute.categories));
  }
  layOutForKernels(*this);
}

PointSpace::PointSpace(const Table& table, bool scaled) {
  EncodedPoints encoded = encodePoints(table, scaled);
  encoding = std::move(encoded.encoding);
  points = std::move(encoded.points);
  precisePoints = std::move(encoded.precisePoints);
  isPrecise() ? groupEqualRows(precisePoints, firstRow) : groupEqualRows(points, firstRow);
  for (int row = 0; row < points.rows; ++row) {
    sumOfSquares += std::inner_product(points[row].begin(), points[row].end(), points[row].begin(), 0.0,
                                       std::plus(), std::multiplies<double>());
  }
}

}  // namespace formicarium
