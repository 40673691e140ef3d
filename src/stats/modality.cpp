#include "stats/modality.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/matrix.hpp"

namespace formicarium {
namespace {

/// Spreads each run of equal values evenly over half the distance to its nearest neighbour on either side, so
/// that rounding creates no gaps. The values are halved, which keeps their differences finite.
std::vector<double> spreadTies(std::span<const double> sorted) {
  std::vector<double> spread;
  for (int first = 0, last = 0; first < getSize(sorted); first = last) {
    while (last < getSize(sorted) && sorted[last] == sorted[first]) ++last;
    const double value = sorted[first] / 2;
    const double width = std::min(first > 0 ? value - sorted[first - 1] / 2 : INFINITY,
                                  last < getSize(sorted) ? sorted[last] / 2 - value : INFINITY);
    for (int i = first; i < last; ++i)
      spread.push_back(value + width * ((i - first + 0.5) / (last - first) - 0.5));
  }
  return spread;
}

/// Returns the largest ratio of one window's range to that of a narrower window on each side of it. The range
/// of `window` consecutive spacings is inversely proportional to the density.
double findMaxRangeRatio(std::span<const double> values, int window) {
  const int count = getSize(values) - window;
  const auto getRange = [&](int first) { return values[first + window] - values[first]; };
  std::vector<double> minRangeAfter(count + 1, INFINITY);
  for (int i = count - 1; i >= 0; --i) minRangeAfter[i] = std::min(minRangeAfter[i + 1], getRange(i));
  double minRangeBefore = INFINITY;
  double maxRatio = 1;
  for (int i = 0; i < count; ++i) {
    minRangeBefore = std::min(minRangeBefore, getRange(i));
    maxRatio = std::max(maxRatio, getRange(i) / std::max(minRangeBefore, minRangeAfter[i]));
  }
  return maxRatio;
}

/// Under a flat density a ratio of ranges has an F distribution, which Paulson's cube root makes normal. The
/// critical value allows for the search over positions: about 1% of uniform samples exceed it.
bool hasDensityMinimum(std::span<const double> values, int window) {
  constexpr double minRatio = 1.8;
  const double ratio = findMaxRangeRatio(values, window);
  const double root = 1 / std::cbrt(ratio);
  const double z = 3 * (1 - root) * std::sqrt(window / (1 + root * root));
  return ratio > minRatio && z > 0.6 + 2 * std::sqrt(std::log(1.0 * getSize(values) / window));
}

}  // namespace

bool isMultimodal(std::span<const double> sortedValues) {
  constexpr int minWindow = 4;
  const int count = getSize(sortedValues);
  if (count < 2 * minWindow || sortedValues.front() == sortedValues.back()) return false;
  const std::vector<double> values = spreadTies(sortedValues);
  for (int window = std::max(count / 5, minWindow); window >= std::max(count / 50, minWindow); window /= 2) {
    if (hasDensityMinimum(values, window)) return true;
  }
  return false;
}

}  // namespace formicarium
