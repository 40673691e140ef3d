// Judging and explaining a clustering.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "cluster/analysis/evaluation.hpp"
#include "cluster/analysis/explain.hpp"
#include "reference.hpp"
#include "stats/agreement.hpp"
#include "support/tables.hpp"

namespace formicarium::testing {
namespace {

using doctest::Approx;

Clustering makeFourPoints() {
  return runToEnd(makeProblem(loadBundled("four-points")), "kmeans",
                  {{"scale", "none"}, {"start-rows", "1,2"}})
      ->getBestClustering();
}

double computePairwiseSilhouette(const Clustering& clustering) {
  const ClusterSpace& space = clustering.space;
  const Matrix<double> distances =
      computeReferenceDistances(space, space.model->makeCentresAtRows(makeIndexRange(space.rowCount())));
  const std::vector<int> sizes = computeClusterSizes(clustering);
  double sum = 0;
  for (int i = 0; i < space.rowCount(); ++i) {
    const int own = clustering.labels[i];
    if (sizes[own] == 1) continue;
    std::vector<double> means(sizes.size());
    for (int other = 0; other < space.rowCount(); ++other) {
      const int l = clustering.labels[other];
      means[l] +=
          (space.points ? std::sqrt(distances[i][other]) : distances[i][other]) / (sizes[l] - (l == own));
    }
    const double within = std::exchange(means[own], INFINITY), nearest = std::ranges::min(means);
    sum += (nearest - within) / std::max(nearest, within);
  }
  return sum / space.rowCount();
}

TEST_CASE("agreement with classes, by hand") {
  // The last row has no class.
  const Matrix<int> counts =
      computeContingencyTable(std::vector{0, 0, 0, 1, 1, 1, -1}, 2, std::vector{0, 0, 1, 1, 2, 2, 0}, 3);
  CHECK(counts.values == std::vector{2, 1, 0, 0, 1, 2});
  // Of 15 pairs, 6 share a class, 3 a cluster and 2 both.
  CHECK(computeAdjustedRandIndex(counts) == Approx((2 - 6.0 * 3 / 15) / (4.5 - 6.0 * 3 / 15)));
  CHECK(computeNormalisedMutualInformation(counts) == Approx(2.0 / 3 * std::log(2) / (std::log(6) / 2)));
  CHECK(countMisclassifiedRows(counts) == 1);
}

TEST_CASE("equal partitions score 1 however they are numbered, and one lump scores 0") {
  for (const Matrix<int>& counts : {Matrix<int>{2, 2, {0, 5, 3, 0}}, {1, 1, {4}}, {2, 2, {1, 0, 0, 1}}}) {
    CHECK(computeAdjustedRandIndex(counts) == 1);
    CHECK(computeNormalisedMutualInformation(counts) == Approx(1));
  }
  CHECK(computeAdjustedRandIndex({2, 2, {5, 0, 3, 0}}) == Approx(0));
  CHECK(computeNormalisedMutualInformation({2, 2, {5, 0, 3, 0}}) == Approx(0));
}

TEST_CASE("the corrected Rand index of unrelated partitions averages 0") {
  Random random(1);
  double mean = 0;
  for (int trial = 0; trial < 500; ++trial) {
    auto counts = Matrix<int>::makeFilled(3, 5);
    for (int row = 0; row < 30; ++row) ++counts.values[random.nextInt(15)];
    mean += computeAdjustedRandIndex(counts) / 500;
  }
  CHECK(std::abs(mean) < 0.01);
}

TEST_CASE("the indices of four points, by hand") {
  const ClusterIndices indices = computeClusterIndices(makeFourPoints());
  CHECK(indices.partitionCoefficient == 1);
  CHECK(*indices.xieBeni == Approx(1.5 / (4 * (9 + 6.25))));
  CHECK(!indices.silhouetteSampled);
}

TEST_CASE("the silhouette is that of a pass over all pairs") {
  const Clustering modes =
      runToEnd(makeProblem(makeRandomCategories(90, 5, 2, 1)), "fkm", {{"k", "4"}})->getBestClustering();
  CHECK(*computeClusterIndices(modes).silhouette == Approx(computePairwiseSilhouette(modes)));
  const Clustering means =
      runToEnd(makeProblem(makeRandomPoints(270, 5, 1)), "kmeans", {{"k", "4"}})->getBestClustering();
  CHECK(*computeClusterIndices(means).silhouette == Approx(computePairwiseSilhouette(means)));
}

TEST_CASE("a large numeric table's silhouette is sampled, and says so") {
  const ClusterIndices indices = computeClusterIndices(
      runToEnd(makeProblem(makeRandomPoints(5000, 1, 1)), "kmeans")->getBestClustering());
  CHECK(indices.silhouetteSampled);
  CHECK(indices.silhouetteRows == 2000);
  // Two halves of a uniform line: the mean over x in (0, 1) of 1 − (x² − x + 1/2) / (3/2 − x).
  CHECK(std::abs(*indices.silhouette - (2 - 1.25 * std::log(3))) < 0.02);
}

TEST_CASE("the default tie rule finds Soybean's classes however the optimum is numbered") {
  const ClusterProblem problem = makeProblem(loadBundled("soybean-four"));
  for (int seed = 1; seed <= 6; ++seed) {
    const auto run = runToEnd(problem, "gfkm+", {{"seed", std::to_string(seed)}});
    CHECK(*scoreClustering(*run, run->getBestClustering()).ari == 1);
  }
}

TEST_CASE("a tied row goes to the cluster whose rows are most like it, or to the first") {
  // The last row is 2 from both modes, but only the second cluster has seen its z.
  const ClusterProblem problem =
      makeProblem(parseCsv("p,q,r\na,a,a\na,a,a\na,a,a\nb,b,b\nb,b,b\nb,b,z\na,b,z\n"));
  CHECK(runToEnd(problem, "fkm", {{"start-rows", "1,4"}})->getBestClustering().labels.back() == 1);
  CHECK(runToEnd(problem, "fkm", {{"start-rows", "1,4"}, {"ties", "first"}})
            ->getBestClustering()
            .labels.back() == 0);
}

TEST_CASE("profiles, ambiguous rows and one row's arithmetic, by hand") {
  const Clustering means = makeFourPoints();
  const ClusterTrait trait = computeClusterProfiles(means, 1)[0].traits[0];
  CHECK(trait.column == "y");
  CHECK(trait.inside == Approx(1));
  CHECK(trait.outside == Approx(3.5));
  const AmbiguousRow row = findAmbiguousRows(means, 1)[0];
  CHECK(row.row == 2);
  CHECK(row.margin == Approx(1 - 0.5 / 10.25));

  const Clustering modes = runToEnd(makeProblem(parseCsv("p,q,r\na,x,u\na,x,v\nb,y,w\nb,y,w\na,y,w\n")),
                                    "fkm", {{"alpha", "2"}, {"start-rows", "1,3"}})
                               ->getBestClustering();
  CHECK(computeClusterProfiles(modes, 1)[0].traits[0].category == "x");
  CHECK(findAmbiguousRows(modes, 1)[0].row == 4);
  const RowArithmetic sums = computeRowArithmetic(modes, 4);
  CHECK(sums.parts.values == std::vector<double>{0, 1, 1, 1, 0, 0});
  CHECK(sums.terms == std::vector{0.5, 1.0});
  CHECK(sums.computed[1] == Approx(2.0 / 3));
}

}  // namespace
}  // namespace formicarium::testing
