#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "select/ants/relevance.hpp"
#include "support.hpp"

using namespace formicarium;
using namespace formicarium::testing;

namespace {

struct Planting {
  int rows = 600;
  int noise = 40;
  double shift = 1;  ///< Between the classes, in each useful feature.
  double minority = 0.5;
  bool exclusiveOr = true;
};

/// Features 0 to 2 are useful, 3 to 5 are near-copies of them, 6 and 7 tell the class only together, and the
/// rest are noise.
Problem makePlantedSamples(const Planting& planting, int seed) {
  Random random(seed);
  Samples samples{.x = Matrix<float>::makeFilled(8 + planting.noise, planting.rows), .classes = 2};
  for (int row = 0; row < planting.rows; ++row) {
    const bool c = random.drawBernoulli(planting.minority);
    std::vector<double> values(samples.featureCount());
    for (double& value : values) value = random.nextNormal();
    for (int i = 0; i < 3; ++i) {
      values[i] += planting.shift * (c ? 0.5 : -0.5);
      values[3 + i] = values[i] + 0.15 * values[3 + i];
    }
    if (planting.exclusiveOr) values[7] = std::copysign(values[7], c ? values[6] : -values[6]);
    for (int i = 0; i < getSize(values); ++i)
      samples.x[i][row] = static_cast<float>(1 / (1 + std::exp(-values[i])));
    samples.y.push_back(c ? 1 : 0);
  }
  return makeProblem(samples);
}

/// The features chosen, in order, with a near-copy standing for its original.
std::vector<int> findPlantedFeatures(const Problem& problem, const SettingValues& values = {}) {
  std::vector<int> features = runSelection(problem, "gcaco+", values).features;
  for (int& feature : features) feature = feature < 6 ? feature % 3 : feature;
  std::ranges::sort(features);
  return features;
}

}  // namespace

TEST_CASE("on a planted table it finds the useful features and the pair, and leaves copies and noise") {
  const std::vector<int> expected{0, 1, 2, 6, 7};
  int seed = 0;
  for (const Planting& planting :
       {Planting{}, {.rows = 300, .noise = 10, .shift = 1.5}, {.noise = 150}, {.minority = 0.25}}) {
    CAPTURE(++seed);
    const Problem problem = makePlantedSamples(planting, seed);
    CHECK(findPlantedFeatures(problem) == expected);
    CHECK(findPlantedFeatures(problem, {{"size", "12"}, {"preset", "greedy"}}) == expected);
  }
  CHECK(findPlantedFeatures(makePlantedSamples({}, 1), {{"size", "3"}}).size() == 3);
}

TEST_CASE("it finds the pair even when the other features part the classes almost perfectly") {
  for (int seed = 1; seed <= 5; ++seed) {
    CAPTURE(seed);
    CHECK(findPlantedFeatures(makePlantedSamples({.rows = 300, .noise = 100, .shift = 3}, seed),
                              {{"size", "5"}}) == std::vector{0, 1, 2, 6, 7});
  }
}

TEST_CASE("two features that move together are both kept when their difference tells the class") {
  Random random(1);
  Samples samples = makeRandomSamples(random, 400, 6, 2);
  for (int row = 0; row < 400; ++row) {
    const float shift = samples.y[row] == 0 ? 0 : 1;
    samples.x[0][row] += 0.5F * shift;
    samples.x[1][row] = samples.x[0][row] + 0.1F * (samples.x[1][row] + shift);
  }
  REQUIRE(computeReferenceCorrelation(samples, 0, 1) > 0.95);
  CHECK(findPlantedFeatures(makeProblem(samples)) == std::vector{0, 1});
}

TEST_CASE("on iris it keeps both petal measurements, alike as they are") {
  CHECK(runSelection(makeSelectionProblem(loadBundled("iris")), "gcaco+").features.size() == 4);
}

TEST_CASE("on pure noise it says that its choice may be due to chance") {
  const auto notes =
      runSelection(makePlantedSamples({.rows = 100, .shift = 0, .exclusiveOr = false}, 1), "gcaco+").notes;
  REQUIRE(notes.size() == 1);
  CHECK(notes[0].code == "noCredibleFeature");
}

TEST_CASE("without ants it takes the highest η, again and again") {
  const Problem problem = makeSelectionProblem(loadBundled("wine"));
  const auto run = startSelection(problem, "gcaco+", {{"preset", "greedy"}, {"size", "5"}});
  run->finish();
  const std::vector<double> relevance = run->getColony()->getRelevance();
  std::vector<int> expected;
  while (expected.size() < 5) {
    std::vector<double> heuristic = relevance;
    for (int u = 0; u < 13; ++u) {
      double redundancy = 0;
      for (const int pick : expected)
        redundancy =
            std::max(redundancy, std::pow(computeReferenceCorrelation(problem->getSamples(), u, pick), 2));
      heuristic[u] *= redundancy > 0.8 ? 0 : 1 - 0.8 * redundancy;
    }
    expected.push_back(rankByScore(heuristic)[0]);
  }
  CHECK(run->getSelection().features == expected);
}

TEST_CASE("a sample of rows keeps a rare class") {
  Random random(1);
  Samples samples = makeRandomSamples(random, 10'100, 1, 2);
  for (int row = 0; row < 10'100; ++row) samples.y[row] = row < 100 ? 1 : 0;
  const std::vector<int> rows = sampleRows(*makeProblem(samples), 220, random);
  CHECK(std::set(rows.begin(), rows.end()).size() == 220);
  CHECK(std::ranges::count_if(rows, [](int row) { return row < 100; }) == 20);
}
