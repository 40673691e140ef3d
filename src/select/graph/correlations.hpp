#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace formicarium {

/// Callback that receives the progress of a long operation, from 0 to 1. May be empty.
using Progress = std::function<void(double)>;

struct Neighbour {
  int feature = 0;
  float strength = 0;  ///< |r|.
};

/// The Pearson correlation r of every pair of features. A constant feature has r = 0 with every other.
class Correlations {
 public:
  /// `x` is features × rows.
  explicit Correlations(const Matrix<float>& x, const Progress& progress = {});

  int featureCount() const { return features_; }
  std::int64_t pairCount() const { return std::int64_t{features_} * (features_ - 1) / 2; }

  float getCorrelation(int a, int b) const {
    return a == b ? 1 : getPackedPair(getRowStart(std::max(a, b)) + std::min(a, b));
  }
  float getStrength(int a, int b) const { return std::abs(getCorrelation(a, b)); }
  /// r between `feature` and each feature of a lower index, stored in `buffer`.
  std::span<const float> getLowerRow(int feature, std::vector<float>& buffer) const;

  /// Of |r|, over all pairs.
  double getMean() const { return mean_; }
  double getDeviation() const { return deviation_; }

  /// |r| softmax-scaled over all pairs: the weight of the edge between two features.
  float getWeight(int a, int b) const;
  /// Turns correlations into weights, in place.
  void toWeights(std::span<float> correlations) const;
  /// The least |r| that has this weight. It is above 1 for a weight that no pair could reach.
  double convertWeightToStrength(double weight) const;

  /// By feature, the `count` others with the largest |r| of at least `minStrength`, strongest first.
  std::vector<std::vector<Neighbour>> findStrongestNeighbours(int count, double minStrength = 0) const;

 private:
  static std::size_t getRowStart(int feature) {
    return static_cast<std::size_t>(feature) * (feature - 1) / 2;
  }

  // The float r + 3 always has the same top byte, so only the other three are kept. That rounds r to about
  // 10⁻⁷, which is no worse than the product that gave it, and saves a quarter of the graph's memory.
  static constexpr std::size_t bytesKept = 3;
  static constexpr float shift = 3;
  static_assert(std::endian::native == std::endian::little);

  struct Byte {
    Byte() {}  // NOLINT(*-member-init,*-equals-default): spares zeroing millions that are about to be set.
    std::uint8_t bits;
  };

  float getPackedPair(std::size_t pair) const { return unpack(&triangle_[bytesKept * pair]); }
  static float unpack(const Byte* bytes) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes, sizeof(bits));
    return std::bit_cast<float>((bits & 0x00ffffffU) | 0x40000000U) - shift;
  }
  void appendRow(std::span<const float> row);

  int features_;
  std::vector<Byte> triangle_;  ///< With a spare byte at the end, so that a whole float can be moved.
  double mean_ = 0;
  double deviation_ = 0;
};

}  // namespace formicarium
