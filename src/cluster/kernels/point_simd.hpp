#pragma once

#include <array>
#include <span>

#include "base/matrix.hpp"

// The inner loops of the means family. Points are padded with zeros to a multiple of four axes.

namespace formicarium {

/// Rows to work on at a time, so that they and their distances stay in the first-level cache.
inline constexpr int pointBlock = 128;

/// `means` as floats, padded like points.
Matrix<float> toPoints(const Matrix<double>& means);

/// Sets `out[l][i]` to the squared distance from centre l to `rows[i]`. It keeps its relative
/// accuracy far from the origin. `out` has room for the rows, rounded up to a multiple of four.
void computeSquaredDistances(const Matrix<float>& points, std::span<const int> rows,
                             const Matrix<float>& centres, Matrix<float>& out);

/// The first of the nearest centres, for each row of a block.
std::array<int, pointBlock> findNearest(const Matrix<float>& distances);

/// Turns a block's squared distances into distances.
void applySquareRoots(Matrix<float>& squares);

/// Sets `sums[l]` to Σ_i weights[l][i] × point(first + i), over `count` rows.
void computeWeightedSums(const Matrix<float>& points, int first, int count, const Matrix<float>& weights,
                         Matrix<float>& sums);

/// Calls `work(first, block, distances)` for each block of `rows`, which starts at `rows[first]`.
template <class Work>
void forEachDistanceBlock(const Matrix<float>& points, std::span<const int> rows,
                          const Matrix<float>& centres, Work work) {
  auto distances = Matrix<float>::makeFilled(centres.rows, pointBlock);
  for (int first = 0; first < getSize(rows); first += pointBlock) {
    const auto block =
        rows.subspan(first, getSize(rows) - first < pointBlock ? getSize(rows) - first : pointBlock);
    computeSquaredDistances(points, block, centres, distances);
    work(first, block, distances);
  }
}

}  // namespace formicarium
