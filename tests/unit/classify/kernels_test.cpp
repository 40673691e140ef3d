#include <doctest/doctest.h>

#include <set>

#include "base/indices.hpp"
#include "classify/column_scan.hpp"
#include "classify/hyperplane.hpp"
#include "classify/min_max_scaler.hpp"
#include "classify/neighbours.hpp"
#include "classify/split_finder.hpp"
#include "classify/votes.hpp"
#include "support/samples.hpp"

namespace formicarium {
namespace {

using testing::makeRandomSamples;
using testing::makeSamples;

/// Every row of `group` but `skipped`, nearest to `query` first.
std::vector<std::pair<double, int>> findReferenceNeighbours(const Samples& data, std::span<const float> query,
                                                            Metric metric, int group, int skipped) {
  std::vector<std::pair<double, int>> all;
  for (int row = 0; row < data.rowCount(); ++row) {
    if (data.y[row] != group || row == skipped) continue;
    double distance = 0;
    for (int f = 0; f < data.featureCount(); ++f) {
      distance += std::pow(std::abs(query[f] - data.x[f][row]), metric == Metric::manhattan ? 1 : 2);
    }
    all.emplace_back(distance, row);
  }
  std::ranges::sort(all);
  return all;
}

std::vector<std::pair<double, int>> toPairs(std::span<const NeighbourRow> neighbours) {
  std::vector<std::pair<double, int>> pairs;
  for (const NeighbourRow& neighbour : neighbours) pairs.emplace_back(neighbour.distance, neighbour.row);
  return pairs;
}

/// n × the entropy of the classes of the rows whose value is in (low, high], and how many they are.
std::pair<double, int> computeReferenceBits(const Samples& data, std::span<const std::uint8_t> copies,
                                            float low, float high) {
  std::vector<int> counts(data.classes);
  int total = 0;
  for (int row = 0; row < data.rowCount(); ++row) {
    if (data.x[0][row] <= low || data.x[0][row] > high) continue;
    counts[data.y[row]] += copies[row];
    total += copies[row];
  }
  double bits = 0;
  for (const int count : counts) bits -= count > 0 ? count * std::log2(1.0 * count / total) : 0;
  return {bits, total};
}

TEST_CASE("a column's scan agrees with a sorted set of its values") {
  Random random(4);
  for (const int rows : {1, 3, 4, 61, 1000}) {
    ColumnScan column(rows);
    for (const int levels : {1, 2, 7, 100'000}) {
      std::vector<float> values(rows);
      // Both signs, and so both zeros, which are one value.
      for (float& value : values)
        value = static_cast<float>(random.nextInt(levels)) / (random.drawBernoulli(0.5) ? 3 : -3);
      const std::set<float> distinct(values.begin(), values.end());
      std::vector<int> above = makeIndexRange(rows);
      std::erase_if(above, [&](int row) { return values[row] == *distinct.begin(); });
      column.scan(values);
      CHECK(column.getMin() == *distinct.begin());
      CHECK(column.getMax() == *distinct.rbegin());
      CHECK(column.distinctCount() == getSize(distinct));
      CHECK(std::ranges::equal(column.getRowsAboveMin(), above));
    }
  }
}

TEST_CASE("the key sorter is a stable sort at every size and width") {
  Random random(1);
  KeySorter sorter;
  for (const int count : {0, 1, 2, 7, 8, 9, 63, 64, 65, 500, 5000}) {
    for (const int bits : {0, 1, 5, 12, 25, 26, 32}) {
      std::vector<KeyedItem> items(count);
      for (std::uint32_t i = 0; i < items.size(); ++i) {
        items[i] = {static_cast<std::uint32_t>(random.nextBits() & ((1ULL << bits) - 1)), i};
      }
      std::vector<KeyedItem> expected = items;
      std::ranges::stable_sort(expected, {}, &KeyedItem::key);
      CHECK(std::ranges::equal(sorter.sortItems(items, bits), expected, {}, &KeyedItem::payload,
                               &KeyedItem::payload));
    }
  }
}

TEST_CASE("ranks index a feature's distinct values") {
  const RankedFeatures ranked(makeSamples({{0.5F, -2, 0.0F, -0.0F, 0.5F, -1}, {3, 3, 3, 3, 3, 3}}).x);
  CHECK(ranked.values == std::vector<std::vector<float>>{{-2, -1, 0, 0.5F}, {3}});
  CHECK(ranked.ranks.values == std::vector<std::uint32_t>{3, 0, 2, 2, 3, 1, 0, 0, 0, 0, 0, 0});
}

TEST_CASE("the best cut is the one that trying every cut finds") {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const Samples data =
        makeRandomSamples(random, 2 + random.nextInt(120), 1, 2 + random.nextInt(4), random.nextInt(12));
    std::vector<std::uint8_t> copies(data.rowCount());
    for (int draw = 0; draw < data.rowCount(); ++draw) ++copies[random.nextInt(data.rowCount())];
    std::vector<int> rows = makeIndexRange(data.rowCount());
    std::erase_if(rows, [&](int row) { return copies[row] == 0; });
    std::set<float> values;
    for (const int row : rows) values.insert(data.x[0][row]);
    const int minRowCount = 1 + random.nextInt(4);
    const auto gainAt = [&](float cut) {
      const auto [lowBits, lowRows] = computeReferenceBits(data, copies, -1, cut);
      const auto [highBits, highRows] = computeReferenceBits(data, copies, cut, 2);
      if (std::min(lowRows, highRows) < minRowCount) return -1.0;
      return std::max(0.0, computeReferenceBits(data, copies, -1, 2).first - lowBits - highBits) /
             data.rowCount();
    };
    double best = 0;
    int candidates = 0;
    for (const float value : values) {
      best = std::max(best, gainAt(value));
      candidates += gainAt(value) >= 0;
    }

    SplitFinder finder(data);
    finder.setRows(rows, copies);
    const SplitCandidate cut = finder.findBestSplit(0, minRowCount);
    REQUIRE(cut.candidates == candidates);
    if (candidates == 0) continue;
    CHECK(cut.gain == doctest::Approx(best));
    CHECK(gainAt(cut.getMidpoint()) == doctest::Approx(best));
    CHECK(*values.upper_bound(cut.below) == cut.above);
  }
}

TEST_CASE("the neighbour search finds what sorting every distance finds, ties included") {
  Random random(3);
  for (int trial = 0; trial < 40; ++trial) {
    // Eighths are exact in floats, so the reference distances tie exactly where ours do.
    const Samples data = makeRandomSamples(random, 1 + random.nextInt(150),
                                           trial < 4 ? 300 : 1 + random.nextInt(21), 1 + trial % 3, 8);
    Matrix<float> queries = transposeToPoints(makeRandomSamples(random, 20, data.featureCount(), 1, 8).x);
    queries[0][0] = -0.5F;
    const Metric metric = trial % 2 == 0 ? Metric::manhattan : Metric::squaredEuclidean;
    const int k = 1 + random.nextInt(20);
    const NeighbourSearch search(transposeToPoints(data.x), metric, data.y);
    int visits = 0;
    search.findNearestOtherRows(
        makeIndexRange(data.rowCount()), k, [&](int row, int group, std::span<const NeighbourRow> found) {
          auto expected = findReferenceNeighbours(data, search.getPoints()[row], metric, group, row);
          expected.resize(std::min(k, getSize(expected)));
          CHECK(toPairs(found) == expected);
          ++visits;
        });
    CHECK(visits == data.rowCount() * getSize(std::set(data.y.begin(), data.y.end())));
    search.findNearestWithTies(queries, k, [&](int row, int group, std::span<const NeighbourRow> found) {
      auto expected = findReferenceNeighbours(data, queries[row], metric, group, -1);
      const double last = expected[std::min(k, getSize(expected)) - 1].first;
      std::erase_if(expected, [&](const auto& pair) { return pair.first > last; });
      CHECK(toPairs(found) == expected);
    });
  }
}

TEST_CASE("the neighbour search distinguishes rows that the fast form of the distance cannot") {
  const NeighbourSearch search(transposeToPoints(makeSamples({{0.99990F, 0.99993F, 0.99994F, 0.99998F}}).x),
                               Metric::squaredEuclidean);
  std::vector<int> nearest;
  search.findNearestOtherRows(makeIndexRange(4), 1,
                              [&](int, int, auto found) { nearest.push_back(found[0].row); });
  CHECK(nearest == std::vector{1, 2, 1, 2});
}

TEST_CASE("the maximum-margin plane between two points is worked by hand, and its bias costs nothing") {
  const Matrix<float> points = transposeToPoints(makeSamples({{100, 102, 90}, {0, 0, 5}}).x);
  const Hyperplane hard = fitLinearSvm(points, std::vector{0, 2}, std::vector{1}, {.cost = 10});
  CHECK(hard.weights[0] == doctest::Approx(1).epsilon(0.005));
  CHECK(hard.computeDecisionValue(points[0]) == doctest::Approx(-1).epsilon(0.005));
  CHECK(hard.computeDecisionValue(points[1]) == doctest::Approx(1).epsilon(0.005));
  // Both multipliers stop at C, so w = 2C, and the plane lies midway.
  const Hyperplane soft = fitLinearSvm(points, std::vector{0}, std::vector{1}, {.cost = 0.1});
  CHECK(soft.weights[0] == doctest::Approx(0.2).epsilon(0.005));
  CHECK(soft.computeDecisionValue(points[1]) == doctest::Approx(0.2).epsilon(0.005));
}

TEST_CASE("no nearby plane has a lower objective than the maximum-margin plane") {
  Random random(4);
  for (int trial = 0; trial < 30; ++trial) {
    Samples data = makeRandomSamples(random, 4 + random.nextInt(80), 1 + random.nextInt(6), 2, trial % 4);
    for (int row = 0; row < data.rowCount(); ++row) {
      data.y[row] = row < 2 ? row : data.x[0][row] + random.nextNormal() / 3 > trial / 30.0;
    }
    const Matrix<float> points = transposeToPoints(data.x);
    const auto sides = groupRowsByClass(data);
    const auto objective = [&](const Hyperplane& plane) {
      double sum = 0;
      for (const float weight : plane.weights) sum += weight * weight / 2;
      for (int row = 0; row < data.rowCount(); ++row) {
        sum += std::max(0.0, 1 - (2 * data.y[row] - 1) * plane.computeDecisionValue(points[row]));
      }
      return sum;
    };
    const Hyperplane best = fitLinearSvm(points, sides[0], sides[1], {.tolerance = 1e-4});
    double lowest = objective(best);
    for (int nudge = 0; nudge < 100; ++nudge) {
      Hyperplane other = best;
      for (int f = 0; f < data.featureCount(); ++f)
        other.weights[f] += static_cast<float>(random.nextNormal() / 20);
      other.bias += random.nextNormal() / 20;
      lowest = std::min(lowest, objective(other));
    }
    CHECK(objective(best) < lowest + 0.005);
  }
}

}  // namespace
}  // namespace formicarium
