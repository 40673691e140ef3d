#include <doctest/doctest.h>

#include <set>

#include "data/scaling.hpp"
#include "select/baselines/information.hpp"
#include "select/baselines/relieff.hpp"
#include "support.hpp"

namespace formicarium {
namespace {

using doctest::Approx;
using testing::makeSamples;
using testing::runSelector;

TEST_CASE("all keeps every feature in order, whatever the size") {
  CHECK(runSelector(makeSamples({{0, 1}, {1, 0}, {0, 1}}), "all", 1).features == std::vector{0, 1, 2});
}

TEST_CASE("random draws every feature about equally often") {
  Random random(1);
  const Samples samples = testing::makeRandomSamples(random, 4, 5, 2);
  std::vector<int> draws(5);
  for (int seed = 0; seed < 500; ++seed) {
    for (const int f : runSelector(samples, "random", 2, {{"seed", std::to_string(seed)}}).features)
      ++draws[f];
  }
  for (const int count : draws) CHECK(std::abs(count - 200) < 40);
}

TEST_CASE("the Fisher score is worked by hand") {
  // Class means 1 and 5, variances 1: 4 × 2² / 4. Class means 2 and 3, variances 4: 4 × 0.5² / 16.
  const Selection chosen = runSelector(makeSamples({{0, 4, 1, 5}, {0, 2, 4, 6}}, {0, 0, 1, 1}), "fisher", 1);
  CHECK(chosen.scores[0] == Approx(1.0 / 16));
  CHECK(chosen.scores[1] == Approx(4));
  CHECK(chosen.features == std::vector{1});
}

TEST_CASE("the Laplacian score is worked by hand") {
  // Two links of equal strength, rows 0–1 and 2–3. Feature 0 changes by 1 along each and varies by 4 × 0.5²;
  // feature 1 changes along neither.
  const Selection chosen =
      runSelector(makeSamples({{0, 1, 0, 1}, {0, 0, 9, 9}}), "laplacian", 1, {{"neighbours", "1"}});
  CHECK(chosen.scores[0] == Approx(2));
  CHECK(chosen.scores[1] == Approx(0));
  CHECK(chosen.features == std::vector{1});
  // A chain 0–1–2 with squared lengths 1 and 4, so t = 2.5: S = 0.6703 and 0.2019, and the D-mean is 0.8472.
  CHECK(runSelector(makeSamples({{0, 1, 3}}), "laplacian", 1, {{"neighbours", "1"}}).scores[0] ==
        Approx(1.4779 / 1.4372).epsilon(1e-3));
}

TEST_CASE("RRFS skips a near-copy of the last feature kept, and tops up when short") {
  const Samples samples =
      makeSamples({{0, 1, 2, 3, 4, 5}, {0, 1, 3, 2, 4, 5}, {1, 0, 1, 0, 1, 0}}, {0, 0, 0, 1, 1, 1});
  CHECK(runSelector(samples, "fisher", 2).features == std::vector{0, 1});
  CHECK(runSelector(samples, "rrfs", 2).features == std::vector{0, 2});
  CHECK(runSelector(samples, "rrfs", 2, {{"similarity", "0.99"}}).features == std::vector{0, 1});
  const Selection all = runSelector(samples, "rrfs", 3);
  CHECK(all.features == std::vector{0, 2, 1});
  CHECK(all.notes.at(0).message.starts_with("Only 2 features passed"));
}

TEST_CASE("mRMR takes the two bits of a class, and leaves a copy") {
  // The values of a balanced two-valued feature lie exactly on the cuts.
  const Samples samples =
      makeSamples({{0.3F, 0.3F, 0.7F, 0.7F}, {0.7F, 0.7F, 0.3F, 0.3F}, {0, 1, 0, 1}}, {0, 1, 2, 3});
  const Information information{SelectionProblem(samples)};
  for (const double gain : information.getGains()) CHECK(gain == Approx(1));
  CHECK(information.computeMutualInformation(0, 1) == Approx(1));
  CHECK(information.computeMutualInformation(0, 2) == Approx(0));
  const Selection chosen = runSelector(samples, "mrmr", 3);
  CHECK(chosen.features == std::vector{0, 2, 1});
  CHECK(chosen.scores[1] == Approx(0.5));
}

TEST_CASE("mutual information is symmetric, and no more than either entropy") {
  Random random(2);
  for (const int rows : {2, 63, 64, 65, 200}) {
    const Information information{SelectionProblem(testing::makeRandomSamples(random, rows, 5, 3, rows % 7))};
    for (int a = 0; a < 5; ++a) {
      CHECK(information.getGains()[a] <= information.computeMutualInformation(a, a) + 1e-9);
      for (int b = 0; b < a; ++b) {
        CHECK(information.computeMutualInformation(a, b) ==
              Approx(information.computeMutualInformation(b, a)));
        CHECK(information.computeMutualInformation(a, b) <=
              information.computeMutualInformation(a, a) + 1e-9);
      }
    }
  }
}

TEST_CASE("ReliefF is worked by hand, with a class of one row") {
  // On ranges the rows are 0, 1/4, 1/2 and 1. They add −1/4 + (1/2 + 1)/2, −1/4 + (1/4 + 3/4)/2,
  // 2/3 × 1/4 + 1/3 × 1/2 and 2/3 × 3/4 + 1/3 × 1/2.
  const Samples samples = makeSamples({{0, 1, 2, 4}}, {0, 0, 1, 2});
  CHECK(computeReliefWeights(samples, {.neighbours = 1})[0] == Approx((0.5 + 0.25 + 1.0 / 3 + 2.0 / 3) / 4));
  CHECK(computeReliefWeights(samples, {.neighbours = 1, .rows = {0, 1}})[0] == Approx(0.375));
}

TEST_CASE("ReliefF finds a pair that matters only together, and weights steer its distances alone") {
  Random random(3);
  const Samples samples = testing::makePlantedXor(random, 300, 10);
  for (const std::string sample : {"0", "100"}) {
    const std::vector<int> chosen = runSelector(samples, "relieff", 2, {{"sample", sample}}).features;
    CHECK(std::set(chosen.begin(), chosen.end()) == std::set{1, 3});
  }
  const std::vector<double> unweighted = computeReliefWeights(samples);
  CHECK(computeReliefWeights(samples, {.distanceWeights = std::vector<float>(10, 2)}) == unweighted);
  const std::vector<double> heeding =
      computeReliefWeights(samples, {.distanceWeights = {0, 1, 0, 1, 0, 0, 0, 0, 0, 0}});
  CHECK(heeding[3] == Approx(computeReliefWeights(selectFeatures(samples, std::vector{1, 3}))[1]));
  CHECK(heeding[0] != 0);
}

}  // namespace
}  // namespace formicarium
