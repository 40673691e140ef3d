#include <doctest/doctest.h>

#include "base/indices.hpp"
#include "select/baselines/methods.hpp"
#include "support.hpp"
#include "support/files.hpp"

namespace formicarium {
namespace {

using testing::makeRandomSamples;
using testing::makeSamples;

SettingValues getQuickSettings(const SelectMethod& method, int size) {
  SettingValues values{{"size", std::to_string(size)}};
  if (Settings(method.spec).contains("iterations")) values["iterations"] = "2";
  return values;
}

/// Runs the method, and checks what holds of every selection.
Selection selectAndCheck(const SelectMethod& method, const Samples& samples, int size) {
  const Selection chosen =
      testing::runSelector(samples, method.spec.id, size, getQuickSettings(method, size));
  const int count = getSize(chosen.features);
  const int expected =
      method.spec.id == "all" ? samples.featureCount() : std::min(size, samples.featureCount());
  CHECK((method.choosesOwnSize ? count >= 1 && count <= expected : count == expected));
  CHECK(std::ranges::is_permutation(chosen.ranking, makeIndexRange(samples.featureCount())));
  CHECK(std::ranges::equal(chosen.features, std::span(chosen.ranking).first(count)));
  CHECK(getSize(chosen.scores) == samples.featureCount());
  CHECK(std::ranges::all_of(chosen.scores, [&](double score) {
    return std::isfinite(score) || (score > 0 && chosen.scoreName == "Fisher score");
  }));
  return chosen;
}

TEST_CASE("a constant column ranks last, and a copy of the class first and flagged") {
  Random random(1);
  Samples samples = makeRandomSamples(random, 40, 5, 2);
  std::ranges::fill(samples.x[0], 0.5F);
  for (int row = 0; row < 40; ++row) samples.x[3][row] = static_cast<float>(samples.y[row] = row % 2);
  for (const SelectMethod& method : makeBaselineMethods()) {
    CAPTURE(method.spec.id);
    const Selection chosen = selectAndCheck(method, samples, 2);
    CHECK(chosen.ranking.back() == 0);
    CHECK(chosen.notes.back().message.starts_with("Likely leak"));
    if (method.supervised) CHECK(chosen.features.front() == 3);
  }
}

TEST_CASE("degenerate tables give a sensible selection") {
  const std::vector<float> a{0, 0.2F, 0.4F, 0.6F, 1};
  const std::vector<float> flat(5, 0.5F);
  const std::vector<int> y{0, 1, 0, 1, 1};
  Random random(2);
  Samples wide = makeRandomSamples(random, 4, 30, 5);
  wide.y = {0, 3, 3, 4};  // Absent classes, classes of one row, and more features picked than rows.
  for (const Samples& samples :
       {makeSamples({a}, y), makeSamples({a, flat}, y), makeSamples({a, a, a}, y),
        makeSamples({flat, flat, flat}, y), makeSamples({{0, 1}, {1, 0}}, {0, 1}), wide}) {
    for (const SelectMethod& method : makeBaselineMethods()) {
      CAPTURE(method.spec.id);
      for (const int size : {1, 2, 12}) selectAndCheck(method, samples, size);
    }
  }
}

TEST_CASE("without two classes the supervised methods throw, and the others work") {
  for (const std::vector<int>& y : {std::vector<int>{}, std::vector{0, 0, 0}}) {
    const Samples samples = makeSamples({{0, 0.5F, 1}, {1, 0, 0.5F}}, y);
    for (const SelectMethod& method : makeBaselineMethods()) {
      const std::string errorMessage =
          testing::captureErrorMessage([&] { selectAndCheck(method, samples, 1); });
      CHECK((errorMessage.find("two or more classes") != std::string::npos) == method.supervised);
    }
  }
}

TEST_CASE("progress never falls, and a copy made midway ends as the run does") {
  Random random(3);
  for (int trial = 0; trial < 4; ++trial) {
    const Samples samples =
        makeRandomSamples(random, 20 + random.nextInt(20), 4 + random.nextInt(9), 3, trial);
    for (const SelectMethod& method : makeBaselineMethods()) {
      CAPTURE(method.spec.id);
      const Selection whole = selectAndCheck(method, samples, 3);
      const auto run = testing::startSelector(samples, method.spec.id, getQuickSettings(method, 3));
      run->stepFor(0);
      const auto copy = cloneRun(*run);
      while (!run->isDone()) {
        const double before = run->getProgress();
        run->step();
        CHECK(run->getProgress() >= before);
      }
      copy->finish();
      CHECK(run->getProgress() == 1);
      CHECK(copy->getSelection().ranking == whole.ranking);
      CHECK(copy->getSelection().scores == whole.scores);
    }
  }
}

TEST_CASE("on a long table, one step is a small part of the work") {
  Random random(4);
  const Samples samples = makeRandomSamples(random, 20000, 10, 2);
  for (const std::string method : {"laplacian", "relieff", "hgafs", "psofs"}) {
    SettingValues values{{"size", "2"}};
    if (method.ends_with("fs")) values["sample"] = "500";
    const auto run = testing::startSelector(samples, method, values);
    run->step();
    CHECK(run->getProgress() > 0);
    CHECK(run->getProgress() < 0.02);
  }
}

}  // namespace
}  // namespace formicarium
