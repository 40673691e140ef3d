// What the Generations tab is given.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "reference.hpp"
#include "scene/cluster_recorder.hpp"
#include "support/tables.hpp"

namespace formicarium::testing {
namespace {

using doctest::Approx;

/// Enough of a frame to tell it from any other.
std::vector<double> computeDigest(const GenerationFrame& frame) {
  std::vector<double> digest{frame.shown.cost.value_or(-1), frame.evaluations};
  digest.insert(digest.end(), frame.shown.labels.begin(), frame.shown.labels.end());
  digest.insert(digest.end(), frame.shown.centreX.begin(), frame.shown.centreX.end());
  for (const std::vector<ChromosomeView>* populationKind :
       {&frame.populations.parents, &frame.populations.children}) {
    for (const ChromosomeView& strip : *populationKind) {
      digest.push_back(strip.chromosome.cost);
      digest.insert(digest.end(), strip.shares.begin(), strip.shares.end());
    }
  }
  return digest;
}

TEST_CASE("watching, and going back and forth, changes nothing") {
  const ClusterProblem problem = makeProblem(loadBundled("soybean-four"));
  for (const ClusterMethod& method : getClusterMethods()) {
    INFO(method.spec.id);
    SettingValues settings{{"seed", "3"}};
    if (Settings(method.spec).contains("generations"))
      settings.insert({{"generations", "3"}, {"population", "6"}});
    ClusterRecorder recorder(startClustering(problem, method.spec.id, settings));
    std::vector<std::vector<double>> seen;
    for (bool done = false; !done;) {
      const RecordingSummary& summary = recorder.advance(0);
      done = summary.done;
      if (getSize(summary.keyframes) > getSize(seen))
        seen.push_back(computeDigest(recorder.makeFrame(getSize(seen), {})));
    }
    for (const int keyframe : Random(1).sample(getSize(seen), getSize(seen)))
      CHECK(computeDigest(recorder.makeFrame(keyframe, {})) == seen[keyframe]);
    const Clustering unwatched = runToEnd(problem, method.spec.id, settings)->getBestClustering();
    const ClusteringViewData last = recorder.makeFrame(getSize(seen) - 1, {}).shown;
    CHECK(last.cost == unwatched.objective);
    CHECK(last.labels == unwatched.labels);
  }
}

TEST_CASE("on a large table a phase takes several steps, and a copy made in the middle ends alike") {
  const ClusterProblem problem = makeProblem(makeRandomCategories(6000, 30, 4, 1));
  const auto run =
      startClustering(problem, "gfkm+", {{"k", "30"}, {"population", "2"}, {"generations", "1"}});
  do run->step();
  while (run->getPhase() != ClusterPhase::improve);
  REQUIRE(!run->isPhaseComplete());
  const auto copy = cloneRun(*run);
  run->finish();
  copy->finish();
  CHECK(copy->getObjective() == run->getObjective());
  CHECK(copy->getBestClustering().centres.modes == run->getBestClustering().centres.modes);
}

TEST_CASE("the map's components are Iris's") {
  // The eigenvalues of its correlation matrix are 2.9185, 0.9140, 0.1468 and 0.0207.
  const ClusterSpace space = makeProblem(loadBundled("iris")).getPointSpace(true);
  const PrincipalComponents components(space, makeIndexRange(150));
  CHECK(components.getExplainedFraction(0) == Approx(2.9185 / 4).epsilon(1e-4));
  CHECK(components.getExplainedFraction(1) == Approx(0.9140 / 4).epsilon(1e-4));
  double squares = 0, products = 0;
  for (int row = 0; row < 150; ++row) {
    squares += std::pow(components.projectRow(0, row), 2) / 150;
    products += components.projectRow(0, row) * components.projectRow(1, row) / 150;
  }
  CHECK(squares == Approx(2.9185).epsilon(1e-4));
  CHECK(std::abs(products) < 1e-3);
}

TEST_CASE("a mode that equals a row is drawn on that row") {
  const ClusterSpace space = makeProblem(loadBundled("zoo")).getCategorySpace(5);
  const PrincipalComponents components(space, makeIndexRange(space.rowCount()));
  for (const int component : {0, 1})
    CHECK(components.projectCentre(component, space.model->makeCentresAtRows(std::vector{7}), 0) ==
          Approx(components.projectRow(component, 7)));
}

TEST_CASE("one partition has the same colours however its clusters are numbered") {
  const DataProjector map(makeProblem(loadBundled("soybean-four")).getCategorySpace(5));
  Random random(1);
  for (const int k : {2, 4, 7}) {
    const ChromosomeViewBuilder strips(map, k, 20);
    for (int trial = 0; trial < 20; ++trial) {
      const std::vector<int> renumbered = random.sample(k, k);
      auto one = Matrix<double>::makeFilled(47, k), other = one;
      for (int row = 0; row < 47; ++row) {
        const int label = row < k ? row : random.nextInt(k);
        one[row][label] = other[row][renumbered[label]] = 1;
      }
      const std::vector<int> colours = strips.assignColours(one), otherColours = strips.assignColours(other);
      CHECK(std::ranges::is_permutation(colours, makeIndexRange(k)));
      for (int l = 0; l < k; ++l) CHECK(colours[l] == otherColours[renumbered[l]]);
    }
  }
}

TEST_CASE("the membership table sorts and pages") {
  ClusterRecorder recorder(startClustering(makeProblem(loadBundled("voting")), "fkm"));
  const ClusteringRef result{getSize(recorder.advance(INFINITY).keyframes) - 1};
  const MemberPage all = recorder.makeMembershipPage(result, {firstMembership + 1, true, 0, 1000});
  CHECK(std::ranges::is_permutation(all.rows, makeIndexRange(435)));
  for (int line = 1; line < 435; ++line) CHECK(all.memberships[line][1] <= all.memberships[line - 1][1]);
  CHECK(recorder.makeMembershipPage(result, {firstMembership + 1, true, 433, 10}).rows ==
        std::vector{all.rows[433], all.rows[434]});
}

}  // namespace
}  // namespace formicarium::testing
