#include "stats/significance.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "stats/distributions.hpp"
#include "stats/scores.hpp"

namespace formicarium {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Means of the same scores differ in their last digits when they are summed in another order.
bool isTie(double a, double b) { return std::abs(a - b) <= 1e-12 * std::max(std::abs(a), std::abs(b)); }

}  // namespace

std::vector<double> computeRanks(std::span<const double> scores) {
  std::vector<double> ranks;
  for (const double score : scores) {
    double rank = 0.5;
    for (const double other : scores) {
      if (isTie(score, other)) {
        rank += 0.5;
      } else if (other > score) {
        rank += 1;
      }
    }
    ranks.push_back(rank);
  }
  return ranks;
}

FriedmanTest runFriedmanTest(const Matrix<double>& scores) {
  const double n = scores.rows;
  const double k = scores.columns;
  const double middle = (k + 1) / 2;
  // Ranks are whole or half numbers, so these sums are exact and can be compared for equality.
  std::vector<double> rankSums(scores.columns);
  double total = 0;
  for (int row = 0; row < scores.rows; ++row) {
    const std::vector<double> ranks = computeRanks(scores[row]);
    for (int method = 0; method < scores.columns; ++method) {
      rankSums[method] += ranks[method];
      total += n * (ranks[method] - middle) * (ranks[method] - middle);
    }
  }
  FriedmanTest test{.dataSets = scores.rows};
  double between = 0;
  for (const double sum : rankSums) {
    test.meanRanks.push_back(sum / n);
    between += (sum - n * middle) * (sum - n * middle);
  }
  test.criticalDifference = computeNormalRangeQuantile(1 - significanceLevel, scores.columns) /
                            std::numbers::sqrt2 * std::sqrt(k * (k + 1) / (6 * n));
  if (total == 0) return test;
  // Dividing by the spread that the ranks really have is the correction for ties.
  test.chiSquare = n * (k - 1) * between / total;
  test.p = computeChiSquareTail(test.chiSquare, k - 1);
  test.imanDavenport = between == total ? infinity : (n - 1) * between / (total - between);
  test.imanDavenportP = computeFTail(test.imanDavenport, k - 1, (k - 1) * (n - 1));
  return test;
}

PairedTest runCorrectedTTest(std::span<const double> first, std::span<const double> second,
                             double testToTrain) {
  const int splits = getSize(first);
  std::vector<double> differences;
  for (int split = 0; split < splits; ++split) {
    differences.push_back(isTie(first[split], second[split]) ? 0 : first[split] - second[split]);
  }
  const auto [mean, sd] = computeMeanStd(differences);
  if (splits < 2 || mean == 0) return {.difference = mean};
  const double t =
      sd > 0 ? mean / (sd * std::sqrt(1.0 / splits + testToTrain)) : std::copysign(infinity, mean);
  return {mean, t, computeFTail(t * t, 1, splits - 1)};
}

std::vector<double> applyHolmCorrection(std::span<const double> pValues) {
  std::vector<double> adjusted;
  for (const double p : pValues) {
    double largest = 0;
    for (const double smaller : pValues) {
      if (smaller > p) continue;
      const auto stillOpen = std::ranges::count_if(pValues, [&](double other) { return other >= smaller; });
      largest = std::max(largest, smaller * static_cast<double>(stillOpen));
    }
    adjusted.push_back(std::min(largest, 1.0));
  }
  return adjusted;
}

}  // namespace formicarium
