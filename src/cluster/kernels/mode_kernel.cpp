#include "cluster/kernels/mode_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <type_traits>

#include "cluster/kernels/memberships.hpp"
#include "cluster/kernels/mode_simd.hpp"

namespace formicarium {
namespace {

/// Calls `work(k)`, with k a constant if it is 2: so short a loop costs more than its body.
template <class Work>
void dispatchOnWidth(int k, Work work) {
  k == 2 ? work(std::integral_constant<int, 2>()) : work(k);
}

}  // namespace

std::vector<double> makeClosenessTable(double alpha, int maxCount) {
  if (std::log2(maxCount + 1.0) >= 900 * (alpha - 1)) return {};
  std::vector<double> table(maxCount + 1, INFINITY);
  for (int d = 1; d <= maxCount; ++d) table[d] = std::pow(d, -1 / (alpha - 1));
  return table;
}

PatternDistances computePatternDistances(const CategorySpace& space, const Modes& modes) {
  auto distances = Matrix<std::uint16_t>::makeFilled(modes.rows, space.lowBytes.columns);
  for (int l = 0; l < modes.rows; ++l) countMismatches(space, modes[l], distances[l]);
  return distances;
}

Assignment assignToNearest(const CategorySpace& space, const Modes& modes) {
  const int padded = space.lowBytes.columns;
  std::vector<std::uint16_t> labels(padded);
  std::vector<std::uint16_t> minValue(padded, UINT16_MAX);
  std::vector<std::uint16_t> distances(padded);
  for (int l = 0; l < modes.rows; ++l) {
    countMismatches(space, modes[l], distances);
    for (int i = 0; i < padded; ++i) {
      labels[i] = distances[i] < minValue[i] ? static_cast<std::uint16_t>(l) : labels[i];
      minValue[i] = std::min(minValue[i], distances[i]);
    }
  }
  labels.resize(space.patternCount());
  double cost = 0;
  for (int i = 0; i < getSize(labels); ++i) cost += space.sampleWeights[i] * minValue[i];
  return {CategoryWeights(space, modes.rows, labels), cost, labels};
}

ModeKernel::ModeKernel(std::shared_ptr<const CategorySpace> space, int k, double alpha)
    : space_(std::move(space)),
      k_(k),
      alpha_(alpha),
      minusAlphaPower_(-alpha),
      closeness_(makeClosenessTable(alpha, space_->attributeCount())),
      closenessToAlpha_(closeness_) {
  for (int d = 1; d < getSize(closeness_); ++d) closenessToAlpha_[d] /= d;
}

// With t = d^(-1 / (α - 1)) and S = Σ t: w^α = t^α S^(-α), and the row's part of F is S^(1 - α).
double ModeKernel::computeWeights(const PatternDistances& distances, std::span<const int> patterns,
                                  std::span<const double> sampleWeight, Matrix<double>& weights) const {
  const int count = getSize(patterns);
  std::vector<double> sums(count, closeness_.empty() ? INFINITY : 0);
  for (int l = 0; l < k_ && !closeness_.empty(); ++l) {
    const std::uint16_t* found = distances[l].data();
    for (int i = 0; i < count; ++i) sums[i] += closeness_[found[patterns[i]]];
  }
  std::vector<double> scales = sums;
  minusAlphaPower_.raise(scales);
  double cost = 0;
  for (int i = 0; i < count; ++i) {
    double* __restrict row = weights[i].data();
    if (sums[i] == INFINITY) {
      cost += computeWeightsByRatios(distances, patterns[i], sampleWeight[i], row);
      continue;
    }
    const double scale = sampleWeight[i] * scales[i];
    for (int l = 0; l < k_; ++l) row[l] = scale * closenessToAlpha_[distances[l][patterns[i]]];
    cost += scale * sums[i];
  }
  return cost;
}

double ModeKernel::computeWeightsByRatios(const PatternDistances& distances, int pattern, double sampleWeight,
                                          double* weights) const {
  for (int l = 0; l < k_; ++l) weights[l] = distances[l][pattern];
  const double sum = computeMembershipTerms({weights, weights + k_}, alpha_);
  double cost = 0;
  for (int l = 0; l < k_; ++l) {
    if (weights[l] > 0) weights[l] = sampleWeight * std::pow(weights[l] / sum, alpha_);
    cost += weights[l] * distances[l][pattern];
  }
  return cost;
}

Assignment ModeKernel::assign(const Modes& modes) const {
  return alpha_ == 1 ? assignToNearest(*space_, modes) : assign(computePatternDistances(*space_, modes));
}

Assignment ModeKernel::assign(const PatternDistances& distances) const {
  Matrix<double> weights = CategoryWeights::makeZeroWeights(*space_, k_);
  const double cost = computeWeights(distances, makeIndexRange(weights.rows), space_->sampleWeights, weights);
  return {CategoryWeights(*space_, k_, weights), cost};
}

void ModeKernel::drawWeights(Random& random, std::span<double> weights) const {
  Random stream = random;  // A local copy stays in registers.
  for (double& weight : weights) weight = 1 - stream.nextUniform();
  random = stream;
  dispatchOnWidth(k_, [&](auto k) {
    for (double* row = weights.data(); row != weights.data() + weights.size(); row += k) {
      const double sum = std::accumulate(row + 1, row + k, row[0]);
      for (int l = 0; l < k; ++l) row[l] = sum / row[l];
    }
  });
  minusAlphaPower_.raise(weights);
}

CategoryWeights ModeKernel::drawAll(Random random) const {
  constexpr int blockRowCount = 256;
  Matrix<double> weights = CategoryWeights::makeZeroWeights(*space_, k_);
  std::vector<double> drawn;
  for (int first = 0; first < space_->rowCount(); first += blockRowCount) {
    const auto patterns =
        std::span(space_->patternByRow).subspan(first, std::min(blockRowCount, space_->rowCount() - first));
    drawn.resize(patterns.size() * k_);
    drawWeights(random, drawn);
    dispatchOnWidth(k_, [&](auto k) {
      for (int i = 0; i < getSize(patterns); ++i) {
        double* __restrict row = weights[patterns[i]].data();
        for (int l = 0; l < k; ++l) row[l] += drawn[i * k + l];
      }
    });
  }
  return {*space_, k_, weights};
}

void ModeKernel::redrawRows(std::span<const int> rows, Random random, const PatternDistances& distances,
                            CategoryWeights& categoryWeights) const {
  std::vector<int> patterns(rows.size());
  std::ranges::transform(rows, patterns.begin(), [&](int row) { return space_->patternByRow[row]; });
  auto changes = Matrix<double>::makeFilled(getSize(rows), k_ + k_ % 2);
  computeWeights(distances, patterns, std::vector<double>(rows.size(), -1), changes);
  std::vector<double> drawn(rows.size() * k_);
  drawWeights(random, drawn);
  for (int i = 0; i < changes.rows; ++i) {
    for (int l = 0; l < k_; ++l) changes[i][l] += drawn[i * k_ + l];
  }
  categoryWeights.add(*space_, patterns, changes);
}

}  // namespace formicarium
