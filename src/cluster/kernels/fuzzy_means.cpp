#include "cluster/kernels/fuzzy_means.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/simd.hpp"

#include "cluster/kernels/encoded_data.hpp"
#include "cluster/kernels/memberships.hpp"
#include "cluster/kernels/point_simd.hpp"
#include "cluster/kernels/precise_means.hpp"

namespace formicarium {
namespace {

/// Smaller weights count for nothing beside the largest, and would be slow denormal floats.
constexpr float negligible = 1e-15F;

struct BlockSums {
  float weight;
  float cost;
  float largestChange;
};

/// Sums one cluster's part of a block, and replaces the memberships that are `kept` by the `next`.
BlockSums accumulateAndStore(const float* weights, const float* distances, const float* next, float* kept) {
  FloatBatch weight(0.0F), cost(0.0F), change(0.0F);
  for (int i = 0; i < pointBlock; i += 4) {
    const FloatBatch weighs = FloatBatch::load_unaligned(weights + i),
                     membership = FloatBatch::load_unaligned(next + i);
    weight += weighs;
    cost += weighs * FloatBatch::load_unaligned(distances + i);
    change = xsimd::max(change, xsimd::abs(membership - FloatBatch::load_unaligned(kept + i)));
    membership.store_unaligned(kept + i);
  }
  return {xsimd::reduce_add(weight), xsimd::reduce_add(cost), xsimd::reduce_max(change)};
}

}  // namespace

/// Clusters × rows of one block. Cluster l's w^α are `weights[l]` × `scales[l]`, since a large α takes them
/// beyond the range of floats.
struct FuzzyMeansKernel::Block {
  int rows = 0;
  Matrix<float> memberships;
  Matrix<float> weights;
  std::vector<double> scales;
};

/// For α = 2, where no power is needed.
void FuzzyMeansKernel::computeSquareWeights(const Matrix<float>& distances, Block& block) const {
  std::array<float, pointBlock> minValue{};
  std::array<float, pointBlock> sum{};
  minValue.fill(INFINITY);
  for (int l = 0; l < distances.rows; ++l) {
    const float* __restrict found = distances[l].data();
    for (int i = 0; i < pointBlock; ++i) minValue[i] = std::min(minValue[i], found[i]);
  }
  for (int l = 0; l < distances.rows; ++l) {
    const float* __restrict found = distances[l].data();
    float* __restrict terms = block.memberships[l].data();
    for (int i = 0; i < pointBlock; ++i)
      sum[i] += terms[i] = found[i] == minValue[i] ? 1 : minValue[i] / found[i];
  }
  for (int i = 0; i < pointBlock; ++i) sum[i] = i < block.rows ? 1 / sum[i] : 0;
  for (int l = 0; l < distances.rows; ++l) {
    float* __restrict memberships = block.memberships[l].data();
    float* __restrict weights = block.weights[l].data();
    for (int i = 0; i < pointBlock; ++i) {
      const float membership = memberships[i] *= sum[i];
      weights[i] = membership > negligible ? membership * membership : 0;
    }
  }
}

void FuzzyMeansKernel::computePowerWeights(const Matrix<float>& distances, Block& block) const {
  const int k = distances.rows;
  auto terms = Matrix<double>::makeFilled(block.rows, k);
  std::vector<double> minValue(block.rows, INFINITY), sums(block.rows);
  for (int i = 0; i < block.rows; ++i) {
    for (int l = 0; l < k; ++l) minValue[i] = std::min<double>(minValue[i], distances[l][i]);
    for (int l = 0; l < k; ++l)
      terms[i][l] = distances[l][i] == minValue[i] ? 1 : distances[l][i] / minValue[i];
  }
  if (alpha_ >= 1.02) {
    closenessPower_.raise(terms.values);
  } else {  // FixedPower loses accuracy with larger exponents.
    for (double& term : terms.values) term = std::pow(term, -1 / (alpha_ - 1));
  }
  for (int i = 0; i < block.rows; ++i) sums[i] = std::accumulate(terms[i].begin(), terms[i].end(), 0.0);
  std::vector<double> scales = sums;
  minusAlphaPower_.raise(scales);
  auto weights = Matrix<double>::makeFilled(k, pointBlock);
  for (int i = 0; i < block.rows; ++i) {
    for (int l = 0; l < k; ++l) {
      block.memberships[l][i] = static_cast<float>(terms[i][l] / sums[i]);
      // A term t is r^(1 / (α - 1)) for the ratio r of distances, so t^α = t r.
      weights[l][i] =
          scales[i] * terms[i][l] * (distances[l][i] == minValue[i] ? 1 : minValue[i] / distances[l][i]);
    }
  }
  for (int l = 0; l < k; ++l) {
    const double largest = block.scales[l] = std::ranges::max(weights[l]);
    for (int i = 0; i < pointBlock; ++i) {
      block.weights[l][i] =
          weights[l][i] > negligible * largest ? static_cast<float>(weights[l][i] / largest) : 0;
    }
  }
}

FuzzyPass FuzzyMeansKernel::assignPrecisely(const Matrix<double>& points, const Matrix<double>& means,
                                            std::vector<float>& memberships) const {
  const int k = means.rows;
  FuzzyPass pass{.means = means};
  std::vector<MeanAccumulator> accumulators;
  for (int l = 0; l < k; ++l) accumulators.emplace_back(means[l]);
  std::vector<double> distances(k), terms;
  float* stored = memberships.data();
  for (int row = 0; row < points.rows; ++row) {
    for (int l = 0; l < k; ++l) distances[l] = computeSquaredDistance(points[row], means[l]);
    terms = distances;
    const double termSum = computeMembershipTerms(terms, alpha_);
    for (int l = 0; l < k; ++l, ++stored) {
      const double membership = terms[l] / termSum;
      const double weight = alpha_ == 2 ? membership * membership : std::pow(membership, alpha_);
      accumulators[l].addPoint(points[row], weight);
      pass.cost += weight * distances[l];
      const auto rounded = static_cast<float>(membership);
      pass.largestChange = std::max<double>(pass.largestChange, std::abs(rounded - *stored));
      *stored = rounded;
    }
  }
  for (int l = 0; l < k; ++l) {
    accumulators[l].writeMean(pass.means[l]);
    pass.totals.push_back(accumulators[l].getTotalWeight());
  }
  return pass;
}

FuzzyPass FuzzyMeansKernel::assign(const PointSpace& space, const Matrix<double>& means,
                                   std::vector<float>& memberships) const {
  const int k = means.rows;
  memberships.resize(static_cast<std::size_t>((space.rowCount() + pointBlock - 1) / pointBlock) * pointBlock *
                     k);
  if (space.isPrecise()) return assignPrecisely(space.precisePoints, means, memberships);
  FuzzyPass pass{.means = Matrix<double>::makeFilled(k, space.axisCount()), .totals = std::vector<double>(k)};
  Block block{0, Matrix<float>::makeFilled(k, pointBlock), Matrix<float>::makeFilled(k, pointBlock),
              std::vector<double>(k, 1)};
  auto sums = Matrix<float>::makeFilled(k, space.points.columns);
  float* kept = memberships.data();
  const auto addBlock = [&](int first, std::span<const int> rows, const Matrix<float>& distances) {
    block.rows = getSize(rows);
    alpha_ == 2 ? computeSquareWeights(distances, block) : computePowerWeights(distances, block);
    computeWeightedSums(space.points, first, block.rows, block.weights, sums);
    for (int l = 0; l < k; ++l, kept += pointBlock) {
      const BlockSums found =
          accumulateAndStore(block.weights[l].data(), distances[l].data(), block.memberships[l].data(), kept);
      const double scale = block.scales[l];
      pass.totals[l] += scale * found.weight;
      pass.cost += scale * found.cost;
      pass.largestChange = std::max<double>(pass.largestChange, found.largestChange);
      std::ranges::transform(pass.means[l], sums[l], pass.means[l].begin(),
                             [=](double sum, float more) { return sum + scale * more; });
    }
  };
  forEachDistanceBlock(space.points, makeIndexRange(space.rowCount()), toPoints(means), addBlock);
  for (int l = 0; l < k; ++l) {
    for (double& sum : pass.means[l]) sum = pass.totals[l] > 0 ? sum / pass.totals[l] : 0;
  }
  return pass;
}

}  // namespace formicarium
