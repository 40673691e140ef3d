// The means family beside extreme values, against double-precision arithmetic on the table's own cells.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "cluster/analysis/evaluation.hpp"
#include "cluster/analysis/explain.hpp"
#include "reference.hpp"
#include "support/tables.hpp"

namespace formicarium::testing {
namespace {

constexpr int rowCount = 90;

/// Two groups in column 0, in [0, 4] and [5, 9] plus `offset`; the first `outlierCount` rows are `outlier`.
Table makeOutlierTable(int columnCount, double offset, double outlier, int outlierCount, int seed) {
  Table table = makeRandomPoints(rowCount, columnCount, seed);
  Random random(seed);
  for (int row = 0; row < rowCount; ++row)
    table.columns[0].numbers[row] =
        row < outlierCount ? outlier : offset + 5 * (row % 2) + 4 * random.nextUniform();
  return table;
}

/// Checks the objective, memberships, centres, profiles and assignment of `result` against `table`.
void checkAgainstReference(const Table& table, const Clustering& result, bool scaled) {
  const Matrix<double> means = result.space.model->decodeCentres(result.centres).means;
  auto distances = Matrix<double>::makeFilled(rowCount, result.clusterCount());
  for (int j = 0; j < means.columns; ++j) {
    const std::vector<double>& values = table.columns[j].numbers;
    double mean = 0, variance = 0;
    for (const double value : values) mean += value / rowCount;
    for (const double value : values) variance += (value - mean) * (value - mean) / rowCount;
    for (int row = 0; row < rowCount; ++row) {
      for (int l = 0; l < result.clusterCount(); ++l)
        distances[row][l] += std::pow(values[row] - means[l][j], 2) / (scaled ? variance : 1);
    }
  }
  double cost = 0;
  for (int i = 0; i < getSize(distances.values); ++i)
    cost += std::pow(result.memberships.values[i], result.alpha) * distances.values[i];
  // Decoding a z-score of an outlier rounds it by an ulp, which is not small beside the other rows' spread.
  const double decodingError = scaled ? 1e-28 * rowCount : 0;
  CHECK(std::abs(result.objective - cost) <= 1e-4 * cost + decodingError);
  CHECK(assignNewRows(result, table).labels == result.labels);
  const std::vector<ClusterProfile> profiles = computeClusterProfiles(result, means.columns);
  for (int l = 0; l < result.clusterCount() && result.alpha == 1; ++l) {
    double inside = 0, outside = 0;
    for (int row = 0; row < rowCount; ++row)
      (result.labels[row] == l ? inside : outside) += table.columns[0].numbers[row];
    inside /= profiles[l].size;
    outside /= rowCount - profiles[l].size;
    CHECK(std::abs(means[l][0] - inside) <= 1e-3 + 1e-7 * std::abs(inside));
    for (const ClusterTrait& trait : profiles[l].traits) {
      if (trait.column != table.columns[0].name) continue;
      CHECK(trait.inside == doctest::Approx(inside).epsilon(1e-12));
      CHECK(trait.outside == doctest::Approx(outside).epsilon(1e-12));
    }
  }
}

TEST_CASE("outliers up to 1e15 times the spread leave the other rows' clustering exact") {
  int seed = 0;
  for (const double outlier : {1e3, 1e5, -999999999.0, -999999999999.0, 9e15, 0.0}) {
    for (const int outlierCount : {1, 50}) {
      for (const int columnCount : {1, 3}) {
        const Table table =
            makeOutlierTable(columnCount, outlier == 0 ? 1.7e12 : 0, outlier, outlierCount, ++seed);
        const ClusterProblem problem = makeProblem(table);
        for (const std::string method : {"kmeans", "fcm", "gka"}) {
          for (const std::string scale : {"none", "z"}) {
            INFO(method, " ", scale, " ", outlier, " × ", outlierCount, ", columns: ", columnCount);
            SettingValues settings{{"k", "3"}, {"scale", scale}, {"seed", std::to_string(seed)}};
            if (method == "gka")
              settings.insert({{"population", "8"}, {"generations", "25"}, {"mutation", "0"}});
            checkAgainstReference(table, runToEnd(problem, method, settings)->getBestClustering(),
                                  scale == "z");
          }
        }
      }
    }
  }
}

TEST_CASE("the size of an outlier changes neither the other rows' cost nor their silhouette") {
  const auto clusterWithOutlier = [](double outlier) {
    return runToEnd(makeProblem(makeOutlierTable(2, 0, outlier, 1, 1)), "kmeans",
                    {{"scale", "none"}, {"start-rows", "1,2,3"}})
        ->getBestClustering();
  };
  const Clustering expected = clusterWithOutlier(-100), actual = clusterWithOutlier(-9e15);
  CHECK(!expected.space.points->isPrecise());
  CHECK(actual.labels == expected.labels);
  CHECK(actual.objective == doctest::Approx(expected.objective));
  CHECK(*computeClusterIndices(actual).silhouette ==
        doctest::Approx(*computeClusterIndices(expected).silhouette));
  CHECK(*computeClusterIndices(actual).xieBeni == doctest::Approx(*computeClusterIndices(expected).xieBeni));
}

TEST_CASE("bundled tables use the float kernels") {
  for (const char* name : {"iris", "wine", "wdbc", "spambase", "sonar", "mushroom"}) {
    INFO(std::string(name));
    CHECK(!PointSpace(loadBundled(name), true).isPrecise());
  }
}

TEST_CASE("the share of a category is never negative, and is exactly 0 where the category is absent") {
  const Clustering result = runToEnd(makeProblem(loadBundled("mushroom")), "kmeans")->getBestClustering();
  const auto isShare = [](double value) { return value == 0 || (value > 1e-5 && value <= 1); };
  CHECK(std::ranges::all_of(result.space.model->decodeCentres(result.centres).means.values, isShare));
  for (const ClusterProfile& profile : computeClusterProfiles(result, 200)) {
    for (const ClusterTrait& trait : profile.traits) CHECK((isShare(trait.inside) && isShare(trait.outside)));
  }
}

}  // namespace
}  // namespace formicarium::testing
