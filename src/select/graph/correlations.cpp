#include "select/graph/correlations.hpp"

#include <fmt/format.h>

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <limits>

#include "base/error.hpp"
#include "base/simd.hpp"
#include "base/text_format.hpp"

namespace formicarium {
namespace {

constexpr int lanes = FloatBatch::size;

/// Features correlated with all earlier ones in one matrix product.
constexpr int bandWidth = 192;
/// A smaller deviation of |r| is rounding error, which scaling must not blow up.
constexpr double minDeviation = 1e-6;
/// A pair's r, and its fraction of the graph's edges, of which about a third are kept.
constexpr double bytesPerPair = 6;

/// Each feature as a column with mean 0 and length 1, so that r is a dot product.
Eigen::MatrixXf normaliseColumns(const Matrix<float>& x) {
  Eigen::MatrixXf units(x.columns, x.rows);
  for (int feature = 0; feature < x.rows; ++feature) {
    const std::span<const float> values = x[feature];
    double sum = 0;
    for (const float value : values) sum += value;
    const double mean = sum / x.columns;
    double squares = 0;
    for (const float value : values) squares += (value - mean) * (value - mean);
    const double scale = squares > 0 ? 1 / std::sqrt(squares) : 0;
    for (int row = 0; row < x.columns; ++row) {
      units(row, feature) = static_cast<float>((values[row] - mean) * scale);
    }
  }
  return units;
}

struct StrengthSums {
  double sum = 0;      ///< Σ|r|.
  double squares = 0;  ///< Σr².
};

/// Holds each r to −1 .. 1, and adds it to `spread`. Out of line, since a browser optimises only between
/// calls.
[[gnu::noinline]] void accumulateStrengths(std::span<float> row, StrengthSums& spread) {
  for (float& r : row) r = std::min(std::max(r, -1.0F), 1.0F);
  // Independent lanes let the additions overlap.
  std::array<double, lanes> sums{};
  std::array<double, lanes> squares{};
  int i = 0;
  for (; i + lanes <= getSize(row); i += lanes) {
    for (int lane = 0; lane < lanes; ++lane) {
      const double strength = std::abs(row[i + lane]);
      sums[lane] += strength;
      squares[lane] += strength * strength;
    }
  }
  for (const double r : row.subspan(i)) {
    spread.sum += std::abs(r);
    spread.squares += r * r;
  }
  for (int lane = 0; lane < lanes; ++lane) {
    spread.sum += sums[lane];
    spread.squares += squares[lane];
  }
}

/// Keeps `neighbours` as the `count` strongest offered, and returns the strength that the next must reach.
float insertNeighbour(std::vector<Neighbour>& neighbours, Neighbour next, int count, float minStrength) {
  neighbours.insert(std::ranges::upper_bound(neighbours, next.strength, std::greater{}, &Neighbour::strength),
                    next);
  if (getSize(neighbours) > count) neighbours.pop_back();
  return getSize(neighbours) < count ? minStrength : std::nextafter(neighbours.back().strength, 2.0F);
}

}  // namespace

Correlations::Correlations(const Matrix<float>& x, const Progress& progress) : features_(x.rows) {
  requireMemory(
      bytesPerPair * static_cast<double>(pairCount()) + static_cast<double>(x.byteCount()),
      fmt::format("The graph of {}", formatCount(features_, "feature")),
      "Use fewer columns, or give a size to a method that needs no graph, such as fisher or relieff.");
  if (features_ < 2) return;
  triangle_.reserve(bytesKept * getRowStart(features_) + 1);
  const Eigen::MatrixXf units = normaliseColumns(x);
  Eigen::MatrixXf band(features_, std::min(bandWidth, features_));
  StrengthSums spread;
  for (int first = 0; first < features_; first += bandWidth) {
    const int width = std::min(bandWidth, features_ - first);
    const int end = first + width;
    band.topLeftCorner(end, width).noalias() =
        units.leftCols(end).transpose() * units.middleCols(first, width);
    for (int feature = first; feature < end; ++feature) {
      const std::span<float> row(band.col(feature - first).data(), feature);
      accumulateStrengths(row, spread);
      appendRow(row);
    }
    if (progress) progress(static_cast<double>(getRowStart(end)) / static_cast<double>(pairCount()));
  }

  mean_ = spread.sum / static_cast<double>(pairCount());
  const double meanSquare = spread.squares / static_cast<double>(pairCount());
  deviation_ = std::sqrt(std::max(meanSquare - mean_ * mean_, 0.0));
  if (deviation_ < minDeviation) deviation_ = 0;
}

[[gnu::noinline]] void Correlations::appendRow(std::span<const float> row) {
  const std::size_t start = bytesKept * getRowStart(getSize(row));
  triangle_.resize(start + bytesKept * row.size() + 1);
  Byte* bytes = &triangle_[start];
  for (const float r : row) {
    const float shifted = r + shift;
    std::memcpy(&bytes->bits, &shifted, sizeof(shifted));
    bytes += bytesKept;
  }
}

[[gnu::noinline]] std::span<const float> Correlations::getLowerRow(int feature,
                                                                   std::vector<float>& buffer) const {
  buffer.resize(features_);
  const std::span<float> row = std::span(buffer).first(feature);
  const Byte* bytes = triangle_.data() + bytesKept * getRowStart(feature);
  for (float& r : row) {
    r = unpack(bytes);
    bytes += bytesKept;
  }
  return row;
}

float Correlations::getWeight(int a, int b) const {
  float value = getCorrelation(a, b);
  toWeights({&value, 1});
  return value;
}

void Correlations::toWeights(std::span<float> correlations) const {
  const FloatBatch mean(static_cast<float>(mean_));
  const FloatBatch slope(deviation_ > 0 ? static_cast<float>(1 / deviation_) : 0);
  const auto scale = [&](float* values) {
    const FloatBatch exponent = (mean - xsimd::abs(FloatBatch::load_unaligned(values))) * slope;
    (1 / (1 + xsimd::exp(exponent))).store_unaligned(values);
  };
  const int whole = getSize(correlations) / lanes * lanes;
  for (int i = 0; i < whole; i += lanes) scale(&correlations[i]);
  // The rest go through the same arithmetic, so that a pair has one weight at any index.
  const std::span<float> rest = correlations.subspan(whole);
  std::array<float, lanes> padded{};
  std::ranges::copy(rest, padded.begin());
  scale(padded.data());
  std::copy_n(padded.begin(), rest.size(), rest.begin());
}

double Correlations::convertWeightToStrength(double weight) const {
  if (deviation_ == 0) return weight <= 0.5 ? 0 : std::numeric_limits<double>::infinity();
  return std::max(mean_ + deviation_ * std::log(weight / (1 - weight)), 0.0);
}

std::vector<std::vector<Neighbour>> Correlations::findStrongestNeighbours(int count,
                                                                          double minStrength) const {
  std::vector<std::vector<Neighbour>> neighbours(features_);
  if (count < 1) return neighbours;
  const auto lowest = static_cast<float>(minStrength);
  std::vector<float> bar(features_, lowest);
  std::vector<float> buffer;
  for (int a = 0; a < features_; ++a) {
    const std::span<const float> row = getLowerRow(a, buffer);
    for (int b = 0; b < a; ++b) {
      const float value = std::abs(row[b]);
      if (value >= bar[a]) bar[a] = insertNeighbour(neighbours[a], {b, value}, count, lowest);
      if (value >= bar[b]) bar[b] = insertNeighbour(neighbours[b], {a, value}, count, lowest);
    }
  }
  return neighbours;
}

}  // namespace formicarium
