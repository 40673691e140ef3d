#include "stats/significance.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/random.hpp"
#include "stats/scores.hpp"
#include "support/files.hpp"

using namespace formicarium;
using Numbers = std::vector<double>;

namespace {

nlohmann::json loadReferenceCases(const char* kind) {
  nlohmann::json cases =
      nlohmann::json::parse(testing::readFileText("tests/fixtures/study/statistics.json"))[kind];
  REQUIRE(cases.size() > 3);
  return cases;
}

doctest::Approx isNear(double expected) { return doctest::Approx(expected).epsilon(1e-8).scale(1e-20); }

}  // namespace

TEST_CASE("Friedman, Iman–Davenport and Nemenyi agree with SciPy, ties included") {
  for (const nlohmann::json& peer : loadReferenceCases("friedman")) {
    Matrix<double> scores{getSize(peer["scores"]), getSize(peer["meanRanks"]), {}};
    for (const nlohmann::json& row : peer["scores"]) {
      for (const double score : row) scores.values.push_back(score);
    }
    const FriedmanTest test = runFriedmanTest(scores);
    CHECK(test.meanRanks == peer["meanRanks"].get<Numbers>());
    CHECK(test.chiSquare == isNear(peer["chiSquare"]));
    CHECK(test.p == isNear(peer["p"]));
    CHECK(test.imanDavenport == isNear(peer["imanDavenport"]));
    CHECK(test.imanDavenportP == isNear(peer["imanDavenportP"]));
    CHECK(test.criticalDifference == isNear(peer["criticalDifference"]));
  }
}

TEST_CASE("Friedman gives 0 and p = 1 when all ranks tie") {
  const FriedmanTest test = runFriedmanTest(Matrix<double>::makeFilled(5, 3, 80));
  CHECK(test.meanRanks == Numbers{2, 2, 2});
  CHECK(test.chiSquare == 0);
  CHECK(test.p == 1);
  CHECK(test.imanDavenport == 0);
  CHECK(test.imanDavenportP == 1);
}

TEST_CASE("identical rankings of two methods give an infinite Iman–Davenport statistic") {
  const FriedmanTest test = runFriedmanTest({4, 2, {9, 1, 8, 2, 7, 3, 6, 4}});
  CHECK(test.chiSquare == 4);
  CHECK(test.p == isNear(std::erfc(std::sqrt(2.0))));
  CHECK(std::isinf(test.imanDavenport));
  CHECK(test.imanDavenportP == 0);
  CHECK(test.criticalDifference == isNear(1.959963985 / 2));
}

TEST_CASE("scores that differ only by rounding share a rank") {
  CHECK(computeRanks(Numbers{0.1 + 0.2, 1, 0.3, 0}) == Numbers{2.5, 1, 2.5, 4});
}

TEST_CASE("the corrected t-test agrees with SciPy") {
  for (const nlohmann::json& peer : loadReferenceCases("paired")) {
    const PairedTest test =
        runCorrectedTTest(peer["first"].get<Numbers>(), peer["second"].get<Numbers>(), peer["testToTrain"]);
    CHECK(test.t == isNear(peer["t"]));
    CHECK(test.p == isNear(peer["p"]));
  }
  CHECK(runCorrectedTTest(Numbers{1, 2}, Numbers{1, 2}, 0.5).p == 1);
  CHECK(runCorrectedTTest(Numbers{9}, Numbers{1}, 0.5).p == 1);
  CHECK(runCorrectedTTest(Numbers{2, 3}, Numbers{1, 2}, 0.5).p == 0);
}

TEST_CASE("Holm multiplies the smallest p by the largest factor, and keeps the order") {
  // Sorted: 1/64 × 5, 1/16 × 4, 1/16 × 3 (raised to the one before), 5/8 × 2 (capped), 3/4 × 1 (raised).
  CHECK(applyHolmCorrection(Numbers{0.0625, 0.75, 0.015625, 0.625, 0.0625}) ==
        Numbers{0.25, 1, 0.078125, 1, 0.25});
}

TEST_CASE("accuracy, balanced accuracy and macro-F1 agree with scikit-learn") {
  for (const nlohmann::json& peer : loadReferenceCases("predictions")) {
    const Scores scores = scorePredictions(peer["truth"].get<std::vector<int>>(),
                                           peer["predicted"].get<std::vector<int>>(), peer["classes"]);
    CHECK(scores.accuracy / 100 == isNear(peer["accuracy"]));
    CHECK(scores.balancedAccuracy.value_or(0) / 100 == isNear(peer["balancedAccuracy"]));
    CHECK(scores.macroF1.value_or(0) / 100 == isNear(peer["macroF1"]));
  }
}

TEST_CASE("stability is 1 for equal subsets, Kuncheva's index for two of one size, and 0 for random ones") {
  using Subsets = std::vector<std::vector<int>>;
  CHECK(computeStability(Subsets{{1, 2}, {2, 1}, {1, 2}}, 5) == 1);
  CHECK(*computeStability(Subsets{{0, 1, 2}, {1, 2, 7}}, 10) == isNear((2.0 * 10 - 9) / (3 * 7)));
  CHECK(!computeStability(Subsets{{0, 1}, {0, 1}}, 2));
  CHECK(!computeStability(Subsets{{0}}, 2));
  Random random(1);
  Subsets drawn;
  while (drawn.size() < 200) drawn.push_back(random.sample(50, 10));
  CHECK(std::abs(*computeStability(drawn, 50)) < 0.01);
}
