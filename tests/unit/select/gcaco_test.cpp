#include <doctest/doctest.h>

#include <algorithm>
#include <map>

#include "select/ants/separability.hpp"
#include "select/ants/transition_rule.hpp"
#include "support.hpp"

using namespace formicarium;
using namespace formicarium::testing;
using doctest::Approx;

namespace {

/// How often each position is chosen.
std::vector<double> computeFrequencies(const std::vector<double>& weights, const std::vector<int>& taken,
                                       double q0) {
  constexpr int draws = 20'000;
  Random random(1);
  std::vector<double> seen(weights.size());
  std::vector<double> copy = weights;
  for (int i = 0; i < draws; ++i) seen[chooseCandidate({copy, taken}, q0, random).position] += 1.0 / draws;
  return seen;
}

void checkNear(const std::vector<double>& actual, const std::vector<double>& expected) {
  for (int i = 0; i < getSize(expected); ++i)
    CHECK(std::abs(actual[i] - expected[i]) <= (expected[i] > 0 ? 0.012 : 0));
}

}  // namespace

TEST_CASE("a pick is greedy with chance q0, and otherwise in proportion to weight") {
  checkNear(computeFrequencies({1, 3, 9, 4}, {2}, 0.6), {0.4 / 8, 0.4 * 3 / 8, 0, 0.6 + 0.4 / 2});
  std::vector<double> wide(200);
  wide[3] = 0.2;
  wide[70] = 0.3;
  wide[199] = 0.5;
  checkNear(computeFrequencies(wide, {}, 0), wide);
}

TEST_CASE("equal or all-zero weights give a uniform choice") {
  for (const double q0 : {0.0, 1.0}) {
    checkNear(computeFrequencies({2, 2, 2}, {1}, q0), {0.5, 0, 0.5});
    checkNear(computeFrequencies({0, 0, 0}, {0}, q0), {0, 0.5, 0.5});
  }
}

TEST_CASE("separability of one feature, by hand") {
  // Class means 0.25 and 0.75 about 0.5, so S_B = 2 / 16; each class has variance 1 / 16.
  const Problem problem = makeProblem(makeSamples({{0, 0.5F, 0.5F, 1}}, {0, 0, 1, 1}));
  CHECK(Separability(*problem)(std::vector{0}) == Approx(2));
  CHECK(problem->getFisherScores()[0] == Approx(1));
}

TEST_CASE("separability agrees with the reference formula, even with more features than rows") {
  Random random(4);
  Samples lonely = makeRandomSamples(random, 12, 1500, 3);
  lonely.classes = 5;  // One class has a single row, and one has none.
  lonely.y[0] = 3;
  for (const Problem& problem : {makeSelectionProblem(loadBundled("wine")),
                                 makeSelectionProblem(loadBundled("sonar")), makeProblem(lonely)}) {
    Separability separability(*problem);
    // Enough subsets for the widest table to outgrow what is remembered of S_W.
    for (int trial = 0; trial < 100; ++trial) {
      const auto subset =
          random.sample(problem->featureCount(), 1 + random.nextInt(std::min(problem->featureCount(), 30)));
      CHECK(separability(subset) ==
            Approx(computeReferenceSeparability(problem->getSamples(), subset)).epsilon(1e-6));
    }
  }
}

TEST_CASE("relevance and pick probabilities agree with the reference formulas") {
  const Problem problem = makeSelectionProblem(loadBundled("sonar"));
  const NestedMatrix weights = computeReferenceWeights(problem->getSamples());
  const std::vector<double> fisher = computeReferenceFisherScores(problem->getSamples());
  for (const auto& [alpha, beta] : {std::pair(1, 1), {2, 3}, {1, 0}}) {
    const auto run =
        startSelection(problem, "gcaco", {{"alpha", std::to_string(alpha)}, {"beta", std::to_string(beta)}});
    const ColonyRun& colony = advanceRun(*run, 2);
    for (int ant = 0; ant < 10; ++ant) {
      std::vector<int> picks;
      for (const Pick& pick : colony.explainNextWalk(ant)) {
        std::map<int, double> choiceWeights;
        double total = 0;
        bool allAtFloor = beta > 0;
        for (const int u : problem->getGraph()->groups[problem->getGraph()->groupByFeature[pick.feature]]) {
          if (std::ranges::count(picks, u) > 0) continue;
          double eta = applySoftmax(fisher, fisher[u]);
          for (const int earlier : picks) eta -= weights[u][earlier] / getSize(picks);
          allAtFloor = allAtFloor && eta <= 1e-6;
          total += choiceWeights[u] =
              std::pow(colony.getPheromone()[u], alpha) * std::pow(std::max(eta, 1e-6), beta);
        }
        CHECK(pick.candidateCount == getSize(choiceWeights));
        CHECK(pick.allAtFloor == allAtFloor);
        for (const Candidate& candidate : pick.candidates) {
          CHECK(candidate.share == Approx(choiceWeights.at(candidate.feature) / total).epsilon(1e-3));
        }
        picks.push_back(pick.feature);
      }
    }
  }
}

TEST_CASE("an ant visits each group once, leaves with chance ε, and deposits its separability") {
  const Problem problem = makeSelectionProblem(loadBundled("sonar"));
  const auto run = startSelection(problem, "gcaco", {{"ants", "1000"}});
  const std::vector<Walk>& walks = advanceRun(*run, 1).getLastWalks();
  double length = 0;
  for (const Walk& walk : walks) {
    std::vector<int> route;
    for (const int feature : walk.picks) route.push_back(problem->getGraph()->groupByFeature[feature]);
    route.erase(std::unique(route.begin(), route.end()), route.end());
    std::ranges::sort(route);
    CHECK(route == std::vector{0, 1, 2, 3});
    length += getSize(walk.picks) / 1000.0;
  }
  CHECK(length == Approx(4 / 0.4).epsilon(0.04));
  CHECK(walks[0].deposit == Approx(computeReferenceSeparability(problem->getSamples(), walks[0].picks)));
}

TEST_CASE("the result is ω features for each group, unless a size is given") {
  const Problem problem = makeSelectionProblem(loadBundled("sonar"));
  CHECK(runSelection(problem, "gcaco", {{"preset", "published"}}).features.size() == 16);
  CHECK(runSelection(problem, "gcaco", {{"omega", "2"}, {"iterations", "1"}}).features.size() == 8);
  CHECK(runSelection(problem, "gcaco", {{"omega", "99"}, {"iterations", "1"}}).features.size() == 60);
  CHECK(runSelection(problem, "gcaco", {{"size", "23"}, {"iterations", "1"}}).features.size() == 23);
}

TEST_CASE("under the teaching preset, ants pick two a group and the best three deposit a third") {
  const auto run =
      startSelection(makeSelectionProblem(loadBundled("sonar")), "gcaco", {{"preset", "teaching"}});
  std::vector<Walk> walks = advanceRun(*run, 1).getLastWalks();
  std::ranges::sort(walks, std::greater{}, &Walk::quality);
  REQUIRE(walks.size() == 20);
  for (int index = 0; index < 20; ++index) {
    CHECK(walks[index].picks.size() == 8);
    CHECK(walks[index].deposit == (index < 3 ? 1.0 / 3 : 0));
  }
}

TEST_CASE("walks too long to score are rejected") {
  Random random(5);
  const Problem problem = makeProblem(makeRandomSamples(random, 10, 700, 2));
  CHECK(captureErrorMessage([&] {
          runSelection(problem, "gcaco", {{"epsilon", "0"}});
        }).find("700 features") != std::string::npos);
}
