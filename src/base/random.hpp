#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

namespace formicarium {

/// A random stream (Blackman and Vigna's xoshiro256++) with our own distributions, because the standard
/// library's differ between vendors and a seed must fix a run everywhere.
class Random {
 public:
  /// The stream named by `path` under `seed`, such as {iteration, ant}. Streams do not depend on the order
  /// in which they are made or used, so one ant can be replayed alone.
  explicit Random(std::uint64_t seed, std::initializer_list<int> path = {});

  std::uint64_t nextBits() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  /// Uniform on [0, 1).
  double nextUniform() { return static_cast<double>(static_cast<std::int64_t>(nextBits() >> 11)) * 0x1p-53; }

  /// Uniform on 0 .. count - 1. The bias is below count / 2^32.
  int nextInt(int count) {
    return static_cast<int>(((nextBits() >> 32) * static_cast<std::uint64_t>(count)) >> 32);
  }

  bool drawBernoulli(double probability) { return nextUniform() < probability; }

  /// Standard normal.
  double nextNormal();

  /// An index drawn in proportion to `weights`, or uniformly when they are all zero.
  int drawRoulette(std::span<const double> weights);

  /// `count` different numbers from 0 .. population - 1, in random order.
  std::vector<int> sample(int population, int count);

  template <class Container>
  void shuffle(Container& items) {
    for (int left = static_cast<int>(items.size()); left > 1; --left) {
      std::swap(items[left - 1], items[nextInt(left)]);
    }
  }

 private:
  std::array<std::uint64_t, 4> state_{};
};

}  // namespace formicarium
