#include <doctest/doctest.h>

#include <algorithm>
#include <functional>

#include "select/graph/louvain.hpp"
#include "support.hpp"

using namespace formicarium;
using namespace formicarium::testing;
using doctest::Approx;

namespace {

CompactNetwork makeNetwork(int nodes, const std::function<bool(int, int)>& linked) {
  CompactNetwork network;
  for (int a = 0; a < nodes; ++a) {
    for (int b = 0; b < nodes; ++b) {
      if (a != b && linked(std::min(a, b), std::max(a, b))) network.edges.emplace_back(b, 1);
    }
    network.starts.push_back(getSize(network.edges));
  }
  return network;
}

double computeReferenceModularity(NestedMatrix weights, double threshold,
                                  const std::vector<int>& communityOf) {
  std::vector<double> degrees;
  double total = 0;
  for (std::vector<double>& row : weights) {
    std::ranges::replace_if(row, [&](double weight) { return weight < threshold; }, 0);
    degrees.push_back(computeReferenceMean(row) * getSize(row));
    total += degrees.back();
  }
  double modularity = 0;
  for (int a = 0; a < getSize(weights); ++a) {
    for (int b = 0; b < getSize(weights); ++b) {
      if (communityOf[a] == communityOf[b]) modularity += weights[a][b] - degrees[a] * degrees[b] / total;
    }
  }
  return modularity / total;
}

}  // namespace

TEST_CASE("weights, edges and modularity agree with the reference formulas") {
  Random random(1);
  // The last is wider than one band of the correlation kernel.
  for (const Problem& problem :
       {makeSelectionProblem(loadBundled("sonar")), makeSelectionProblem(loadBundled("ionosphere")),
        makeProblem(makeRandomSamples(random, 13, 203, 2))}) {
    const NestedMatrix weights = computeReferenceWeights(problem->getSamples());
    const auto graph = problem->getGraph();
    int edges = 0;
    double worst = 0;
    for (int a = 0; a < problem->featureCount(); ++a) {
      for (int b = 0; b < a; ++b) {
        worst = std::max(worst, std::abs(graph->correlations->getWeight(b, a) - weights[a][b]));
        edges += weights[a][b] >= defaultThreshold ? 1 : 0;
      }
    }
    CHECK(worst < 1e-5);
    CHECK(graph->edges == edges);
    double last = 0;
    for (const LouvainLevel& level : graph->levels) {
      CHECK(
          level.modularity ==
          Approx(computeReferenceModularity(weights, defaultThreshold, level.communityByNode)).epsilon(1e-4));
      CHECK(level.modularity > last);
      last = level.modularity;
    }
    CHECK(graph->modularity == last);
  }
}

TEST_CASE("a feature's strongest edges are the head of all its edges, sorted") {
  const Problem problem = makeSelectionProblem(loadBundled("wdbc"));
  const auto graph = problem->getGraph(0.7);
  const auto strongest = graph->correlations->findStrongestNeighbours(3, graph->thresholdStrength);
  for (int a = 0; a < problem->featureCount(); ++a) {
    std::vector<float> expected;
    for (int b = 0; b < problem->featureCount(); ++b) {
      const float strength = graph->correlations->getStrength(a, b);
      if (a != b && strength >= graph->thresholdStrength) expected.push_back(strength);
    }
    std::ranges::sort(expected, std::greater{});
    REQUIRE(getSize(strongest[a]) == std::min(3, getSize(expected)));
    for (int i = 0; i < getSize(strongest[a]); ++i) {
      CHECK(graph->correlations->getStrength(a, strongest[a][i].feature) == expected[i]);
    }
  }
}

TEST_CASE("Louvain parts two triangles joined by one edge") {
  const auto levels =
      runLouvain(makeNetwork(6, [](int a, int b) { return a / 3 == b / 3 || (a == 2 && b == 3); }));
  CHECK(levels.back().communityByNode == std::vector{0, 0, 0, 1, 1, 1});
  CHECK(levels.back().modularity == Approx(2 * (6.0 / 14 - 0.25)));
}

TEST_CASE("Louvain ends when its gains all tie") {
  CHECK(runLouvain(makeNetwork(40, [](int, int) { return true; })).back().communities == 1);
  // The best for a ring of 64 is eight arcs, with Q = 0.75.
  const auto ring = runLouvain(makeNetwork(64, [](int a, int b) { return b - a == 1 || b - a == 63; }));
  CHECK(ring.size() > 1);
  CHECK(ring.back().modularity > 0.73);
}

TEST_CASE("isolated features share the last group") {
  const Problem problem = makeSelectionProblem(loadBundled("ionosphere"));
  const auto graph = problem->getGraph();
  REQUIRE(graph->loneGroup == getSize(graph->groups) - 1);
  const auto edges = graph->correlations->findStrongestNeighbours(1, graph->thresholdStrength);
  for (int feature = 0; feature < problem->featureCount(); ++feature) {
    CHECK((graph->groupByFeature[feature] == graph->loneGroup) == edges[feature].empty());
  }
  CHECK(problem->getGraph(1)->groups.size() == 1);
  CHECK(problem->getGraph(1)->edges == 0);
  CHECK(problem->getGraph(0)->edges == graph->correlations->pairCount());
}

TEST_CASE("on a very wide table, a tiny community joins the isolated features") {
  Random random(2);
  for (const int features : {2000, 2001}) {
    Samples samples = makeRandomSamples(random, 60, features, 2);
    std::ranges::copy(samples.x[0], samples.x[1].begin());
    const auto graph = makeProblem(samples)->getGraph(0.9999);
    CHECK(graph->edges == 1);
    CHECK(getSize(graph->groups) == (features > 2000 ? 1 : 2));
  }
}

TEST_CASE("progress rises to 1, and a graph too large is rejected immediately") {
  Random random(3);
  std::vector<double> heard;
  makeProblem(makeRandomSamples(random, 10, 500, 2))->getGraph(0.6, [&](double part) {
    heard.push_back(part);
  });
  CHECK(heard.size() > 3);
  CHECK(std::ranges::is_sorted(heard));
  CHECK(heard.back() == 1);
  const Problem wide = makeProblem(makeRandomSamples(random, 4, 40'000, 2));
  CHECK(captureErrorMessage([&] { wide->getGraph(); }).find("40,000 features") != std::string::npos);
}
