#include "cluster/kernels/mixture_simd.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/simd.hpp"

// A SIMD lane is a cluster, so all matrices here are indexed by slot or row and then by cluster, and padded
// to a multiple of four clusters.

namespace formicarium {
namespace {

constexpr int blockRowCount = 64;
/// Float sums move to doubles after this many blocks, which bounds their rounding error.
constexpr int blocksPerFlush = 8;
constexpr float paddingCost = 1e30F;

FloatBatch load(const float* source) { return FloatBatch::load_unaligned(source); }
void addTo(float* target, FloatBatch value) { (load(target) + value).store_unaligned(target); }

/// Transposes the 4 × 4 matrix in `rows[0]` to `rows[3]`.
void transpose(FloatBatch* rows) {
  const std::array pairs{xsimd::zip_lo(rows[0], rows[2]), xsimd::zip_lo(rows[1], rows[3]),
                         xsimd::zip_hi(rows[0], rows[2]), xsimd::zip_hi(rows[1], rows[3])};
  for (int i = 0; i < 4; i += 2) {
    rows[i] = xsimd::zip_lo(pairs[i], pairs[i + 1]);
    rows[i + 1] = xsimd::zip_hi(pairs[i], pairs[i + 1]);
  }
}

/// Transposes `costs`, and moves the cost of each variable's implicit level into slot 0.
Matrix<float> makeKernelCosts(const MixedSpace& space, const Matrix<double>& costs) {
  auto table = Matrix<float>::makeFilled(space.slotCount, (costs.rows + 3) / 4 * 4);
  std::ranges::fill(table[0], paddingCost);
  for (int l = 0; l < costs.rows; ++l) {
    double constant = costs[l][0];
    for (int j = 0; j < space.variableCount(); ++j) {
      const MixedVariable& variable = space.variables[j];
      const int first = variable.firstSlot;
      const double implicit =
          variable.isContinuous() ? 0 : costs[l][first + static_cast<int>(space.fillValues[j])];
      const int last = first + (variable.isContinuous() ? 2 : variable.levelCount());
      for (int slot = first; slot <= last; ++slot)
        table[slot][l] = static_cast<float>(costs[l][slot] - implicit);
      constant += implicit;
    }
    table[0][l] = static_cast<float>(constant);
  }
  return table;
}

/// Sets the distances of `rows` to `batchCount` × 4 clusters. Both matrices have `width` columns.
template <int batchCount>
void computeBlockDistances(const MixedSpace& space, std::span<const int> rows, const float* costs, int width,
                           float* distances) {
  const int* const slots = space.slots.data();  // SIMD stores may alias `space`.
  for (const int row : rows) {
    std::array<FloatBatch, batchCount> sums;
    for (int b = 0; b < batchCount; ++b) sums[b] = load(costs + 4 * b);
    for (int i = space.slotOffsets[row], end = space.slotOffsets[row + 1]; i < end; ++i) {
      const float* cost = costs + slots[i] * width;
      for (int b = 0; b < batchCount; ++b) sums[b] += load(cost + 4 * b);
    }
    for (int i = space.numberOffsets[row], end = space.numberOffsets[row + 1]; i < end; ++i) {
      const float* cost = costs + space.numbers[i].slot * width;
      const FloatBatch value(space.numbers[i].value);
      for (int b = 0; b < batchCount; ++b) {
        const FloatBatch difference = value - load(cost + 4 * b);
        sums[b] += load(cost + width + 4 * b) * difference * difference + load(cost + 2 * width + 4 * b);
      }
    }
    for (int b = 0; b < batchCount; ++b) sums[b].store_unaligned(distances + 4 * b);
    distances += width;
  }
}

/// Adds the memberships of `rows` in `batchCount` × 4 clusters to the sums of their slots.
template <int batchCount>
void accumulateBlock(const MixedSpace& space, std::span<const int> rows, const float* memberships, int width,
                     float* sums) {
  const int* const slots = space.slots.data();  // SIMD stores may alias `space`.
  for (const int row : rows) {
    std::array<FloatBatch, batchCount> weights;
    for (int b = 0; b < batchCount; ++b) addTo(sums + 4 * b, weights[b] = load(memberships + 4 * b));
    for (int i = space.slotOffsets[row], end = space.slotOffsets[row + 1]; i < end; ++i) {
      float* sum = sums + slots[i] * width;
      for (int b = 0; b < batchCount; ++b) addTo(sum + 4 * b, weights[b]);
    }
    for (int i = space.numberOffsets[row], end = space.numberOffsets[row + 1]; i < end; ++i) {
      float* sum = sums + space.numbers[i].slot * width;
      const FloatBatch value(space.numbers[i].value);
      for (int b = 0; b < batchCount; ++b) {
        addTo(sum + 4 * b, weights[b]);
        addTo(sum + width + 4 * b, weights[b] * value);
        addTo(sum + 2 * width + 4 * b, weights[b] * value * value);
      }
    }
    memberships += width;
  }
}

/// Calls `work(batchCount, firstCluster)`, with a constant `batchCount`, until `width` clusters are covered.
template <class Work>
void forEachClusterGroup(int width, Work work) {
  int first = 0;
  for (; first + 12 <= width; first += 12) work(std::integral_constant<int, 3>(), first);
  if (width - first == 8) work(std::integral_constant<int, 2>(), first);
  if (width - first == 4) work(std::integral_constant<int, 1>(), first);
}

/// exp(−x) for x from 0 to 40, with a relative error of about 1e-6: 2^n times a polynomial of the remainder.
FloatBatch computeNegativeExp(FloatBatch x) {
  const FloatBatch roundingConstant(0x1.8p23F);  // Adding it leaves the nearest integer in the low bits.
  const FloatBatch shifted = x * -1.44269504F + roundingConstant;
  const FloatBatch r = (shifted - roundingConstant) * -0.693147181F - x;
  FloatBatch series(1.F / 720);
  for (const float coefficient : {1.F / 120, 1.F / 24, 1.F / 6, 0.5F, 1.F, 1.F})
    series = series * r + coefficient;
  return xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::int32_t>(series) +
                                    (xsimd::bitwise_cast<std::int32_t>(shifted) << 23));
}

/// Replaces the distances of `rowCount` rows to `k` clusters by their softmax memberships, and returns their
/// cost. It transposes four rows at a time, so that a lane is a row and no reduction crosses lanes.
double applySoftmax(Matrix<float>& distances, int rowCount, int k) {
  constexpr float maxExponent = 40;  // Smaller terms would become slow denormal floats in the sums.
  const int width = distances.columns;
  std::vector<FloatBatch> terms(width);
  double cost = 0;
  double product = 1;  // At most maxClusters ^ blockRowCount, which is finite.
  for (int i = 0; i < rowCount; i += 4) {
    float* const rows = distances[i].data();
    for (int l = 0; l < width; l += 4) {
      for (int r = 0; r < 4; ++r) terms[l + r] = load(rows + r * width + l);
      transpose(&terms[l]);
    }
    FloatBatch minima = terms[0];
    for (int l = 1; l < k; ++l) minima = xsimd::min(minima, terms[l]);
    FloatBatch totals(0.F);
    for (int l = 0; l < k; ++l)
      totals += terms[l] = computeNegativeExp(xsimd::min(terms[l] - minima, FloatBatch(maxExponent)));
    const FloatBatch scales = FloatBatch(1.F) / totals;
    for (int l = 0; l < width; ++l) terms[l] = l < k ? terms[l] * scales : FloatBatch(0.F);
    for (int l = 0; l < width; l += 4) {
      transpose(&terms[l]);
      for (int r = 0; r < 4; ++r) terms[l + r].store_unaligned(rows + r * width + l);
    }
    std::array<float, 8> lanes{};
    minima.store_unaligned(lanes.data());
    totals.store_unaligned(&lanes[4]);
    for (int r = 0; r < std::min(4, rowCount - i); ++r) {
      cost += lanes[r];
      product *= lanes[4 + r];
    }
  }
  return cost - std::log(product);
}

/// Replaces the distances of `rowCount` rows by indicators of their minima, and returns the sum of those.
double applyArgmin(Matrix<float>& distances, int rowCount) {
  double cost = 0;
  for (int i = 0; i < rowCount; ++i) {
    const auto nearest = std::ranges::min_element(distances[i]);
    cost += *nearest;
    std::ranges::fill(distances[i], 0.F);
    *nearest = 1;
  }
  return cost;
}

void flushSums(Matrix<float>& partialSums, Matrix<double>& sums) {
  for (int slot = 0; slot < sums.columns; ++slot) {
    for (int l = 0; l < sums.rows; ++l) sums[l][slot] += partialSums[slot][l];
  }
  std::ranges::fill(partialSums.values, 0.F);
}

/// An implicit level has the weight that the variable's other slots do not.
void deriveImplicitLevels(const MixedSpace& space, Matrix<double>& sums) {
  for (int l = 0; l < sums.rows; ++l) {
    for (int j = 0; j < space.variableCount(); ++j) {
      const MixedVariable& variable = space.variables[j];
      if (variable.isContinuous()) continue;
      double remainder = sums[l][0];
      for (const double sum : sums[l].subspan(variable.firstSlot, variable.levelCount() + 1))
        remainder -= sum;
      sums[l][variable.firstSlot + static_cast<int>(space.fillValues[j])] = std::max(remainder, 0.0);
    }
  }
}

}  // namespace

ExpectedCounts computeExpectedCounts(const MixedSpace& space, std::span<const int> rows,
                                     const Matrix<double>& costs, AssignmentRule rule) {
  const Matrix<float> table = makeKernelCosts(space, costs);
  const int width = table.columns;
  ExpectedCounts counts{Matrix<double>::makeFilled(costs.rows, space.slotCount)};
  auto partialSums = Matrix<float>::makeFilled(space.slotCount, width);
  auto block = Matrix<float>::makeFilled(blockRowCount, width);
  for (int first = 0; first < getSize(rows); first += blockRowCount) {
    if (first > 0 && first % (blocksPerFlush * blockRowCount) == 0) flushSums(partialSums, counts.sums);
    const auto blockRows = rows.subspan(first, std::min(blockRowCount, getSize(rows) - first));
    forEachClusterGroup(width, [&](auto batchCount, int cluster) {
      computeBlockDistances<batchCount>(space, blockRows, &table.values[cluster], width,
                                        &block.values[cluster]);
    });
    counts.cost += rule == AssignmentRule::soft ? applySoftmax(block, getSize(blockRows), costs.rows)
                                                : applyArgmin(block, getSize(blockRows));
    forEachClusterGroup(width, [&](auto batchCount, int cluster) {
      accumulateBlock<batchCount>(space, blockRows, &block.values[cluster], width,
                                  &partialSums.values[cluster]);
    });
  }
  flushSums(partialSums, counts.sums);
  deriveImplicitLevels(space, counts.sums);
  return counts;
}

}  // namespace formicarium
