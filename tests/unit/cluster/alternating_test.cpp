// k-means, fuzzy c-means, k-modes and fuzzy k-modes.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "cluster/analysis/evaluation.hpp"
#include "cluster/kernels/fixed_power.hpp"
#include "cluster/methods/initialisation.hpp"
#include "reference.hpp"
#include "support/tables.hpp"

namespace formicarium::testing {
namespace {

using doctest::Approx;

/// Two kinds of row, and the last between them.
constexpr const char* fiveRows = "p,q,r\na,x,u\na,x,v\nb,y,w\nb,y,w\na,y,w\n";

/// Follows a run half-step by half-step with the plain formulas, each time from where the run stood.
void checkHalfSteps(ClusterRun& run, double tolerance) {
  const double alpha = run.getSetup().alpha;
  finishPhase(run);
  while (!run.isDone()) {
    const Clustering before = run.getBestClustering();
    finishPhase(run);
    const Clustering now = run.getBestClustering();
    if (run.getPhase() == ClusterPhase::assign) {
      const Matrix<double> expected =
          computeReferenceMemberships(computeReferenceDistances(run.getSpace(), before.centres), alpha);
      CHECK(computeMaxDifference(now.memberships, expected) < tolerance);
    } else if (run.getEvents().empty()) {
      const Centres expected = computeReferenceCentres(run.getSpace(), before.memberships, alpha);
      CHECK(now.centres.modes == expected.modes);
      CHECK(computeMaxDifference(now.centres.means, expected.means) < tolerance);
    }
    CHECK(
        now.objective ==
        Approx(computeReferenceCost(run.getSpace(), now.memberships, now.centres, alpha)).epsilon(tolerance));
    CHECK(now.objective <= before.objective * (1 + tolerance));
  }
}

TEST_CASE("k-means on four points, by hand") {
  const auto run = startClustering(makeProblem(loadBundled("four-points")), "kmeans",
                                   {{"scale", "none"}, {"start-rows", "1,2"}});
  const auto centresAre = [&](const std::vector<double>& values) {
    return computeMaxDifference(run->getSpace().model->decodeCentres(run->getBestClustering().centres).means,
                                {2, 2, values}) < 1e-6;
  };
  finishPhase(*run);
  CHECK(centresAre({1, 1, 2, 1}));
  finishPhase(*run);
  CHECK(run->getBestClustering().labels == std::vector{0, 1, 1, 1});
  CHECK(run->getObjective() == Approx(0 + 0 + 8 + 18));
  finishPhase(*run);
  CHECK(centresAre({1, 1, 11.0 / 3, 8.0 / 3}));
  finishPhase(*run);
  CHECK(run->movedRowCount() == 1);
  finishPhase(*run);
  CHECK(centresAre({1.5, 1, 4.5, 3.5}));
  CHECK(!run->isDone());
  finishPhase(*run);
  CHECK(run->isDone());
  CHECK(run->getBestClustering().labels == std::vector{0, 0, 1, 1});
  CHECK(run->getObjective() == Approx(0.25 + 0.25 + 0.5 + 0.5));
}

TEST_CASE("given centres are in the table's units, whatever the scaling") {
  const ClusterProblem problem = makeProblem(loadBundled("four-points"));
  for (const char* scale : {"none", "z"}) {
    const auto byRows = runToEnd(problem, "kmeans", {{"scale", scale}, {"start-rows", "1,2"}});
    const auto byIndex = runToEnd(problem, "kmeans", {{"scale", scale}, {"centres", "1,1; 2,1"}});
    CHECK(byIndex->getRecords()[0].cost == Approx(byRows->getRecords()[0].cost));
  }
}

TEST_CASE("fuzzy k-modes on five rows, by hand") {
  const auto run =
      startClustering(makeProblem(parseCsv(fiveRows)), "fkm", {{"alpha", "2"}, {"start-rows", "1,3"}});
  finishPhase(*run);
  finishPhase(*run);
  // The distances are (0, 3), (1, 3), (3, 0), (3, 0) and (2, 1).
  CHECK(computeMaxDifference(run->getBestClustering().memberships,
                             {5, 2, {1, 0, 0.75, 0.25, 0, 1, 0, 1, 1.0 / 3, 2.0 / 3}}) < 1e-12);
  CHECK(run->getObjective() == Approx(0.75 + 2.0 / 3));
  finishPhase(*run);
  CHECK(run->isDone());
  CHECK(run->getSpace().model->decodeCentres(run->getBestClustering().centres).modes.values ==
        std::vector<std::string>{"a", "x", "u", "b", "y", "w"});
}

TEST_CASE("the frequency dissimilarity, by hand") {
  const auto run = runToEnd(makeProblem(parseCsv(fiveRows)), "kmodes",
                            {{"dissimilarity", "frequency"}, {"start-rows", "1,3"}});
  CHECK(run->getBestClustering().labels == std::vector{0, 0, 1, 1, 1});
  // Rows 2 and 5 each miss once. Row 1's u is half of its cluster, and each b is two thirds of the other.
  CHECK(run->getObjective() == Approx(2 + 0.5 + 2.0 / 3));
}

TEST_CASE("Cao's start, by hand") {
  // The rows' summed frequencies are 6, 6, 8, 8 and 9. Row 5 is 2, 2, 1 and 1 from the others, and after
  // row 1 the least products are 6 for row 2 and 8 for row 3.
  CHECK(selectCaoRows(CategorySpace(parseCsv(fiveRows), 5), 3) == std::vector{4, 0, 2});
}

TEST_CASE("a tie in the mode update goes to the category seen first") {
  const auto run = runToEnd(makeProblem(parseCsv("p,q\nz,m\na,b\na,m\nz,b\n")), "kmodes", {{"k", "1"}});
  CHECK(run->getSpace().model->decodeCentres(run->getBestClustering().centres).modes.values ==
        std::vector<std::string>{"z", "m"});
}

TEST_CASE("every half-step of the modes family follows the plain formulas") {
  struct Shape {
    int rows, columns, categories, k;
  };
  // The kernels count in bytes and work in blocks, so these cross 256 categories, 255 columns and 8 clusters.
  for (const auto [rows, columns, categories, k] :
       {Shape{70, 6, 3, 3}, {17, 300, 2, 2}, {700, 3, 400, 5}, {90, 4, 2, 11}}) {
    const ClusterProblem problem = makeProblem(makeRandomCategories(rows, columns, categories, rows));
    for (const char* alpha : {"1", "1.0001", "1.2", "3"}) {
      for (const char* start : {"random", "memberships"}) {
        INFO(rows, " rows, alpha ", std::string(alpha), ", start ", std::string(start));
        checkHalfSteps(
            *startClustering(problem, "fkm", {{"k", std::to_string(k)}, {"alpha", alpha}, {"start", start}}),
            1e-8);
      }
    }
    for (const char* start : {"huang", "cao", "random"})
      checkHalfSteps(*startClustering(problem, "kmodes", {{"k", std::to_string(k)}, {"start", start}}), 1e-8);
  }
}

TEST_CASE("every half-step of the means family follows the plain formulas") {
  for (const auto [rows, columns, k] : {std::array{300, 2, 7}, {131, 9, 2}, {40, 33, 5}, {20, 1, 1}}) {
    const ClusterProblem problem = makeProblem(makeRandomPoints(rows, columns, rows));
    const std::string clusters = std::to_string(k);
    for (const char* start : {"kmeans++", "random", "partition"}) {
      INFO(rows, " rows, start ", std::string(start));
      checkHalfSteps(*startClustering(problem, "kmeans", {{"k", clusters}, {"start", start}}), 1e-5);
    }
    for (const char* alpha : {"1.1", "2", "4"}) {
      INFO(rows, " rows, alpha ", std::string(alpha));
      checkHalfSteps(
          *startClustering(problem, "fcm", {{"k", clusters}, {"alpha", alpha}, {"iterations", "5"}}), 1e-4);
    }
  }
}

TEST_CASE("distances keep their relative accuracy near a centre that is far from the origin") {
  // Tight clumps, in enough columns for the kernel to work by products.
  for (const int columns : {26, 2000}) {
    Table table = makeRandomPoints(50, columns, 1);
    for (Column& column : table.columns) {
      for (int row = 5; row < table.rows; ++row)
        column.numbers[row] = column.numbers[row % 5] + column.numbers[row] * std::pow(0.8, row);
    }
    const ClusterSpace space = makeProblem(std::move(table)).getPointSpace(true);
    const Centres centres = space.model->makeCentresAtRows(makeIndexRange(5));
    const Matrix<double> found = space.model->computeDistances(centres, makeIndexRange(50)),
                         plain = computeReferenceDistances(space, centres);
    for (int i = 0; i < getSize(plain.values); ++i)
      CHECK(std::abs(found.values[i] - plain.values[i]) <= 1e-5 * plain.values[i]);
  }
}

TEST_CASE("the table of powers agrees with std::pow") {
  for (const double p : {-0.2, -1.2, -5.0}) {
    std::vector<double> values{INFINITY};
    for (int i = -100; i < 100; ++i) values.push_back(std::pow(1.37, i));
    std::vector<double> raised = values;
    FixedPower(p).raise(raised);
    for (int i = 0; i < getSize(values); ++i)
      CHECK(std::abs(raised[i] - std::pow(values[i], p)) <= 1e-14 * raised[i]);
  }
}

TEST_CASE("fuzzy k-modes with α = 1 is k-modes") {
  const ClusterProblem problem = makeProblem(loadBundled("zoo"));
  for (const char* seed : {"1", "2", "3"}) {
    const auto hard = runToEnd(problem, "kmodes", {{"start", "random"}, {"seed", seed}});
    const auto fuzzy = runToEnd(problem, "fkm", {{"alpha", "1"}, {"seed", seed}});
    CHECK(hard->getBestClustering().labels == fuzzy->getBestClustering().labels);
    CHECK(hard->getObjective() == fuzzy->getObjective());
  }
}

TEST_CASE("no start draws two equal rows") {
  const ClusterProblem problem = makeProblem(makeRandomCategories(200, 3, 2, 1));
  const ClusterSpace space = problem.getCategorySpace(5);
  const auto kinds = [&](const std::vector<int>& rows) {
    std::set<int> patterns;
    for (const int row : rows) patterns.insert(space.categories->patternByRow[row]);
    return getSize(patterns);
  };
  CHECK(kinds(selectCaoRows(*space.categories, 8)) == 8);
  for (int seed = 1; seed <= 10; ++seed) {
    Random random(seed);
    CHECK(kinds(drawDistinctRows(space, 8, random)) == 8);
    CHECK(kinds(selectHuangRows(*space.categories, 8, random)) == 8);
    KMeansPlusPlusInit spread(random, 3);
    for (int l = 0; l < 8; ++l) spread.addRow(space);
    CHECK(kinds(spread.getRows()) == 8);
  }
}

TEST_CASE("k-means++ draws a row in proportion to its squared distance") {
  const ClusterSpace space = makeProblem(parseCsv("x\n0\n1\n3\n")).getPointSpace(false);
  int fromFirst = 0, thenFar = 0;
  for (int seed = 0; seed < 6000; ++seed) {
    KMeansPlusPlusInit spread(Random(seed), 1);
    spread.addRow(space);
    spread.addRow(space);
    fromFirst += spread.getRows()[0] == 0;
    thenFar += spread.getRows() == std::vector{0, 2};
  }
  CHECK(std::abs(1.0 * thenFar / fromFirst - 0.9) < 0.03);
}

}  // namespace
}  // namespace formicarium::testing
