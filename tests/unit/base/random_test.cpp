#include "base/random.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

using namespace formicarium;

TEST_CASE("a seed and a path fix a stream, and neighbouring streams differ") {
  CHECK(Random(7, {1, 2}).nextBits() == Random(7, {1, 2}).nextBits());
  std::set<std::uint64_t> firsts;
  for (int seed = 0; seed < 20; ++seed) {
    firsts.insert(Random(seed).nextBits());
    for (int a = 0; a < 20; ++a) {
      firsts.insert(Random(seed, {a}).nextBits());
      for (int b = 0; b < 20; ++b) firsts.insert(Random(seed, {a, b}).nextBits());
    }
  }
  CHECK(firsts.size() == 20 + 400 + 8000);
}

TEST_CASE("the distributions have their textbook moments") {
  Random random(1);
  const int draws = 40000;
  double uniformSum = 0, normalSum = 0, normalSquares = 0;
  for (int i = 0; i < draws; ++i) {
    uniformSum += random.nextUniform();
    const double z = random.nextNormal();
    normalSum += z;
    normalSquares += z * z;
  }
  CHECK(std::abs(uniformSum / draws - 0.5) < 0.006);
  CHECK(std::abs(normalSum / draws) < 0.02);
  CHECK(std::abs(normalSquares / draws - 1) < 0.03);
}

TEST_CASE("roulette follows the weights, and is uniform when they are all zero") {
  Random random(2);
  std::vector<int> weighted(4), flat(4);
  for (int i = 0; i < 20000; ++i) {
    ++weighted[random.drawRoulette(std::vector{1.0, 0.0, 3.0, 0.0})];
    ++flat[random.drawRoulette(std::vector{0.0, 0.0, 0.0, 0.0})];
  }
  CHECK(weighted[1] + weighted[3] == 0);
  CHECK(std::abs(weighted[2] - 15000) < 250);
  for (const int count : flat) CHECK(std::abs(count - 5000) < 250);
}

TEST_CASE("shuffle and sample give every order equally often") {
  Random random(3);
  std::map<std::vector<int>, int> shuffles, samples;
  for (int i = 0; i < 6000; ++i) {
    std::vector items{0, 1, 2};
    random.shuffle(items);
    ++shuffles[items];
    ++samples[random.sample(3, 2)];
  }
  for (const auto& counts : {shuffles, samples}) {
    CHECK(counts.size() == 6);
    for (const auto& [order, count] : counts) CHECK(std::abs(count - 1000) < 120);
  }
}
