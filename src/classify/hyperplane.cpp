#include "classify/hyperplane.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/indices.hpp"
#include "base/random.hpp"
#include "classify/simd_operations.hpp"

namespace formicarium {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The solver terminates after the work of this many passes over all rows. Only a huge C comes near it.
constexpr double maxPasses = 20000;

class DualSolver {
 public:
  DualSolver(const Matrix<float>& points, std::span<const int> negatives, std::span<const int> positives,
             const SvmSettings& settings)
      : settings_(settings),
        x_(Matrix<float>::makeFilled(getSize(negatives) + getSize(positives), points.columns)),
        centre_(points.columns),
        w_(points.columns) {
    for (const std::span<const int> side : {negatives, positives}) {
      const float sign = rows_.empty() ? -1 : 1;
      for (const int row : side) {
        std::ranges::copy(points[row], x_[getSize(rows_)].begin());
        addMultiple(centre_, 1.0F / static_cast<float>(x_.rows), points[row]);
        rows_.push_back({.sign = sign});
      }
    }
    // The bias is free, so centring changes no answer, and it makes the rows far less alike.
    double spread = 0;
    for (int i = 0; i < x_.rows; ++i) {
      addMultiple(x_[i], -1, centre_);
      spread += rows_[i].curvature = computeDotProduct(x_[i], x_[i]);
    }
    penalty_ = spread > 0 ? spread / x_.rows / std::sqrt(x_.columns) : 1;
    for (Row& row : rows_) row.curvature += penalty_;
  }

  Hyperplane solve() {
    Random random(1);
    std::vector<int> active = makeIndexRange(x_.rows);
    double violation = infinity;
    double goal = 0.1;  // When the active rows meet it, all rows are looked at again.
    for (double passes = 0; passes < maxPasses;) {
      const bool complete = getSize(active) == x_.rows;
      passes += (getSize(active) + 1.0) / x_.rows;
      random.shuffle(active);
      violation = runEpoch(active, violation);
      if (complete && violation <= settings_.tolerance) break;
      if (complete) goal = std::max(std::min(goal, violation / 4), settings_.tolerance / 2);
      if (violation <= goal) active = makeIndexRange(x_.rows);
    }
    return {w_, computeBias() - computeDotProduct(w_, centre_)};
  }

 private:
  struct Row {
    double sign = 0;  ///< y.
    double alpha = 0;
    double curvature = 0;
  };

  /// Optimises each active multiplier in turn, and drops the rows that are held at a bound by more than
  /// `slack`. Returns the worst violation met.
  double runEpoch(std::vector<int>& active, double slack) {
    const double cost = settings_.cost;
    double worst = 0;
    int kept = 0;
    for (const int i : active) {
      Row& row = rows_[i];
      const double gradient = row.sign * (computeDotProduct(w_, x_[i]) + bias_ + penalty_ * imbalance_) - 1;
      const bool isAtBound = gradient > 0 ? row.alpha == 0 : row.alpha == cost;
      if (isAtBound && std::abs(gradient) > slack) continue;
      active[kept++] = i;
      if (isAtBound) continue;
      worst = std::max(worst, std::abs(gradient));
      const double alpha = std::clamp(row.alpha - gradient / row.curvature, 0.0, cost);
      const double change = (alpha - row.alpha) * row.sign;
      row.alpha = alpha;
      imbalance_ += change;
      addMultiple(w_, static_cast<float>(change), x_[i]);
    }
    active.resize(kept);
    bias_ += penalty_ * imbalance_;
    return std::max({worst, penalty_ * std::abs(imbalance_), std::abs(imbalance_) / cost});
  }

  /// The middle of the biases that the multipliers allow, as in SMO. It matters when no row is on the margin.
  double computeBias() const {
    double low = -infinity;
    double high = infinity;
    for (int i = 0; i < x_.rows; ++i) {
      const Row& row = rows_[i];
      const double onMargin = row.sign - computeDotProduct(w_, x_[i]);
      const bool canRise = row.alpha < settings_.cost;
      const bool canFall = row.alpha > 0;
      if (row.sign > 0 ? canRise : canFall) low = std::max(low, onMargin);
      if (row.sign > 0 ? canFall : canRise) high = std::min(high, onMargin);
    }
    return std::isfinite(low + high) ? (low + high) / 2 : bias_;
  }

  SvmSettings settings_;
  Matrix<float> x_;
  std::vector<float> centre_;
  std::vector<float> w_;  ///< Σ α_i y_i x_i.
  std::vector<Row> rows_;
  double bias_ = 0;
  double imbalance_ = 0;  ///< Σ α_i y_i.
  double penalty_ = 1;    ///< On the square of the imbalance.
};

}  // namespace

double Hyperplane::computeDecisionValue(std::span<const float> point) const {
  return computeDotProduct(weights, point) + bias;
}

Hyperplane fitLinearSvm(const Matrix<float>& points, std::span<const int> negatives,
                        std::span<const int> positives, const SvmSettings& settings) {
  return DualSolver(points, negatives, positives, settings).solve();
}

}  // namespace formicarium
