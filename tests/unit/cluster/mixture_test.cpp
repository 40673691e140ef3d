#include <doctest/doctest.h>

#include <cmath>

#include "cluster/analysis/explain.hpp"
#include "cluster/methods/methods.hpp"
#include "cluster/model/column_profiles.hpp"
#include "cluster/model/mixture_em.hpp"
#include "data/column_conversion.hpp"
#include "reference.hpp"
#include "stats/agreement.hpp"
#include "stats/modality.hpp"
#include "support/tables.hpp"

namespace formicarium::testing {
namespace {

using doctest::Approx;

Clustering fitClustering(const ClusterProblem& problem, const char* method, const SettingValues& values) {
  return runToEnd(problem, method, values)->getBestClustering();
}

/// Rows 0 to 2 and rows 3 to 5 are two groups. `age` is descriptive.
Table makeTableOfEveryType() {
  Table table = parseCsv(
      "size,colour,rating,pets,age\n"
      "1,red,low,cat,20\n1.5,red,low,cat;dog,30\n2,red,mid,cat,40\n"
      "9,blue,high,dog,30\n?,blue,high,dog;fish,?\n10,blue,mid,?,50\n");
  makeOrdinal(table.columns[2], std::vector<std::string>{"low", "mid", "high"});
  makeMultiSelect(table.columns[3], ';', {"cat", "dog", "fish"});
  table.columns[4].role = Role::descriptive;
  return table;
}

TEST_CASE("the SIMD E-step equals the model's plain distances, for every width of k") {
  const ClusterProblem problem = makeProblem(loadBundled("arrhythmia"));
  for (const int k : {1, 3, 6, 11, 17}) {
    const Clustering clustering =
        fitClustering(problem, "lca", {{"k", std::to_string(k)}, {"iterations", "1"}});
    const MixedSpace& space = *clustering.space.mixed;
    const std::vector<int> rows = makeIndexRange(space.rowCount());
    const ExpectedCounts counts = runEStep(space, rows, clustering.centres.means);
    Matrix<double> distances = clustering.space.model->computeDistances(clustering.centres, rows);
    double expectedCost = 0;
    for (const int row : rows) {
      expectedCost += std::ranges::min(distances[row]);
      expectedCost -= std::log(clustering.space.model->computeMembershipTerms(distances[row], 1));
    }
    CHECK(counts.cost == Approx(expectedCost).epsilon(1e-5));
    const std::vector<double> fitted = fitMixture(space, counts.sums, {}).parameters.values;
    const std::vector<double> expected =
        clustering.space.model->fitCentres(clustering.memberships, 1).means.values;
    CHECK(std::ranges::equal(fitted, expected, [](double a, double b) { return std::abs(a - b) < 1e-3; }));
  }
}

TEST_CASE("lca has the likelihood and the prior of a case worked by hand") {
  const ClusterProblem problem = makeProblem(parseCsv("a,b,c\nx,x,x\nx,x,x\nx,x,?\ny,y,y\n"));
  // Two pure clusters with weights 3/4 and 1/4. The missing cell adds nothing.
  CHECK(fitClustering(problem, "lca", {{"k", "2"}, {"prior", "0"}}).objective ==
        Approx(-3 * std::log(0.75) - std::log(0.25)));
  // One cluster: a and b are 3 to 1, and c is 2 to 1. The prior equals the table, so it costs nothing.
  const double oneCluster =
      -2 * (3 * std::log(0.75) + std::log(0.25)) - 2 * std::log(2.0 / 3) - std::log(1.0 / 3);
  CHECK(fitClustering(problem, "lca", {{"k", "1"}}).objective == Approx(oneCluster));
}

TEST_CASE("EM never raises the cost of lca") {
  for (const char* id : {"wine", "voting"}) {
    const auto run = startClustering(makeProblem(loadBundled(id)), "lca", {{"k", "4"}, {"start", "random"}});
    for (double previous = INFINITY; !run->isDone(); previous = run->getObjective()) {
      run->step();
      CHECK(run->getObjective() <= previous + 1e-3);
    }
  }
}

TEST_CASE("kprototypes has the cost of a case worked by hand") {
  const ClusterProblem problem = makeProblem(parseCsv("x,c\n0,a\n1,a\n2,b\n10,b\n12,b\n"));
  const Clustering clustering =
      fitClustering(problem, "kprototypes", {{"scale", "none"}, {"gamma", "3"}, {"start-rows", "1,5"}});
  CHECK(clustering.labels == std::vector{0, 0, 0, 1, 1});
  CHECK(clustering.objective == 2 + 3 + 2);  // Around (1, a) and (11, b).
  CHECK(clustering.space.model->decodeCentres(clustering.centres).modes.values ==
        std::vector<std::string>{"1", "a", "11", "b"});
}

TEST_CASE("the methods for mixed tables take every type of column") {
  const ClusterProblem problem = makeProblem(makeTableOfEveryType());
  for (const char* method : {"glca", "lca", "kprototypes"}) {
    CAPTURE(method);
    const Clustering clustering = fitClustering(problem, method, {{"k", "2"}});
    const std::vector<int> groups{0, 0, 0, 1, 1, 1};
    CHECK(computeAdjustedRandIndex(computeContingencyTable(groups, 2, clustering.labels, 2)) == 1);
    CHECK(assignNewRows(clustering, problem.getTable()).labels == clustering.labels);
    const auto distributions = clustering.space.model->decodeDistributions(clustering.centres);
    REQUIRE(distributions.size() == 6);
    CHECK(distributions[2].levels == std::vector<std::string>{"low", "mid", "high"});
    CHECK(distributions[5].column == "pets=fish");
  }
}

TEST_CASE("column profiles match a case worked by hand") {
  const Clustering clustering =
      fitClustering(makeProblem(makeTableOfEveryType()), "kprototypes", {{"start-rows", "1,4"}});
  const ColumnProfiles profiles = computeColumnProfiles(clustering);
  const auto findProfile = [&](const char* name) {
    return *std::ranges::find(profiles.columns, name, &ColumnProfile::column);
  };
  const ColumnProfile rating = findProfile("rating");
  CHECK(rating.shares.values == std::vector<double>{2.0 / 3, 1.0 / 3, 0, 0, 1.0 / 3, 2.0 / 3});
  CHECK(rating.traits[0].category == "low");
  CHECK(rating.traits[0].strength == Approx(2.0 / 3));
  const ColumnProfile pets = findProfile("pets");
  CHECK(pets.counts == std::vector{3, 2});
  CHECK(pets.shares.values == std::vector<double>{1, 1.0 / 3, 0, 0, 1, 0.5});
  CHECK(pets.overall[1] == Approx(0.6));
  const ColumnProfile age = findProfile("age");
  CHECK(age.descriptive);
  CHECK(age.traits[0].inside == Approx(30));
  CHECK(age.traits[0].outside == Approx(40));
  CHECK(age.summaries[2].median == 30);
  CHECK(profiles.columns[profiles.ranking[0][0]].traits[0].strength == Approx(1));
  CHECK(profiles.columns.back().column == "age");
}

TEST_CASE("the best Jaccard indices match a case worked by hand") {
  const auto indices = computeBestJaccardIndices({3, 2, {3, 1, 0, 0, 2, 4}});
  CHECK(indices == std::vector<std::optional<double>>{3.0 / 6, std::nullopt, 4.0 / 7});
}

TEST_CASE("a gap makes a sample multimodal, and skew, flatness and rounding do not") {
  Random random(1);
  const auto countMultimodal = [&](auto draw) {
    int count = 0;
    for (int trial = 0; trial < 20; ++trial) {
      std::vector<double> values(400);
      std::ranges::generate(values, draw);
      std::ranges::sort(values);
      count += isMultimodal(values);
    }
    return count;
  };
  CHECK(countMultimodal([&] { return random.nextNormal() + 6 * random.nextInt(2); }) == 20);
  CHECK(countMultimodal([&] { return std::exp(2 * random.nextNormal()); }) == 0);
  CHECK(countMultimodal([&] { return random.nextUniform(); }) == 0);
  CHECK(countMultimodal([&] { return std::round(3 * random.nextNormal()); }) == 0);
}

}  // namespace
}  // namespace formicarium::testing
