#include "data/scaling.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/random.hpp"
#include "columns.hpp"

using namespace formicarium;

namespace {

doctest::Approx computeSoftmax(double z) { return doctest::Approx(1 / (1 + std::exp(-z))).epsilon(1e-6); }

}  // namespace

TEST_CASE("scaling is fitted on the training rows, after filling with their mean") {
  // The training column becomes 1, 3, 2, 2: mean 2, deviation √0.5.
  const Table table = makeTable({makeNumbers("x", {1, 3, NAN, 2, 4, NAN, -1e300})});
  const Samples test = Scaling(table, std::vector{0, 1, 2, 3}).transform(table, std::vector{0, 4, 5, 6});
  CHECK(test.x[0][0] == computeSoftmax(-std::sqrt(2.0)));
  CHECK(test.x[0][1] == computeSoftmax(2 * std::sqrt(2.0)));
  CHECK(test.x[0][2] == 0.5F);
  CHECK(test.x[0][3] == doctest::Approx(0));
  CHECK(test.y.empty());
}

TEST_CASE("a feature that is constant or empty in training is 0.5 everywhere") {
  const Table table = makeTable({makeNumbers("x", {0.1, 0.1, 0.1, 1e308}),
                                 makeNumbers("y", {NAN, NAN, NAN, 1}), makeCategories("z", {0, 0, 0, 1})});
  const Samples all = Scaling(table, std::vector{0, 1, 2}).transform(table, std::vector{0, 1, 2, 3});
  CHECK(all.x.values == std::vector<float>(12, 0.5F));
}

TEST_CASE("the magnitude and offset of a column do not matter") {
  for (const auto& [low, high] : {std::pair{-1e308, 1e308}, {1e-200, 3e-200}, {1e15, 1e15 + 2}}) {
    const Samples samples = scaleAll(makeTable({makeNumbers("x", {low, high})}));
    CHECK(samples.x[0][0] == computeSoftmax(-1));
    CHECK(samples.x[0][1] == computeSoftmax(1));
  }
}

TEST_CASE("categories become indicators, and rows without a class are left out") {
  const Table table = makeTable(
      {makeCategories("two", {0, 1, 0, 1, -1}), makeCategories("id", {0, 1, 2, 3, 4}, Role::ignored),
       makeCategories("three", {0, 1, 2, -1, 0}), makeCategories("class", {0, 1, 1, 0, -1}, Role::class_)});
  CHECK(getFeatureNames(table) == std::vector<std::string>{"two", "three=a", "three=b", "three=c"});
  CHECK(getFeatureColumns(table) == std::vector{0, 2, 2, 2});
  const Samples samples = scaleAll(table);
  CHECK(samples.y == std::vector{0, 1, 1, 0});
  CHECK(samples.x[0][1] == computeSoftmax(1));
  CHECK(samples.x[1][0] == computeSoftmax((2.0 / 3) / std::sqrt(1.0 / 6)));  // From 1, 0, 0, 1/3.
  CHECK(samples.x[1][3] == 0.5F);

  const ScalingReport report = reportScaling(table);
  CHECK(report.rowsWithoutClass == 1);
  CHECK(report.filledValues == 1);
  CHECK(report.expandedColumns == 1);
  CHECK(report.indicators == 3);

  const Samples part = selectRows(selectFeatures(samples, std::vector{3, 0}), std::vector{2, 0});
  CHECK(part.x.values == std::vector{samples.x[3][2], samples.x[3][0], samples.x[0][2], samples.x[0][0]});
  CHECK(part.y == std::vector{1, 0});
}

TEST_CASE("scaling rejects a table without features, and names the column that makes one too wide") {
  CHECK_THROWS_AS(scaleAll(makeTable({makeCategories("class", {0, 1}, Role::class_)})), InputError);
  std::vector<int> distinct(40000);
  std::iota(distinct.begin(), distinct.end(), 0);
  CHECK_THROWS_WITH(scaleAll(makeTable({makeCategories("street", distinct)})),
                    doctest::Contains("\"street\""));
}

TEST_CASE(
    "an outlier of up to 1e15 times the spread leaves the other rows as a double-precision reference scales "
    "them") {
  Random random(7);
  for (int exponent = 4; exponent <= 15; ++exponent) {
    const int inlierCount = 20 + random.nextInt(200);
    const double offset = exponent % 3 == 0 ? 1e3 : 0;
    std::vector<double> values(inlierCount);
    for (double& value : values) value = offset + random.nextInt(1000) / 1000.0;
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / inlierCount;
    double variance = 0;
    for (const double value : values) variance += (value - mean) * (value - mean) / inlierCount;

    const int outlierCount = exponent % 4 == 0 ? inlierCount / 4 : 1;
    values.insert(values.end(), outlierCount, (exponent % 2 == 0 ? 1 : -1) * std::pow(10.0, exponent));
    random.shuffle(values);
    const Samples samples = scaleAll(makeTable({makeNumbers("x", values)}));
    for (int row = 0; row < getSize(values); ++row)
      CHECK(samples.x[0][row] == computeSoftmax((values[row] - mean) / std::sqrt(variance)));
  }
}

TEST_CASE("a heavy tail, a second mode and a sparse column contain no extreme outliers") {
  std::vector<double> heavyTail;
  std::vector<double> bimodal;
  std::vector<double> sparse(100);
  for (int row = 0; row < 100; ++row) {
    heavyTail.push_back(std::pow(1.5, row));
    bimodal.push_back(row < 80 ? row : 1e9 + row);
  }
  sparse[3] = 1e-6;
  sparse[7] = 5;
  CHECK(findColumnsWithOutliers(
            makeTable({makeNumbers("a", heavyTail), makeNumbers("b", bimodal), makeNumbers("c", sparse)}))
            .empty());
}
