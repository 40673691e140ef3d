#include "base/random.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "base/matrix.hpp"

namespace formicarium {
namespace {

/// SplitMix64: advances `counter` and returns a well-mixed function of it.
std::uint64_t nextSplitMix64(std::uint64_t& counter) {
  std::uint64_t z = counter += 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

}  // namespace

Random::Random(std::uint64_t seed, std::initializer_list<int> path) {
  for (const int turn : path) seed = nextSplitMix64(seed) ^ static_cast<std::uint32_t>(turn);
  seed = nextSplitMix64(seed);
  for (std::uint64_t& word : state_) word = nextSplitMix64(seed);
}

double Random::nextNormal() {
  const double radius = std::sqrt(-2 * std::log(1 - nextUniform()));
  return radius * std::cos(2 * std::numbers::pi * nextUniform());
}

int Random::drawRoulette(std::span<const double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!(total > 0)) return nextInt(getSize(weights));
  double left = nextUniform() * total;
  int last = 0;  // Rounding may carry the ball past the end: it then rests on the last slot with any weight.
  for (int i = 0; i < getSize(weights); ++i) {
    if (weights[i] <= 0) continue;
    last = i;
    left -= weights[i];
    if (left < 0) break;
  }
  return last;
}

std::vector<int> Random::sample(int population, int count) {
  std::vector<int> numbers(population);
  std::iota(numbers.begin(), numbers.end(), 0);
  for (int i = 0; i < count; ++i) std::swap(numbers[i], numbers[i + nextInt(population - i)]);
  numbers.resize(count);
  return numbers;
}

}  // namespace formicarium
