#include "select/ants/cholesky.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/simd.hpp"

namespace formicarium {
namespace {

constexpr std::size_t lanes = DoubleBatch::size;

/// The side of a square of the matrix that fits in the vector registers.
constexpr std::size_t tile = 4;
constexpr std::size_t vectorsAcross = tile / lanes;

int roundUpToTiles(int count) { return static_cast<int>((count + tile - 1) / tile * tile); }

/// Takes from the tile at (top, left) what the finished rows above it contribute.
void updateTile(double* values, std::size_t stride, std::size_t top, std::size_t left) {
  std::array<std::array<DoubleBatch, vectorsAcross>, tile> sums{};
  const double* above = values;
#pragma nounroll
  for (std::size_t k = 0; k < top; ++k, above += stride) {
    for (std::size_t r = 0; r < tile; ++r) {
      for (std::size_t v = 0; v < vectorsAcross; ++v) {
        sums[r][v] += DoubleBatch(above[top + r]) * DoubleBatch::load_unaligned(above + left + v * lanes);
      }
    }
  }
  for (std::size_t r = 0; r < tile; ++r) {
    for (std::size_t v = 0; v < vectorsAcross; ++v) {
      double* target = values + (top + r) * stride + left + v * lanes;
      (DoubleBatch::load_unaligned(target) - sums[r][v]).store_unaligned(target);
    }
  }
}

/// Finishes a band whose tiles are updated: each row is scaled by its pivot, then taken from the rest. The
/// factors come from the square on the diagonal, and then serve every column. Rows of padding affect no
/// other.
void finishBand(double* band, std::size_t stride, std::size_t top, double minPivot) {
  std::array<std::array<double, tile>, tile> square;  // NOLINT(*-member-init)
  for (std::size_t r = 0; r < tile; ++r) std::copy_n(band + r * stride + top, tile, square[r].begin());
  std::array<double, tile> scales{};
  std::array<std::array<double, tile>, tile> factors{};
  for (std::size_t r = 0; r < tile; ++r) {
    // The next pivot waits for this division alone, and not for the root.
    const double inverse = 1 / std::max(square[r][r], minPivot);
    scales[r] = std::sqrt(inverse);
    for (std::size_t below = r + 1; below < tile; ++below) {
      factors[r][below] = square[r][below] * inverse;
      for (std::size_t c = below; c < tile; ++c) square[below][c] -= factors[r][below] * square[r][c];
    }
  }
#pragma nounroll
  for (std::size_t i = top; i < stride; i += lanes) {
    std::array<DoubleBatch, tile> rows;
    for (std::size_t r = 0; r < tile; ++r) {
      rows[r] = DoubleBatch::load_unaligned(band + r * stride + i);
      for (std::size_t above = 0; above < r; ++above) rows[r] -= rows[above] * factors[above][r];
      (rows[r] * scales[r]).store_unaligned(band + r * stride + i);
    }
  }
}

}  // namespace

void CholeskyTrace::reset(int size, int columns) {
  size_ = size;
  columns_ = columns;
  stride_ = roundUpToTiles(size + columns);
  const std::size_t count = static_cast<std::size_t>(roundUpToTiles(size)) * stride_;
  if (values_.size() < count) values_.resize(count);
  std::fill_n(values_.begin(), count, 0.0);
}

// With A = Uᵀ U, factoring turns the columns beside A into U⁻ᵀ B, whose squares add up to the trace.
double CholeskyTrace::solve(double minPivot) {
  const std::size_t size = size_;
  const std::size_t stride = stride_;
  for (std::size_t top = 0; top < size; top += tile) {
    for (std::size_t left = top; left < stride && top > 0; left += tile)
      updateTile(values_.data(), stride, top, left);
    finishBand(&values_[top * stride], stride, top, minPivot);
  }
  double trace = 0;
  for (int i = 0; i < size_; ++i) {
#pragma nounroll
    for (const double value : getRow(i).subspan(size_, columns_)) trace += value * value;
  }
  return trace;
}

}  // namespace formicarium
