#include "data/split.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <set>

#include "base/error.hpp"
#include "columns.hpp"

using namespace formicarium;

namespace {

std::vector<int> drawSplit(int rows, int values, Random& random) {
  std::vector<int> codes(rows);
  for (int& code : codes) code = random.nextInt(values);
  return codes;
}

double countInClass(int label, const std::vector<int>& classes, const std::vector<int>& rows) {
  return static_cast<double>(std::ranges::count_if(rows, [&](int row) { return classes[row] == label; }));
}

}  // namespace

TEST_CASE("a hold-out gives each class its quota, trains on a class of one row, and skips rows without one") {
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    std::vector<int> classes = drawSplit(20 + seed, 3, random);
    classes[5] = 3;
    classes[6] = -1;
    const Table table = makeTable({makeCategories("class", classes, Role::class_)});
    const Split split = makeHoldoutSplit(table, 2.0 / 3, random);
    CHECK(getSize(split.train) + getSize(split.test) == table.rows - 1);
    CHECK(countInClass(3, classes, split.train) == 1);
    for (int label = 0; label < 3; ++label) {
      const auto total = static_cast<double>(std::ranges::count(classes, label));
      CHECK(countInClass(label, classes, split.test) == std::round(total / 3));
    }
    CHECK(split != makeHoldoutSplit(table, 2.0 / 3, random));
  }
}

TEST_CASE("folds test every row once, and are even in size and in each class") {
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const std::vector<int> classes = drawSplit(11 + 3 * seed, 6, random);
    std::vector<int> tested(classes.size());
    for (const Split& fold : makeKFoldSplits(classes, 5, random)) {
      for (const int row : fold.test) ++tested[row];
      CHECK(fold.train.size() + fold.test.size() == classes.size());
      CHECK(std::abs(getSize(fold.test) - getSize(classes) / 5.0) < 1);
      const auto total = static_cast<double>(std::ranges::count(classes, 0));
      CHECK(std::abs(countInClass(0, classes, fold.test) - total / 5) < 1);
    }
    CHECK(tested == std::vector<int>(classes.size(), 1));
  }
  Random random(1);
  CHECK(makeKFoldSplits(std::vector{0, 1, 0}, 5, random).size() == 3);
}

TEST_CASE("a group never falls on both sides, and no side is empty") {
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const std::vector<int> groups = drawSplit(90, 3 + seed, random);
    const Table table = makeTable({makeCategories("class", drawSplit(90, 2, random), Role::class_),
                                   makeCategories("patient", groups, Role::group)});
    std::vector<Split> splits = makeKFoldSplits(table, 3, random);
    splits.push_back(makeHoldoutSplit(table, 0.95, random));
    for (const Split& split : splits) {
      CHECK(!split.train.empty());
      CHECK(!split.test.empty());
      std::set<int> trained;
      for (const int row : split.train) trained.insert(groups[row]);
      CHECK(std::ranges::none_of(split.test, [&](int row) { return trained.contains(groups[row]); }));
    }
  }
}

TEST_CASE("too few groups to split are rejected by name") {
  Random random(1);
  const Table table = makeTable(
      {makeCategories("class", {0, 1, 0}, Role::class_), makeCategories("ward", {0, 0, 0}, Role::group)});
  CHECK_THROWS_WITH(makeHoldoutSplit(table, 0.5, random), doctest::Contains("\"ward\" has 1 group,"));
}
