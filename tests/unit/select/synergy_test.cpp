#include "select/ants/synergy.hpp"

#include <doctest/doctest.h>

#include <map>

#include "base/indices.hpp"
#include "support.hpp"

using namespace formicarium;
using namespace formicarium::testing;
using doctest::Approx;

namespace {

/// I(features; class) in bits, with each feature cut at its mean.
double computeReferenceInformation(const Samples& samples, const std::vector<int>& features) {
  std::vector<int> cells(samples.rowCount());
  for (const int feature : features) {
    const double mean = computeReferenceMean(samples.x[feature]);
    for (int row = 0; row < samples.rowCount(); ++row)
      cells[row] = 2 * cells[row] + (samples.x[feature][row] > mean ? 1 : 0);
  }
  std::map<int, double> ofCell;
  std::map<int, double> ofClass;
  std::map<std::pair<int, int>, double> joint;
  for (int row = 0; row < samples.rowCount(); ++row) {
    for (double* fraction :
         {&ofCell[cells[row]], &ofClass[samples.y[row]], &joint[{cells[row], samples.y[row]}]})
      *fraction += 1.0 / samples.rowCount();
  }
  double bits = 0;
  for (const auto& [key, fraction] : joint)
    bits += fraction * std::log2(fraction / ofCell[key.first] / ofClass[key.second]);
  return bits;
}

}  // namespace

TEST_CASE("an exclusive or has one bit of synergy, and two copies of the class have none") {
  Samples samples{.x = Matrix<float>::makeFilled(5, 40), .classes = 2};
  for (int row = 0; row < 40; ++row) {
    const int a = row % 2;
    const int b = row / 2 % 2;
    samples.y.push_back(a ^ b);
    int feature = 0;
    for (const int value : {a, a ^ b, 0, b, a ^ b}) samples.x[feature++][row] = static_cast<float>(value);
  }
  const std::vector<Synergy> found = findSynergies(samples, std::vector{4, 3, 2, 1, 0});
  for (const int feature : {0, 3}) CHECK(found[feature].bits == Approx(1));
  for (const int feature : {1, 2, 4}) CHECK(found[feature].bits == 0);
  CHECK(findSynergies(samples, std::vector{0})[0].bits == 0);
  CHECK(findSynergies(samples, std::vector{0, 1, 2, 4})[0].bits == 0);
}

TEST_CASE("synergy agrees with reference counting, whatever the sizes of the classes") {
  Random random(2);
  for (const int rows : {128, 191, 700}) {
    // The last class has no row.
    Samples samples = makeRandomSamples(random, rows, 6, 4);
    for (int row = 0; row < rows; ++row) {
      const auto above = [&](int feature) {
        return samples.x[feature][row] > computeReferenceMean(samples.x[feature]);
      };
      samples.y[row] = random.drawBernoulli(0.1) ? 2 : static_cast<int>(above(1) != above(4));
    }
    const double bits = computeReferenceInformation(samples, {1, 4}) -
                        computeReferenceInformation(samples, {1}) - computeReferenceInformation(samples, {4});
    const std::vector<Synergy> found = findSynergies(samples, makeIndexRange(6));
    CHECK(found[1].bits == Approx(bits));
    CHECK(found[4].bits == Approx(bits));
  }
}

TEST_CASE("among pure noise a pair seldom exceeds the synergy threshold") {
  Random random(5);
  int fooled = 0;
  for (int table = 0; table < 100; ++table) {
    Samples samples = makeRandomSamples(random, 120, 40, 2 + table % 3);
    random.shuffle(samples.y);
    fooled += std::ranges::max(findSynergies(samples, makeIndexRange(40)), {}, &Synergy::z).z > 0 ? 1 : 0;
  }
  CHECK(fooled <= 5);
}
