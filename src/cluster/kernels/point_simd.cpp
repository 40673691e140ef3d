#include "cluster/kernels/point_simd.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/simd.hpp"

#include "base/indices.hpp"

namespace formicarium {
namespace {

using Tile = std::array<const float*, 4>;

/// Σ term(x, z) over the axes, for four rows against `count` centres, with every sum in a register.
template <int count, class Term>
std::array<FloatBatch, count> sumOverAxes(const Tile& rows, const float* centres, int width, Term term) {
  std::array<std::array<FloatBatch, 4>, count> sums;
  for (auto& ofCentre : sums) ofCentre.fill(FloatBatch(0.0F));
  for (int j = 0; j < width; j += 4) {
    std::array<FloatBatch, count> centre;
    for (int c = 0; c < count; ++c) centre[c] = FloatBatch::load_unaligned(centres + c * width + j);
    for (int r = 0; r < 4; ++r) {
      const FloatBatch point = FloatBatch::load_unaligned(rows[r] + j);
      for (int c = 0; c < count; ++c) sums[c][r] += term(point, centre[c]);
    }
  }
  std::array<FloatBatch, count> totals;
  for (int c = 0; c < count; ++c) totals[c] = xsimd::haddp(sums[c].data());
  return totals;
}

constexpr auto squaredDifference = [](FloatBatch x, FloatBatch z) { return (x - z) * (x - z); };
constexpr auto product = [](FloatBatch x, FloatBatch z) { return x * z; };

FloatBatch computeSquaredLengths(const Tile& rows, int width) {
  return sumOverAxes<1>(rows, rows[0], width, [](FloatBatch x, FloatBatch /*z*/) { return x * x; })[0];
}

/// Calls `use(l, sums)` for each centre, working on two at a time.
template <class Term, class Use>
void forEachCentre(const Tile& rows, const Matrix<float>& centres, Term term, Use use) {
  int l = 0;
  for (; l + 2 <= centres.rows; l += 2) {
    const auto [first, second] = sumOverAxes<2>(rows, centres[l].data(), centres.columns, term);
    use(l, first);
    use(l + 1, second);
  }
  if (l < centres.rows) use(l, sumOverAxes<1>(rows, centres[l].data(), centres.columns, term)[0]);
}

Tile loadTile(const Matrix<float>& points, std::span<const int> rows, int first) {
  Tile tile{};
  for (int r = 0; r < 4; ++r) tile[r] = points[rows[std::min(first + r, getSize(rows) - 1)]].data();
  return tile;
}

/// |x|² + |z|² - 2 x·z takes half the additions of Σ (x - z)², but cancels when x is near z. Those few
/// distances are done again by differences. Longer sums round more, so more of theirs count as near.
void computeDistancesByProducts(const Matrix<float>& points, std::span<const int> rows,
                                const Matrix<float>& centres, Matrix<float>& out) {
  const int width = points.columns;
  const FloatBatch nearFraction(std::sqrt(static_cast<float>(width)) / 256);
  const std::vector<int> clusters = makeIndexRange(centres.rows);
  std::vector<float> centreNorms(centres.rows + 3);
  for (int l = 0; l < centres.rows; l += 4)
    computeSquaredLengths(loadTile(centres, clusters, l), width).store_unaligned(&centreNorms[l]);
  for (int i = 0; i < getSize(rows); i += 4) {
    const Tile tile = loadTile(points, rows, i);
    const FloatBatch rowNorms = computeSquaredLengths(tile, width);
    forEachCentre(tile, centres, product, [&](int l, FloatBatch products) {
      const FloatBatch lengths = rowNorms + FloatBatch(centreNorms[l]);
      FloatBatch distances = lengths - (products + products);
      if (const auto near = distances < nearFraction * lengths; xsimd::any(near))
        distances = xsimd::select(near, sumOverAxes<1>(tile, centres[l].data(), width, squaredDifference)[0],
                                  distances);
      distances.store_unaligned(&out[l][i]);
    });
  }
}

/// `count` centres by `batchCount` × 4 axes.
template <int count, int batchCount>
void sumTile(const float* points, int width, int rows, const float* weights, int stride, float* out) {
  std::array<std::array<FloatBatch, batchCount>, count> sums;
  for (auto& ofCentre : sums) ofCentre.fill(FloatBatch(0.0F));
  for (int i = 0; i < rows; ++i, points += width) {
    std::array<FloatBatch, batchCount> point;
    for (int f = 0; f < batchCount; ++f) point[f] = FloatBatch::load_unaligned(points + 4 * f);
    for (int c = 0; c < count; ++c) {
      const FloatBatch weight(weights[c * stride + i]);
      for (int f = 0; f < batchCount; ++f) sums[c][f] += weight * point[f];
    }
  }
  for (int c = 0; c < count; ++c) {
    for (int f = 0; f < batchCount; ++f) sums[c][f].store_unaligned(out + c * width + 4 * f);
  }
}

template <int count>
void sumBand(const float* points, int width, int rows, const float* weights, int stride, float* out) {
  int j = 0;
  for (; j + 8 <= width; j += 8) sumTile<count, 2>(points + j, width, rows, weights, stride, out + j);
  if (j < width) sumTile<count, 1>(points + j, width, rows, weights, stride, out + j);
}

}  // namespace

Matrix<float> toPoints(const Matrix<double>& means) {
  auto points = Matrix<float>::makeFilled(means.rows, (means.columns + 3) / 4 * 4);
  for (int l = 0; l < means.rows; ++l) std::ranges::copy(means[l], points[l].begin());
  return points;
}

void computeSquaredDistances(const Matrix<float>& points, std::span<const int> rows,
                             const Matrix<float>& centres, Matrix<float>& out) {
  if (points.columns >= 24 && centres.rows >= 4)
    return computeDistancesByProducts(points, rows, centres, out);
  for (int i = 0; i < getSize(rows); i += 4) {
    forEachCentre(loadTile(points, rows, i), centres, squaredDifference,
                  [&](int l, FloatBatch distances) { distances.store_unaligned(&out[l][i]); });
  }
}

std::array<int, pointBlock> findNearest(const Matrix<float>& distances) {
  std::array<int, pointBlock> labels{};
  for (int i = 0; i < pointBlock; i += 4) {
    FloatBatch minValue(INFINITY), label(0.0F);
    for (int l = 0; l < distances.rows; ++l) {
      const FloatBatch found = FloatBatch::load_unaligned(&distances[l][i]);
      label = xsimd::select(found < minValue, FloatBatch(static_cast<float>(l)), label);
      minValue = xsimd::min(minValue, found);
    }
    xsimd::to_int(label).store_unaligned(&labels[i]);
  }
  return labels;
}

void applySquareRoots(Matrix<float>& squares) {
  for (float* four = squares.values.data(); four != squares.values.data() + squares.values.size(); four += 4)
    xsimd::sqrt(FloatBatch::load_unaligned(four)).store_unaligned(four);
}

void computeWeightedSums(const Matrix<float>& points, int first, int count, const Matrix<float>& weights,
                         Matrix<float>& sums) {
  constexpr std::array bands{sumBand<1>, sumBand<2>, sumBand<3>, sumBand<4>};
  for (int l = 0; l < weights.rows; l += 4) {
    bands[std::min(weights.rows - l, 4) - 1](points[first].data(), points.columns, count, weights[l].data(),
                                             weights.columns, sums[l].data());
  }
}

}  // namespace formicarium
