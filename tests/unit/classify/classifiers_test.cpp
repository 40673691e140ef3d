#include <doctest/doctest.h>

#include "base/indices.hpp"
#include "classify/classifier.hpp"
#include "data/scaling.hpp"
#include "support/files.hpp"
#include "support/samples.hpp"

namespace formicarium {
namespace {

using testing::makeRandomSamples;
using testing::makeSamples;

std::vector<int> predictAt(std::string_view id, const Samples& train, const std::vector<float>& values,
                           const SettingValues& settings = {}) {
  return fitClassifier(id, train, settings)->predict(makeSamples({values}));
}

TEST_CASE("knn measures on ranges, and rows that tie with the k-th all vote") {
  // Unscaled, the query (0.9, 40) is nearest to row 0; on ranges, to row 1.
  const Samples wide = makeSamples({{0, 1}, {0, 100}}, {0, 1});
  CHECK(fitAndPredict("knn", wide, makeSamples({{0.9F}, {40}}), 1) == std::vector{1});
  const Samples line = makeSamples({{0, 2, 2, 3, 4}}, {0, 1, 1, 0, 0});
  CHECK(predictAt("knn", line, {1, 2.75F}) == std::vector{1, 0});
  CHECK(predictAt("knn", line, {2.75F}, {{"k", "2"}}) == std::vector{1});
  CHECK(predictAt("knn", line, {2}, {{"k", "50"}}) == std::vector{0});
}

TEST_CASE("naive Bayes follows the masses worked by hand") {
  // h = 1. Class 0 is N(2, 2²) with prior 3, and class 1 is N(2, 2/3) with prior 4. At 3 the masses are 0.175
  // and 0.237; at 4 they are 0.121 and 0.032. The value 3.4 rounds to 3, and 3.6 to 4.
  const Samples train = makeSamples({{0, 4, 1, 2, 3}}, {0, 0, 1, 1, 1});
  CHECK(predictAt("nb", train, {0, 2, 3.4F, 3.6F, 9}) == std::vector{0, 1, 1, 0, 0});
}

TEST_CASE("C4.5 cuts at a value that occurs, and the forest midway") {
  std::vector<float> values(40, 0);
  std::vector<int> labels(40, 0);
  std::fill_n(values.begin(), 20, 1);
  std::fill_n(labels.begin(), 20, 1);
  const Samples train = makeSamples({values}, labels);
  CHECK(predictAt("tree", train, {0, 0.1F, 0.9F}) == std::vector{0, 1, 1});
  CHECK(predictAt("forest", train, {0, 0.1F, 0.9F}) == std::vector{0, 0, 1});
}

TEST_CASE("C4.5 prunes a split that its pessimistic estimate does not support") {
  // Leaves of 10 rows with 3 wrong and 5 with 2 wrong expect 4.56 + 3.22 errors; one leaf of 15 rows with 6
  // wrong expects 7.80, which is within the 0.1 by which the simpler tree is preferred.
  const Samples train = makeSamples({{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1}},
                                    {0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 1});
  CHECK(predictAt("tree", train, {0, 1}) == std::vector{0, 0});
  CHECK(predictAt("tree", train, {0, 1}, {{"prune", "off"}}) == std::vector{0, 1});
  CHECK(predictAt("tree", train, {0, 1}, {{"confidence", "0.5"}}) == std::vector{0, 1});
  CHECK(predictAt("tree", train, {0, 1}, {{"prune", "off"}, {"leaf-rows", "6"}}) == std::vector{0, 0});
}

TEST_CASE("a seed fixes the forest") {
  Random random(1);
  const Samples train = makeRandomSamples(random, 40, 5, 3);
  const Samples test = makeRandomSamples(random, 100, 5, 3);
  CHECK(fitAndPredict("forest", train, test, 1) == fitAndPredict("forest", train, test, 1));
  CHECK(fitAndPredict("forest", train, test, 1) != fitAndPredict("forest", train, test, 2));
  CHECK(fitAndPredict("forest", train, train, 1) == train.y);
}

TEST_CASE("every classifier handles degenerate training rows") {
  for (const Classifier& classifier : getClassifiers()) {
    const std::string& id = classifier.spec.id;
    CAPTURE(id);
    Samples gaps = makeSamples({{0, 0, 0.1F, 0.1F, 0.9F, 0.9F, 1, 1}}, {1, 1, 1, 1, 3, 3, 3, 3});
    gaps.classes = 5;
    CHECK(predictAt(id, gaps, {0, 1}) == std::vector{1, 3});
    for (const int label : predictAt(id, gaps, {-50, 0.5F, 50})) CHECK(label % 2 == 1);
    CHECK(predictAt(id, makeSamples({{0.3F}}, {2}), {0, 1}) == std::vector{2, 2});
    CHECK(predictAt(id, makeSamples({{0.5F, 0.5F, 0.5F, 0.5F}}, {0, 1, 1, 1}), {0.5F, 1}) ==
          std::vector{1, 1});
    CHECK(predictAt(id, makeSamples({{0, 0, 0, 0, 0.5F, 1, 1, 1, 1}}, {0, 0, 0, 0, 1, 2, 2, 2, 2}), {0, 1}) ==
          std::vector{0, 2});
    CHECK(predictAt(id, gaps, {}).empty());
    CHECK(testing::captureErrorMessage([&] {
            fitClassifier(id, makeSamples({{0, 1}}));
          }).find("class column") != std::string::npos);
  }
}

TEST_CASE("every classifier learns from a table far wider than it is long") {
  Random random(2);
  Samples data = makeRandomSamples(random, 30, 10000, 2);
  for (int f = 0; f < data.featureCount(); f += 5) {
    for (int row = 0; row < data.rowCount(); ++row) data.x[f][row] += static_cast<float>(2 * data.y[row]);
  }
  std::vector<int> rows = makeIndexRange(30);
  const Samples train = selectRows(data, std::span(rows).first(20));
  const Samples test = selectRows(data, std::span(rows).last(10));
  for (const std::string id : {"svm", "nb", "knn", "forest"})
    CHECK(fitAndPredict(id, train, test, 1) == test.y);
  CHECK(fitAndPredict("tree", train, train, 1) == train.y);
}

TEST_CASE("a prediction depends neither on the other test rows nor on a constant feature") {
  Random random(3);
  for (int trial = 0; trial < 6; ++trial) {
    const Samples train = makeRandomSamples(random, 50, 3, 3, trial);
    const Samples test = makeRandomSamples(random, 70, 3, 3);
    const auto withConstant = [](Samples samples) {
      samples.x.values.resize(samples.x.values.size() + samples.rowCount(), 0.5F);
      ++samples.x.rows;
      return samples;
    };
    for (const Classifier& classifier : getClassifiers()) {
      const std::string& id = classifier.spec.id;
      CAPTURE(id);
      const auto model = fitClassifier(id, train);
      const std::vector<int> together = model->predict(test);
      for (int row = 0; row < test.rowCount(); row += 7) {
        CHECK(model->predict(selectRows(test, std::vector{row}))[0] == together[row]);
      }
      if (id == "forest") continue;  // One more feature changes its draws.
      CHECK(fitAndPredict(id, withConstant(train), withConstant(test), 1) == together);
    }
  }
}

}  // namespace
}  // namespace formicarium
