#include "cluster/kernels/mode_simd.hpp"

#include <algorithm>
#include <array>

#include "base/simd.hpp"

namespace formicarium {
namespace {

void addTo(double* two, DoubleBatch more) { (DoubleBatch::load_unaligned(two) + more).store_unaligned(two); }

/// Takes the matches in `count` attributes off the distances of `blocks` × 16 patterns.
template <int blocks>
void subtractMatches(const std::uint8_t* cells, std::size_t stride, const int* mode, int count,
                     std::uint16_t* distances) {
  std::array<ByteBatch, blocks> matches;
  matches.fill(ByteBatch(0));
  for (int j = 0; j < count; ++j, cells += stride) {
    const ByteBatch code(static_cast<std::uint8_t>(mode[j]));
    // A true lane is all ones, which is -1.
    for (int b = 0; b < blocks; ++b)
      matches[b] -= xsimd::bitwise_cast(ByteBatch::load_unaligned(cells + 16 * b) == code);
  }
  std::array<std::uint8_t, 16 * blocks> lanes{};
  for (int b = 0; b < blocks; ++b) matches[b].store_unaligned(&lanes[16 * b]);
  for (int i = 0; i < 16 * blocks; ++i) distances[i] -= lanes[i];
}

template <int pairs>
void addColumns(const CategorySpace& space, const double* weights, std::size_t width, double* sums,
                double* totals) {
  std::array<DoubleBatch, pairs> total;
  total.fill(DoubleBatch(0.0));
  const int* entry = space.otherSlots.data();
  const int* const end = entry + space.otherSlots.size();
  while (entry != end) {
    std::array<DoubleBatch, pairs> weight;
    for (int p = 0; p < pairs; ++p)
      total[p] += weight[p] = DoubleBatch::load_unaligned(weights + entry[0] * width + 2 * p);
    const int* const next = entry + 2 + entry[1];
    for (entry += 2; entry != next; ++entry) {
      double* sum = sums + *entry * width;
      for (int p = 0; p < pairs; ++p) addTo(sum + 2 * p, weight[p]);
    }
  }
  for (int p = 0; p < pairs; ++p) addTo(totals + 2 * p, total[p]);
}

}  // namespace

void countMismatches(const CategorySpace& space, std::span<const int> mode, std::span<std::uint16_t> out) {
  const int attributes = space.attributeCount();
  const int padded = space.lowBytes.columns;
  std::ranges::fill(out, static_cast<std::uint16_t>(attributes));
  constexpr int maxByteCount = 255;
  for (int j = 0; j < attributes; j += maxByteCount) {
    const int count = std::min(maxByteCount, attributes - j);
    const std::uint8_t* cells = space.lowBytes[j].data();
    int i = 0;
    for (; i + 64 <= padded; i += 64) subtractMatches<4>(cells + i, padded, &mode[j], count, &out[i]);
    for (; i < padded; i += 16) subtractMatches<1>(cells + i, padded, &mode[j], count, &out[i]);
  }
  // Where there are more than 256 categories, equal low bytes may have been taken for a match.
  for (int j = 0; j < attributes; ++j) {
    if (space.firstSlot[j + 1] - space.firstSlot[j] <= 256) continue;
    for (int i = 0; i < space.patternCount(); ++i) {
      if (space.lowBytes[j][i] == static_cast<std::uint8_t>(mode[j]) && space.patterns[i][j] != mode[j])
        ++out[i];
    }
  }
}

void addToNonModalSlots(const CategorySpace& space, const Matrix<double>& weights, Matrix<double>& sums,
                        std::span<double> totals) {
  constexpr std::array add{addColumns<1>, addColumns<2>, addColumns<3>, addColumns<4>};
  for (int column = 0; column < weights.columns; column += 8) {
    add[std::min(weights.columns - column, 8) / 2 - 1](space, weights.values.data() + column, weights.columns,
                                                       sums.values.data() + column, &totals[column]);
  }
}

void addToAllSlots(const CategorySpace& space, std::span<const int> patterns, const Matrix<double>& weights,
                   Matrix<double>& sums, std::span<double> totals) {
  const std::size_t width = sums.columns;
  const int* firstSlot = space.firstSlot.data();
  double* slots = sums.values.data();
  for (int i = 0; i < getSize(patterns); ++i) {
    const std::span<const int> codes = space.patterns[patterns[i]];
    for (std::size_t l = 0; l < width; l += 2) {
      const DoubleBatch weight = DoubleBatch::load_unaligned(&weights[i][l]);
      addTo(&totals[l], weight);
      for (int j = 0; j < getSize(codes); ++j) addTo(slots + (firstSlot[j] + codes[j]) * width + l, weight);
    }
  }
}

}  // namespace formicarium
