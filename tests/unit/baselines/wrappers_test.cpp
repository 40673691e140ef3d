#include <doctest/doctest.h>

#include "base/indices.hpp"
#include "select/baselines/wrapper_run.hpp"
#include "support.hpp"

namespace formicarium {
namespace {

using testing::runSelector;

SubsetScorer makeScorer(const Samples& samples, const SettingValues& values = {}) {
  return {std::make_shared<const SelectionProblem>(samples),
          Settings({.settings = makeWrapperSettings({})}, values)};
}

TEST_CASE("a subset is scored on rows that its classifier has not seen") {
  Random random(1);
  const Samples samples = testing::makePlantedXor(random, 200, 4);
  for (const std::string classifier : {"knn", "forest"}) {
    const SubsetScorer scorer = makeScorer(samples, {{"classifier", classifier}});
    CHECK(scorer.computeAccuracy(std::vector{1, 3}) > 0.85);
    CHECK(scorer.computeAccuracy(std::vector{0, 2}) < 0.62);
    CHECK(scorer.computeAccuracy({}) == 0);
  }
  CHECK(makeScorer(samples, {{"classifier", "svm"}}).computeAccuracy(std::vector{1, 3}) < 0.75);
  CHECK(makeScorer(samples).computeAccuracy(std::vector{3, 0, 1}) ==
        makeScorer(samples).computeAccuracy(std::vector{0, 1, 3}));
}

TEST_CASE("a long table is scored on a sample in the classes' proportions, and the note says so") {
  std::vector<int> labels(1000);
  std::fill_n(labels.begin(), 200, 1);
  const SubsetScorer scorer =
      makeScorer(testing::makeSamples({std::vector<float>(1000)}, labels), {{"sample", "50"}});
  CHECK(scorer.computeAccuracy(std::vector{0}) == 0.8);
  CHECK(scorer.makeNote(0.8).message.find("80.0% in 5-fold cross-validation on a sample of 50 rows") !=
        std::string::npos);
}

TEST_CASE("the pool holds the 100 features with most gain, or more for a large subset") {
  Random random(2);
  Samples samples = testing::makeRandomSamples(random, 5, 150, 2);
  std::ranges::fill(samples.x[0], 0.5F);
  const SelectionProblem problem(samples);
  const std::vector<int> numbers = makeIndexRange(150);
  const std::vector<double> gains(numbers.begin(), numbers.end());
  CHECK(makeCandidatePool(problem, gains, 10) == std::vector(numbers.begin() + 50, numbers.end()));
  CHECK(makeCandidatePool(problem, gains, 90) == std::vector(numbers.begin() + 1, numbers.end()));
  CHECK(makeCandidatePool(problem, gains, 150) == numbers);
}

TEST_CASE("the wrappers find a pair that matters only together") {
  Random random(3);
  const Samples samples = testing::makePlantedXor(random, 120, 8);
  for (const auto& [method, size] : {std::pair{"psofs", 0}, {"hgafs", 4}}) {
    const std::vector<int> chosen = runSelector(samples, method, size, {{"iterations", "10"}}).features;
    CHECK(std::ranges::count_if(chosen, [](int f) { return f == 1 || f == 3; }) == 2);
    CHECK(chosen.size() <= 4);
  }
}

TEST_CASE("the wrappers improve on their first population, on a table far wider than the size") {
  Random random(4);
  Samples samples = testing::makeRandomSamples(random, 60, 150, 2);
  for (int f = 0; f < 150; f += 10) {
    for (int row = 0; row < 60; ++row) samples.x[f][row] += 0.3F * static_cast<float>(samples.y[row]);
  }
  const SubsetScorer scorer = makeScorer(samples);
  for (const std::string method : {"hgafs", "psofs"}) {
    const std::vector<int> early = runSelector(samples, method, 8, {{"iterations", "1"}}).features;
    const std::vector<int> late = runSelector(samples, method, 8, {{"iterations", "12"}}).features;
    CHECK(late.size() <= 8);
    CHECK(scorer.computeAccuracy(late) > scorer.computeAccuracy(early));
  }
}

TEST_CASE("HGAFS takes its quota from the least correlated half") {
  Random random(5);
  Samples samples = testing::makeRandomSamples(random, 40, 20, 2);
  for (int f = 11; f < 20; ++f) {
    for (int row = 0; row < 40; ++row) samples.x[f][row] = samples.x[10][row] + samples.x[f][row] / 10;
  }
  for (const auto& [fraction, distinct] : {std::pair{"0.65", 4}, {"0", 0}, {"1", 6}}) {
    const Selection chosen =
        runSelector(samples, "hgafs", 6, {{"iterations", "2"}, {"distinct-share", fraction}});
    CHECK(std::ranges::count_if(chosen.features, [](int f) { return f < 10; }) == distinct);
  }
}

}  // namespace
}  // namespace formicarium
