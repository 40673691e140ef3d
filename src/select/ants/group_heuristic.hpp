#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>

#include "classify/simd_operations.hpp"

namespace formicarium {

/// GCACO's inner loops: an ant's view of the group that it is in, by position in the group. Every array is
/// padded to a multiple of `padding`. Groups are often tiny, and unrolling would add branches that
/// mispredict.
class GroupHeuristic {
 public:
  static constexpr int padding = FloatBatch::size;
  static constexpr float heuristicFloor = 1e-6F;

  /// `attraction` is τ^α, and `buffer` holds as many numbers.
  GroupHeuristic(std::span<const float> relevance, const double* attraction, float* buffer)
      : relevance_(relevance), attraction_(attraction), weightSums_(buffer) {
    // A simple zero-fill loop would become a call to the browser, which costs more than a small group does.
#pragma nounroll
    for (int u = 0; u < getSize(relevance_); u += padding)
      (loadBatch(&relevance_[u]) * 0).store_unaligned(buffer + u);
  }

  /// Takes one more of the ant's picks into account, by its weights to the group.
  void addPick(const float* weights) {
#pragma nounroll
    for (int u = 0; u < getSize(relevance_); u += padding) {
      (loadBatch(weightSums_ + u) + loadBatch(weights + u)).store_unaligned(weightSums_ + u);
    }
    perPick_ = 1 / static_cast<float>(++picks_);
  }

  int pickCount() const { return picks_; }
  float getRelevance(int u) const { return relevance_[u]; }
  /// The mean weight to the picks.
  float getRedundancy(int u) const { return weightSums_[u] * perPick_; }
  /// η.
  float getHeuristic(int u) const { return std::max(getRelevance(u) - getRedundancy(u), heuristicFloor); }

  /// Sets `weights` to τ^α η^β. The usual values of β avoid the call to pow.
  void computeWeights(double beta, double* weights) const {
    if (beta == 0) {
      std::copy_n(attraction_, relevance_.size(), weights);
    } else if (beta == 1) {
      const FloatBatch perPick(perPick_);
#pragma nounroll
      for (int u = 0; u < getSize(relevance_); u += padding) {
        const FloatBatch excess = loadBatch(&relevance_[u]) - loadBatch(weightSums_ + u) * perPick;
        const auto eta = std::bit_cast<FourFloats>(xsimd::max(excess, FloatBatch(heuristicFloor)).data);
        FourDoubles product;
        std::memcpy(&product, attraction_ + u, sizeof(product));
        product *= __builtin_convertvector(eta, FourDoubles);
        std::memcpy(weights + u, &product, sizeof(product));
      }
    } else {
      for (int u = 0; u < getSize(relevance_); ++u)
        weights[u] = attraction_[u] * std::pow(getHeuristic(u), beta);
    }
  }

 private:
  // The compiler's own vectors, since xsimd cannot widen floats in WebAssembly.
  using FourFloats [[gnu::vector_size(16)]] = float;
  using FourDoubles [[gnu::vector_size(32)]] = double;

  std::span<const float> relevance_;
  const double* attraction_;
  float* weightSums_;
  int picks_ = 0;
  float perPick_ = 0;
};

}  // namespace formicarium
