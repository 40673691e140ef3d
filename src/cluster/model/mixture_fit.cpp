#include "cluster/model/mixture_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace formicarium {
namespace {

/// Keeps an empty cluster's parameters defined without a prior.
constexpr double minPseudoRowCount = 1e-9;
/// As a share of the variable's variance. It keeps a component from collapsing onto a few equal values.
constexpr double minVariance = 0.002;

// The adaptive prior.
/// Total shrinkage would stop EM from ever finding a difference in a variable.
constexpr double maxShrinkage = 0.9;
/// In a large table even negligible differences exceed chance. So, as in the BIC, the charge for a variable
/// grows with the logarithm of the rows beyond this many.
constexpr double referenceRowCount = 100;
/// Pseudo-rows for each weight, which discourage tiny clusters.
constexpr double weightPseudoRowCount = 5;
/// Real tails are heavier than normal ones, so sample variances differ by more than normal theory predicts.
constexpr double varianceOverdispersion = 5;

/// Sets `tilted` to the distribution proportional to shares[c] exp(θ c) whose mean score is `targetScore`.
void tiltDistribution(const MixedVariable& variable, double targetScore, std::span<double> tilted) {
  constexpr int maxIterations = 8;
  constexpr double tolerance = 0.01;
  const double spacing = variable.scores[1] - variable.scores[0];
  double theta = targetScore;  // Exact for a normal distribution.
  for (int iteration = 0;; ++iteration) {
    const double maxExponent = 30.0 / variable.levelCount();
    const double ratio = std::exp(std::clamp(theta * spacing, -maxExponent, maxExponent));
    double power = 1;
    double total = 0;
    double mean = 0;
    double meanSquare = 0;
    for (int c = 0; c < getSize(tilted); ++c, power *= ratio) {
      total += tilted[c] = variable.shares[c] * power;
      mean += tilted[c] * variable.scores[c];
      meanSquare += tilted[c] * variable.scores[c] * variable.scores[c];
    }
    mean /= total;
    if (iteration == maxIterations || std::abs(targetScore - mean) < tolerance) {
      for (double& share : tilted) share /= total;
      return;
    }
    theta += std::clamp((targetScore - mean) / (meanSquare / total - mean * mean + tolerance), -1.0, 1.0);
  }
}

class MixtureFitter {
 public:
  MixtureFitter(const Matrix<double>& sums, MixturePrior prior)
      : sums_(sums),
        prior_(prior),
        k_(sums.rows),
        totals_(k_),
        means_(k_),
        fitted_{Matrix<double>::makeFilled(k_, sums.columns)} {}

  FittedMixture fit(const MixedSpace& space) && {
    fitWeights();
    for (const MixedVariable& variable : space.variables)
      variable.isContinuous() ? fitNormals(variable.firstSlot) : fitProbabilities(variable);
    if (prior_.isAdaptive && !hasDifference_) equaliseWeights();
    return std::move(fitted_);
  }

 private:
  double getFixedPseudoRows() const { return std::max(prior_.pseudoRowCount, minPseudoRowCount); }

  /// Returns the pseudo-rows for `count` parameters of each cluster, whose differences between clusters have
  /// the statistic `chiSquare`. Their shrinkage is James and Stein's: the share of it that chance explains.
  double choosePseudoRows(double chiSquare, int count) {
    if (count == 0 || k_ == 1) return getFixedPseudoRows();
    const double degrees = count * (k_ - 1 + extraDegrees_);
    const double meanSize = std::accumulate(totals_.begin(), totals_.end(), 0.0) / k_;
    const double shrinkage = std::min(degrees / (chiSquare + 1e-9), maxShrinkage);
    hasDifference_ |= shrinkage < 0.5;
    const double pseudoRows = std::max(meanSize * shrinkage / (1 - shrinkage), getFixedPseudoRows());
    fitted_.penalty += degrees / 2 * std::log1p(meanSize / pseudoRows);  // The Occam factor.

    return pseudoRows;
  }

  void fitWeights() {
    const double pseudoRows = prior_.isAdaptive ? weightPseudoRowCount : getFixedPseudoRows();
    double total = 0;
    for (int l = 0; l < k_; ++l) total += sums_[l][0] + pseudoRows;
    for (int l = 0; l < k_; ++l) {
      fitted_.parameters[l][0] = (sums_[l][0] + pseudoRows) / total;
      fitted_.penalty -= pseudoRows * std::log(k_ * fitted_.parameters[l][0]);
    }
    extraDegrees_ = std::log2(std::max((total - k_ * pseudoRows) / referenceRowCount, 1.0)) / 2;
  }

  /// If no variable clearly differs, the components nearly coincide, and the largest weight would take every
  /// row. Equal weights fit as well, and leave the labels to the remaining differences.
  void equaliseWeights() {
    for (int l = 0; l < k_; ++l) {
      fitted_.penalty += weightPseudoRowCount * std::log(k_ * fitted_.parameters[l][0]);
      fitted_.parameters[l][0] = 1.0 / k_;
    }
  }

  /// Shrinks `means_`, which holds sums on entry, toward 0. `variance` is that of one value.
  void shrinkMeans(double variance) {
    double chiSquare = 0;
    for (int l = 0; l < k_; ++l)
      chiSquare += means_[l] * means_[l] / (totals_[l] + minPseudoRowCount) / variance;
    const double pseudoRows = choosePseudoRows(chiSquare, 1);
    for (int l = 0; l < k_; ++l) {
      means_[l] /= totals_[l] + pseudoRows;
      fitted_.penalty += pseudoRows * means_[l] * means_[l] / (2 * variance);
    }
  }

  void fitProbabilities(const MixedVariable& variable) {
    const int levelCount = variable.levelCount();
    const auto getCounts = [&](int l) { return sums_[l].subspan(variable.firstSlot, levelCount); };
    const auto getOutput = [&](int l) {
      return fitted_.parameters[l].subspan(variable.firstSlot, levelCount);
    };
    int freeCount = variable.countFreeParameters();
    for (int l = 0; l < k_; ++l) {
      totals_[l] = std::accumulate(getCounts(l).begin(), getCounts(l).end(), 0.0);
      std::ranges::copy(variable.shares, getOutput(l).begin());  // The prior's mean.
    }
    // An ordinal variable's prior is the table's distribution, shifted to the cluster's mean level.
    if (prior_.isAdaptive && variable.kind == VariableKind::ordinal && freeCount > 1) {
      for (int l = 0; l < k_; ++l)
        means_[l] =
            std::inner_product(variable.scores.begin(), variable.scores.end(), getCounts(l).begin(), 0.0);
      shrinkMeans(1);
      for (int l = 0; l < k_; ++l) tiltDistribution(variable, means_[l], getOutput(l));
      --freeCount;
    }
    double pseudoRows = getFixedPseudoRows();
    if (prior_.isAdaptive) {
      double chiSquare = 0;
      for (int l = 0; l < k_; ++l) {
        for (int c = 0; c < levelCount; ++c) {
          const double expected = totals_[l] * getOutput(l)[c];
          chiSquare += (getCounts(l)[c] - expected) * (getCounts(l)[c] - expected) / (expected + 0.1);
        }
      }
      pseudoRows = choosePseudoRows(chiSquare, freeCount);
    }
    for (int l = 0; l < k_; ++l) {
      for (int c = 0; c < levelCount; ++c) {
        const double priorShare = getOutput(l)[c];
        const double share = getOutput(l)[c] =
            (getCounts(l)[c] + pseudoRows * priorShare) / (totals_[l] + pseudoRows);
        if (prior_.pseudoRowCount > 0 && priorShare > 0)
          fitted_.penalty += pseudoRows * priorShare * std::log(priorShare / share);
      }
    }
  }

  /// Returns the weighted sum of squared deviations from `mean`.
  double computeScatter(int cluster, int slot, double mean) const {
    const std::span<const double> moments = sums_[cluster].subspan(slot, 3);
    return std::max(moments[2] - 2 * mean * moments[1] + mean * mean * moments[0], 0.0);
  }

  void fitNormals(int slot) {
    if (prior_.isAdaptive) return fitAdaptiveNormals(slot);
    const double pseudoRows = getFixedPseudoRows();  // Of a standard normal.
    for (int l = 0; l < k_; ++l) {
      const double total = sums_[l][slot] + pseudoRows;
      const double mean = fitted_.parameters[l][slot] = sums_[l][slot + 1] / total;
      const double variance = fitted_.parameters[l][slot + 1] =
          std::max((computeScatter(l, slot, mean) + pseudoRows * (1 + mean * mean)) / total, minVariance);
      fitted_.penalty += pseudoRows * (std::log(variance) + (1 + mean * mean) / variance - 1) / 2;
    }
  }

  /// Shrinks the means toward the table's, and the variances toward their pooled value.
  void fitAdaptiveNormals(int slot) {
    double scatter = getFixedPseudoRows();
    double total = getFixedPseudoRows();
    for (int l = 0; l < k_; ++l) {
      total += totals_[l] = sums_[l][slot];
      means_[l] = sums_[l][slot + 1];
      scatter += computeScatter(l, slot, means_[l] / (totals_[l] + minPseudoRowCount));
    }
    const double pooled = std::max(scatter / total, minVariance);
    shrinkMeans(pooled);
    double chiSquare = 0;
    for (int l = 0; l < k_; ++l) {
      const double excess = computeScatter(l, slot, means_[l]) / pooled - totals_[l];
      chiSquare += excess * excess / (2 * totals_[l] + minPseudoRowCount);
    }
    const double pseudoRows = choosePseudoRows(chiSquare / varianceOverdispersion, 1);
    for (int l = 0; l < k_; ++l) {
      fitted_.parameters[l][slot] = means_[l];
      const double variance = fitted_.parameters[l][slot + 1] =
          std::max((computeScatter(l, slot, means_[l]) + pseudoRows * pooled) / (totals_[l] + pseudoRows),
                   minVariance);
      fitted_.penalty += pseudoRows * (std::log(variance / pooled) + pooled / variance - 1) / 2;
    }
  }

  const Matrix<double>& sums_;
  MixturePrior prior_;
  int k_;
  bool hasDifference_ = false;  ///< Chance explains less than half of some variable's differences.
  double extraDegrees_ = 0;     ///< For each parameter of a cluster.
  std::vector<double> totals_;  ///< Each cluster's observed weight in the current variable.
  std::vector<double> means_;
  FittedMixture fitted_;
};

}  // namespace

FittedMixture fitMixture(const MixedSpace& space, const Matrix<double>& sums, MixturePrior prior) {
  return MixtureFitter(sums, prior).fit(space);
}

}  // namespace formicarium
