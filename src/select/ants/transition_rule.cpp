#include "select/ants/transition_rule.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <tuple>
#include <utility>

#include "classify/simd_operations.hpp"

namespace formicarium {
namespace {

constexpr int lanes = DoubleBatch::size;

/// A long weight array is divided into sectors, so that one fast pass sums them up and only one is searched.
constexpr int maxSectors = 64;
constexpr int minSectorWidth = 32;

// A pick takes a few dozen cycles, so these loops avoid any branch on the values, and those of unrolling.

DoubleBatch loadPair(const double* values) { return DoubleBatch::load_unaligned(values); }

/// For numbers that are not negative, these compare as the numbers do, and without a branch.
std::int64_t toBits(double value) { return std::bit_cast<std::int64_t>(value); }

double computeSum(std::span<const double> values) {
  DoubleBatch even(0);
  DoubleBatch odd(0);
  int i = 0;
#pragma nounroll
  for (; i + 2 * lanes <= getSize(values); i += 2 * lanes) {
    even += loadPair(&values[i]);
    odd += loadPair(&values[i + lanes]);
  }
  double sum = xsimd::reduce_add(even + odd);
  for (const double value : values.subspan(i)) sum += value;
  return sum;
}

double computeMax(std::span<const double> values) {
  const int count = getSize(values);
  if (count == 1) return values[0];
  // The last values come first, and some are read twice.
  DoubleBatch even = loadPair(&values[count - lanes]);
  DoubleBatch odd = loadPair(&values[std::max(count - 2 * lanes, 0)]);
#pragma nounroll
  for (int i = 0; i + 2 * lanes < count; i += 2 * lanes) {
    even = xsimd::max(even, loadPair(&values[i]));
    odd = xsimd::max(odd, loadPair(&values[i + lanes]));
  }
  return xsimd::reduce_max(xsimd::max(even, odd));
}

/// The index at which the cumulative weight exceeds `distance`, or the last with a positive weight if
/// rounding carries it further.
int findCumulativeIndex(std::span<const double> weights, double distance) {
  int slot = 0;
#pragma nounroll
  for (const double width : weights.first(weights.size() - 1)) slot += toBits(distance -= width) >= 0 ? 1 : 0;
  while (slot > 0 && weights[slot] == 0) --slot;
  return slot;
}

using Summaries = std::array<double, maxSectors>;

class Sectors {
 public:
  explicit Sectors(std::span<const double> weights)
      : weights_(weights),
        width_(std::max(minSectorWidth, (getSize(weights) + maxSectors - 1) / maxSectors)) {}

  int sectorCount() const {
    return getSize(weights_) <= width_ ? 1 : (getSize(weights_) + width_ - 1) / width_;
  }
  int getSectorStart(int sector) const { return sector * width_; }
  std::span<const double> operator[](int sector) const {
    return weights_.subspan(getSectorStart(sector),
                            std::min(width_, getSize(weights_) - getSectorStart(sector)));
  }

  /// `summary` of each sector, stored in `buffer`.
  std::span<const double> summarise(double (*summary)(std::span<const double>), Summaries& buffer) const {
    const int sectors = sectorCount();
    for (int sector = 0; sector < sectors; ++sector) buffer[sector] = summary((*this)[sector]);
    return std::span(buffer).first(sectors);
  }

 private:
  std::span<const double> weights_;
  int width_;
};

/// One of the positions whose weight is `top`, at random.
[[gnu::noinline]] int drawAmongTied(double top, std::span<const double> weights, Random& random) {
  int left = random.nextInt(static_cast<int>(std::ranges::count(weights, top)));
  return static_cast<int>(
      std::ranges::find_if(weights, [&](double value) { return value == top && left-- == 0; }) -
      weights.begin());
}

/// How many of `values` equal `top`, and the index of the last.
std::pair<int, int> findAll(double top, std::span<const double> values) {
  int count = 0;
  int last = 0;
#pragma nounroll
  for (int i = 0; i < getSize(values); ++i) {
    const bool equal = toBits(values[i]) == toBits(top);
    count += equal ? 1 : 0;
    last = equal ? i : last;
  }
  return {count, last};
}

/// A position of the greatest weight, or -1 if that is 0.
int chooseGreedy(std::span<const double> weights, Random& random) {
  const Sectors sectors(weights);
  int sector = 0;
  int sectorsAtTop = 1;
  double top = 0;
  if (sectors.sectorCount() == 1) {
    top = computeMax(weights);
  } else {
    Summaries buffer;  // NOLINT(*-member-init)
    const std::span<const double> tops = sectors.summarise(computeMax, buffer);
    top = computeMax(tops);
    std::tie(sectorsAtTop, sector) = findAll(top, tops);
  }
  if (top == 0) return -1;
  const auto [ties, position] = findAll(top, sectors[sector]);
  return ties * sectorsAtTop == 1 ? sectors.getSectorStart(sector) + position
                                  : drawAmongTied(top, weights, random);
}

/// A position drawn in proportion to its weight, or -1 if all weights are 0.
int chooseByRoulette(std::span<const double> weights, Random& random) {
  const Sectors sectors(weights);
  Summaries buffer;  // NOLINT(*-member-init)
  const std::span<const double> sums = sectors.summarise(computeSum, buffer);
  const int sector =
      sums.size() == 1 ? 0 : findCumulativeIndex(sums, random.nextUniform() * computeSum(sums));
  if (sums[sector] == 0) return -1;
  return sectors.getSectorStart(sector) +
         findCumulativeIndex(sectors[sector], random.nextUniform() * sums[sector]);
}

std::vector<int> findOpenPositions(const RouletteWheel& wheel) {
  std::vector<bool> taken(wheel.weights.size());
  for (const int position : wheel.taken) taken[position] = true;
  std::vector<int> open;
  for (int position = 0; position < getSize(taken); ++position) {
    if (!taken[position]) open.push_back(position);
  }
  return open;
}

}  // namespace

Draw chooseCandidate(const RouletteWheel& wheel, double q0, Random& random) {
#pragma nounroll
  for (const int position : wheel.taken) wheel.weights[position] = 0;
  // q is never 0, so that q0 = 0 is never greedy.
  const double q = 1 - random.nextUniform();
  const bool greedy = q <= q0;
  int position = greedy ? chooseGreedy(wheel.weights, random) : chooseByRoulette(wheel.weights, random);
  if (position < 0) {
    const std::vector<int> open = findOpenPositions(wheel);
    position = open[random.nextInt(getSize(open))];
  }
  return {position, q, greedy};
}

Pick explainChoice(const RouletteWheel& wheel, const Draw& draw,
                   const std::function<Candidate(int)>& describe) {
  std::vector<int> shown = findOpenPositions(wheel);
  const int candidates = getSize(shown);
  const int kept = std::min(Pick::candidatesKept, candidates);
  std::ranges::partial_sort(shown, shown.begin() + kept, [&](int a, int b) {
    if (wheel.weights[a] != wheel.weights[b]) return wheel.weights[a] > wheel.weights[b];
    return std::pair(a != draw.position, a) < std::pair(b != draw.position, b);
  });
  shown.resize(kept);
  if (std::ranges::find(shown, draw.position) == shown.end()) shown.back() = draw.position;

  Pick pick{.q = draw.q, .greedy = draw.greedy, .candidateCount = candidates};
  const double total = computeSum(wheel.weights);
  for (const int position : shown) {
    Candidate& candidate = pick.candidates.emplace_back(describe(position));
    candidate.share = total > 0 ? wheel.weights[position] / total : 1.0 / candidates;
    if (position == draw.position) pick.feature = candidate.feature;
  }
  return pick;
}

}  // namespace formicarium
