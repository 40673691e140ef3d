#include "select/ants/subset_measures.hpp"

#include <doctest/doctest.h>

#include "support.hpp"

using namespace formicarium;
using namespace formicarium::testing;
using doctest::Approx;

TEST_CASE("the three measures of a subset, by hand") {
  const Problem problem =
      makeProblem(makeSamples({{0, 0.5F, 0.5F, 1}, {0, 0, 1, 1}, {0.5F, 0.5F, 0.5F, 0.5F}}, {0, 0, 1, 1}));
  SubsetMeasures measures(*problem, {0, 1, 2}, {3, 1, 0, 2});
  // An outer row has one row of each class next to it, and an inner row lies on one of the other class.
  CHECK(measures.computePurity(std::vector{0}) == Approx((0.5 + 0 + 0 + 0.5) / 4));
  CHECK(measures.computePurity(std::vector{1}) == Approx(1));
  CHECK(measures.computePurity(std::vector{2}) == Approx(1.0 / 3));
  // A copy of the class has r = 1 with it, and one feature on four rows has a ridge of 1.
  CHECK(measures.computeExplainedVariance(std::vector{1}) == Approx(0.5));
  CHECK(measures.computeSummedSeparation(std::vector{1}) == Approx(1));
  CHECK(measures.computeSummedSeparation(std::vector{2}) == 0);
  // The first has r² = 1/2 with both the class and its copy: the sum's covariance is 3/2, its variance 5/2.
  CHECK(measures.computeSummedSeparation(std::vector{0, 1}) == Approx(1.5 * 1.5 / 2.5));
}

TEST_CASE("purity agrees with a reference sum over pairs, whatever the sizes of the classes") {
  Random random(3);
  for (const int rows : {7, 32, 33, 101}) {
    Samples samples = makeRandomSamples(random, rows, 3, 4);
    for (int row = 0; row < rows; ++row) samples.y[row] = row == 0 ? 3 : random.nextInt(3);
    double sum = 0;
    for (int a = 0; a < rows; ++a) {
      double sameClassWeight = 0;
      double all = 0;
      for (int b = 0; b < rows; ++b) {
        const auto square = [&](int f) { return std::pow(samples.x[f][a] - samples.x[f][b], 2.0); };
        const double weight = a == b ? 0 : std::pow((square(0) + square(2)) / 2 + 4e-5, -8);
        all += weight;
        sameClassWeight += samples.y[a] == samples.y[b] ? weight : 0;
      }
      sum += sameClassWeight / all;
    }
    const Problem problem = makeProblem(samples);
    CHECK(SubsetMeasures(*problem, {0, 1, 2}, random.sample(rows, rows)).computePurity(std::vector{0, 2}) ==
          Approx(sum / rows));
  }
}

TEST_CASE("the variance fraction that a sum explains agrees with forming the sum, row by row") {
  const Problem problem = makeSelectionProblem(loadBundled("wine"));
  const Samples& samples = problem->getSamples();
  const std::vector<int> subset{1, 3, 6, 10};
  double explained = 0;
  double variance = 0;
  for (int c = 0; c < samples.classes; ++c) {
    std::vector<float> indicator(samples.rowCount());
    for (int row = 0; row < samples.rowCount(); ++row) indicator[row] = samples.y[row] == c ? 1 : 0;
    std::vector<float> sum(samples.rowCount());
    for (const int feature : subset) {
      const std::vector<float> x(samples.x[feature].begin(), samples.x[feature].end());
      const auto slope =
          static_cast<float>(computeReferenceCovariance(x, indicator) / computeReferenceCovariance(x, x));
      for (int row = 0; row < samples.rowCount(); ++row) sum[row] += slope * x[row];
    }
    explained +=
        std::pow(computeReferenceCovariance(sum, indicator), 2) / computeReferenceCovariance(sum, sum);
    variance += computeReferenceCovariance(indicator, indicator);
  }
  CHECK(SubsetMeasures(*problem, subset, {0, 100}).computeSummedSeparation(std::vector{0, 1, 2, 3}) ==
        Approx(explained / variance));
}

TEST_CASE("the variance fraction explained agrees with ridge regression on the class indicators") {
  const Problem problem = makeSelectionProblem(loadBundled("wine"));
  Samples both = problem->getSamples();
  for (int c = 0; c < 3; ++c, ++both.x.rows) {
    for (const int label : both.y) both.x.values.push_back(label == c ? 1 : 0);
  }
  const std::vector<int> subset{0, 3, 6, 9, 12};
  NestedMatrix correlations(5, std::vector<double>(5));
  NestedMatrix products = correlations;
  double variance = 0;
  for (int c = 13; c < 16; ++c) {
    const double classVariance = computeReferenceCovariance(both.x[c], both.x[c]);
    variance += classVariance;
    for (int i = 0; i < 5; ++i) {
      for (int j = 0; j < 5; ++j) {
        correlations[i][j] =
            computeReferenceCorrelation(both, subset[i], subset[j]) + (i == j ? 4.0 * 5 / 178 : 0);
        products[i][j] += classVariance * computeReferenceCorrelation(both, subset[i], c) *
                          computeReferenceCorrelation(both, subset[j], c);
      }
    }
  }
  CHECK(SubsetMeasures(*problem, subset, {0, 100}).computeExplainedVariance(std::vector{0, 1, 2, 3, 4}) ==
        Approx(computeQuotientTrace(correlations, products) / variance));
}
