#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "cluster/analysis/evaluation.hpp"
#include "cluster/analysis/explain.hpp"
#include "cluster/kernels/memberships.hpp"
#include "cluster/model/population.hpp"
#include "reference.hpp"
#include "support/tables.hpp"

namespace formicarium::testing {
namespace {

using doctest::Approx;
using doctest::Contains;

constexpr const char* threeKinds = "x,y\n1,1\n5,2\n9,7\n1,1\n5,2\n9,7\n1,1\n5,2\n";

doctest::String getErrorMessage(const ClusterProblem& problem, const std::string& method,
                                const SettingValues& settings) {
  return captureErrorMessage([&] { runToEnd(problem, method, settings); }).c_str();
}

std::string findNote(const ClusterRun& run, ClusterNoteKind kind) {
  for (const ClusterNote& note : makeClusterReport(run).notes) {
    if (note.kind == kind) return note.text;
  }
  return {};
}

/// The result is finite, its memberships sum to 1, and all that explains it can be asked for.
void checkInvariants(const ClusterRun& run) {
  INFO(run.getSetup().method);
  const Clustering best = run.getBestClustering();
  CHECK(std::isfinite(best.objective));
  // A density can exceed 1, so a mixture's cost can be negative.
  CHECK((best.objective >= 0 || best.space.model->getDescription().probabilistic));
  for (int row = 0; row < best.memberships.rows; ++row) {
    CHECK(std::accumulate(best.memberships[row].begin(), best.memberships[row].end(), 0.0) == Approx(1));
    CHECK(std::ranges::min(best.memberships[row]) >= 0);
  }
  for (const double mean : best.centres.means.values) CHECK(std::isfinite(mean));
  const ClusterIndices indices = computeClusterIndices(best);
  CHECK(std::isfinite(indices.silhouette.value_or(0) + indices.xieBeni.value_or(0) +
                      indices.partitionCoefficient));
  CHECK(getSize(computeClusterProfiles(best, 3)) == run.clusterCount());
  for (const AmbiguousRow& row : findAmbiguousRows(best, 3)) CHECK(std::isfinite(row.margin));
  CHECK(computeRowArithmetic(best, 0).label == best.labels[0]);
}

TEST_CASE("more clusters than distinct rows is refused, naming the largest possible k") {
  const ClusterProblem problem = makeProblem(parseCsv(threeKinds));
  for (const ClusterMethod& method : getClusterMethods()) {
    CHECK(getErrorMessage(problem, method.spec.id, {{"k", "6"}}) == Contains("largest possible k is 3"));
    checkInvariants(*runToEnd(problem, method.spec.id, {{"k", "3"}}));
  }
}

TEST_CASE("duplicate starts are reseeded, whatever the seed, and the result says so") {
  const ClusterProblem problem = makeProblem(parseCsv(threeKinds));
  for (const char* method : {"kmeans", "fcm", "kmodes", "fkm"}) {
    INFO(std::string(method));
    const auto run = runToEnd(problem, method, {{"start-rows", "1,4,2"}});
    CHECK(findNote(*run, ClusterNoteKind::reseeded).starts_with("Cluster 2 had no rows of its own"));
    CHECK(std::ranges::min(computeClusterSizes(run->getBestClustering())) >= 2);
    CHECK(run->getObjective() < 1e-6);
    CHECK(runToEnd(problem, method, {{"start-rows", "1,4,2"}, {"seed", "9"}})->getBestClustering().labels ==
          run->getBestClustering().labels);
  }
}

TEST_CASE("a row that equals two coinciding centres is shared between them") {
  CHECK(computeMemberships({1, 3, {0, 4, 0}}, 1.2).values == std::vector{0.5, 0.0, 0.5});
  for (const char* method : {"fcm", "fkm"}) {
    const auto run = startClustering(makeProblem(parseCsv(threeKinds)), method, {{"start-rows", "1,4,2"}});
    finishPhase(*run);
    finishPhase(*run);
    const Clustering now = run->getBestClustering();
    CHECK(std::ranges::equal(now.memberships[0], std::vector{0.5, 0.5, 0.0}));
    CHECK(now.objective == Approx(computeReferenceCost(now.space, now.memberships, now.centres, now.alpha)));
  }
}

TEST_CASE("α near 1 and α of 50 give finite results, and α below 1 is refused") {
  const ClusterProblem problem = makeProblem(loadBundled("soybean-four"));
  for (const char* method : {"fcm", "fkm", "gfkm", "gfkm+", "tabu"}) {
    CHECK(getErrorMessage(problem, method, {{"alpha", "0.5"}}) == Contains("0.5"));
    for (const char* alpha : {"1.0001", "50"}) {
      INFO(std::string(alpha));
      const auto run = runToEnd(problem, method, {{"alpha", alpha}});
      checkInvariants(*run);
      const Clustering best = run->getBestClustering();
      CHECK(best.objective ==
            Approx(computeReferenceCost(best.space, best.memberships, best.centres, best.alpha)));
    }
  }
}

TEST_CASE("collapsed centres are reported, with what to try") {
  const auto means = runToEnd(makeProblem(makeRandomPoints(200, 40, 1)), "fcm", {{"k", "3"}});
  CHECK(doctest::String(findNote(*means, ClusterNoteKind::collapsed).c_str()) == Contains("α nearer to 1"));
  const ClusterProblem large = makeProblem(loadBundled("soybean-large"));
  const auto modes = runToEnd(large, "gfkm", {{"population", "4"}, {"generations", "3"}});
  CHECK(doctest::String(findNote(*modes, ClusterNoteKind::collapsed).c_str()) == Contains("Try gfkm+"));
  CHECK(findNote(*runToEnd(makeProblem(loadBundled("iris")), "fcm"), ClusterNoteKind::collapsed).empty());
}

TEST_CASE("a mode that is no row has its counts") {
  const auto run = runToEnd(makeProblem(parseCsv("p,q,r\na,a,b\na,b,a\nb,a,a\n")), "kmodes", {{"k", "1"}});
  CHECK(!computeClusterProfiles(run->getBestClustering(), 1)[0].centreIsRow);
  for (const ModeVote& vote : computeModeVotes(run->getBestClustering(), 0)) {
    CHECK(vote.categories[vote.mode] == "a");
    CHECK(vote.rows[vote.mode] == 2);
    CHECK(vote.rows[1 - vote.mode] == 1);
  }
}

TEST_CASE("identical columns, constant columns, one feature, one row and missing cells all give a result") {
  for (const char* text :
       {"x,y,z\n1,1,1\n2,2,2\n3,3,3\n9,9,9\n", "x,y\n7,1\n7,2\n7,8\n7,9\n", "x\na\nb\na\nc\n",
        "x,y\n7,a\n7,a\n7,a\n", "x,y\n1,2\n", "x,y,class\n?,a,p\n2,?,?\n3,b,q\n?,?,q\n"}) {
    INFO(std::string(text));
    const ClusterProblem problem = makeProblem(parseCsv(text));
    for (const ClusterMethod& method : getClusterMethods())
      checkInvariants(*runToEnd(problem, method.spec.id));
  }
}

TEST_CASE("a table with no feature is refused") {
  CHECK(getErrorMessage(makeProblem({.rows = 0}), "kmeans", {}) == Contains("nothing to cluster"));
}

TEST_CASE("equal fitnesses give every parent the same chance") {
  // With one cluster, all chromosomes are the same; and β = 0 makes every fitness 0.
  const ClusterProblem problem = makeProblem(loadBundled("iris"));
  for (const auto& run :
       {startClustering(problem, "gka", {{"k", "1"}}), startClustering(problem, "gfkm", {{"beta", "0"}})}) {
    while (run->getPhase() != ClusterPhase::rank) finishPhase(*run);
    const std::vector<Chromosome> parents = run->getPopulation()->getChromosomes(PopulationKind::parents);
    for (const Chromosome& parent : parents) CHECK(parent.fitness == Approx(1.0 / getSize(parents)));
  }
}

TEST_CASE("a faulty start is refused with the bad value") {
  const ClusterProblem problem = makeProblem(loadBundled("four-points"));
  CHECK(getErrorMessage(problem, "kmeans", {{"start-rows", "1,5"}}) == Contains("from 1 to 4"));
  CHECK(getErrorMessage(problem, "kmeans", {{"start-rows", "1,2"}, {"k", "3"}}) ==
        Contains("the start has 2 centres"));
  CHECK(getErrorMessage(problem, "kmeans", {{"centres", "1,1;2"}}) == Contains("needs 2 numbers"));
  CHECK(getErrorMessage(problem, "kmeans", {{"centres", "1,1;2,1e300"}}) == Contains("1e300"));
  CHECK(getErrorMessage(problem, "kmeans", {{"centres", "1,1"}, {"start-rows", "1"}}) ==
        Contains("not both"));
}

TEST_CASE("a run that is cut short says so") {
  const auto run = runToEnd(makeProblem(loadBundled("wdbc")), "kmeans", {{"k", "6"}, {"iterations", "2"}});
  CHECK(findNote(*run, ClusterNoteKind::unconverged).starts_with("Stopped after 2 iterations"));
}

TEST_CASE("a run that would not fit in memory is refused before it starts") {
  CHECK(getErrorMessage(makeProblem(makeRandomPoints(70'000, 1, 1)), "fcm", {{"k", "1000"}}) ==
        Contains("smaller k"));
}

}  // namespace
}  // namespace formicarium::testing
