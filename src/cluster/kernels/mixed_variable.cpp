#include "cluster/kernels/mixed_variable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/error.hpp"
#include "data/point_encoding.hpp"
#include "stats/modality.hpp"

namespace formicarium {
namespace {

/// The most distinct numbers that count as the levels of a scale, and the number of bins of a heavily tied
/// column.
constexpr int maxLevelCount = 12;

/// Interpolates linearly between knots, and is constant beyond them.
double interpolate(double x, const std::vector<double>& from, const std::vector<double>& to) {
  if (from.empty()) return x;
  const auto upper = std::ranges::upper_bound(from, x) - from.begin();
  if (upper == 0) return to.front();
  if (upper == getSize(from)) return to.back();
  // Halving keeps the differences finite.
  const double width = from[upper] / 2 - from[upper - 1] / 2;
  return std::lerp(to[upper - 1], to[upper], width > 0 ? (x / 2 - from[upper - 1] / 2) / width : 0);
}

/// Returns the lengths of the runs of equal values.
std::vector<int> countTies(const std::vector<double>& sorted) {
  std::vector<int> counts;
  for (int i = 0; i < getSize(sorted); ++i) {
    if (i == 0 || sorted[i] != sorted[i - 1]) counts.push_back(0);
    ++counts.back();
  }
  return counts;
}

/// Makes each distinct value a level if there are few, and otherwise cuts `binCount` bins of equal frequency.
void fitLevels(MixedVariable& variable, const std::vector<double>& sorted, const std::vector<int>& tieCounts,
               int binCount) {
  variable.kind = VariableKind::ordinal;
  variable.isRanked = getSize(tieCounts) > maxLevelCount;
  int first = 0;
  int last = 0;
  for (int run = 0; run < getSize(tieCounts); ++run) {
    last += tieCounts[run];
    const double targetSize = 1.0 * (getSize(sorted) - first) / std::max(binCount - variable.levelCount(), 1);
    const bool isLastRun = run + 1 == getSize(tieCounts);
    if (variable.isRanked && !isLastRun && last - first + tieCounts[run + 1] / 2.0 <= targetSize) continue;
    const double low = sorted[first] + 0.0;
    const double high = sorted[last - 1] + 0.0;
    variable.levels.push_back(low == high ? fmt::format("{}", low) : fmt::format("{} to {}", low, high));
    double mean = 0;
    for (int i = first; i < last; ++i) mean += sorted[i] / (last - first);
    variable.levelMeans.push_back(std::clamp(mean, low, high));
    // The midpoint of adjacent doubles may round up to the next level's value.
    if (!isLastRun)
      variable.knots.push_back(
          std::min(std::midpoint(high, sorted[last]), std::nextafter(sorted[last], high)));
    first = last;
  }
}

/// A linear encoding that clips at twice the central 90% range beyond either end of that range.
void fitClippedRange(MixedVariable& variable, const std::vector<double>& sorted) {
  constexpr int minTrimmedSize = 8;
  constexpr double maxDouble = std::numeric_limits<double>::max();
  int trimCount = getSize(sorted) < minTrimmedSize ? 0 : std::max(getSize(sorted) / 20, 1);
  while (trimCount > 0 && sorted[trimCount] == sorted.end()[-1 - trimCount]) trimCount /= 2;
  const double low = sorted[trimCount];
  const double high = sorted.end()[-1 - trimCount];
  variable.knots = {std::max(low - 2 * (high - low), -maxDouble),
                    std::min(high + 2 * (high - low), maxDouble)};
  variable.encodedKnots = {0, 1};
  for (const double value : sorted)
    variable.clippedCount += value < variable.knots[0] || value > variable.knots[1];
}

/// Maps each value to the normal quantile of its mid-rank, by Tukey's lambda approximation.
void fitNormalScores(MixedVariable& variable, const std::vector<double>& sorted,
                     const std::vector<int>& tieCounts) {
  constexpr double minKnotSpacing = 0.05;
  variable.isRanked = true;
  int rank = 0;
  for (const int tieCount : tieCounts) {
    const double probability = (rank + tieCount / 2.0) / getSize(sorted);
    const double score = 4.91 * (std::pow(probability, 0.14) - std::pow(1 - probability, 0.14));
    if (rank == 0 || rank + tieCount == getSize(sorted) ||
        score > variable.encodedKnots.back() + minKnotSpacing) {
      variable.knots.push_back(sorted[rank]);
      variable.encodedKnots.push_back(score);
    }
    rank += tieCount;
  }
}

/// Rescales the encoding so that the encoded `values` have mean 0 and variance 1.
void standardise(MixedVariable& variable, std::vector<double> values) {
  double mean = 0;
  double variance = 0;
  for (double& value : values) mean += value = variable.encode(value);
  mean /= getSize(values);
  for (const double value : values) variance += (value - mean) * (value - mean) / getSize(values);
  for (double& knot : variable.encodedKnots) knot = variance > 0 ? (knot - mean) / std::sqrt(variance) : 0;
}

void fitNumbers(MixedVariable& variable, std::vector<double> sorted, NumberEncoding encoding) {
  using enum NumberEncoding;
  std::erase_if(sorted, [](double value) { return std::isnan(value); });
  std::sort(sorted.begin(), sorted.end());
  variable.kind = VariableKind::continuous;
  if (isAlwaysContinuous(encoding)) {
    if (sorted.empty()) sorted = {0};
    if (encoding == raw && std::max(-sorted.front(), sorted.back()) > maxCoordinate) {
      throwInputError("coordinateTooLarge",
                      "\"{}\" has a value beyond {}, the limit without scaling. Use scale z.", variable.name,
                      maxCoordinate);
    }
    if (encoding == raw) return;
    fitClippedRange(variable, sorted);
    return standardise(variable, std::move(sorted));
  }
  const std::vector<int> tieCounts = countTies(sorted);
  if (encoding == quintiles) return fitLevels(variable, sorted, tieCounts, 5);
  // A normal component would collapse onto a value that many rows share, such as the 0 of a column of
  // amounts.
  const bool isDiscrete = getSize(tieCounts) <= std::clamp(getSize(sorted) / 3, 2, maxLevelCount) ||
                          std::ranges::max(tieCounts) > 4 + getSize(sorted) / 5;
  if (isDiscrete) return fitLevels(variable, sorted, tieCounts, maxLevelCount);
  // Ranks would close the gaps of a multimodal column, and a small sample cannot show that it is unimodal.
  constexpr int minRankedSize = 30;
  if (getSize(sorted) < minRankedSize || isMultimodal(sorted)) {
    fitClippedRange(variable, sorted);
  } else {
    fitNormalScores(variable, sorted, tieCounts);
  }
  standardise(variable, std::move(sorted));
}

/// Sets `shares`, and the `scores` of an ordinal variable.
void countLevels(MixedVariable& variable, const std::vector<double>& cells) {
  if (variable.levels.empty()) variable.levels = {"?"};
  variable.shares.resize(variable.levels.size());
  double total = 0;
  for (const double cell : cells) {
    if (std::isnan(cell)) continue;
    ++variable.shares[static_cast<int>(variable.encode(cell))];
    ++total;
  }
  for (double& share : variable.shares) share = total > 0 ? share / total : 1.0 / variable.levelCount();
  if (variable.kind != VariableKind::ordinal) return;
  double mean = 0;
  double variance = 0;
  for (int level = 0; level < variable.levelCount(); ++level) mean += level * variable.shares[level];
  for (int level = 0; level < variable.levelCount(); ++level)
    variance += (level - mean) * (level - mean) * variable.shares[level];
  for (int level = 0; level < variable.levelCount(); ++level)
    variable.scores.push_back(variance > 0 ? (level - mean) / std::sqrt(variance) : 0);
}

}  // namespace

int MixedVariable::countFreeParameters() const {
  return isContinuous()
             ? 2
             : static_cast<int>(std::ranges::count_if(shares, [](double share) { return share > 0; })) - 1;
}

std::vector<double> MixedVariable::readCells(const Column& column) const {
  if (isNumeric) return column.numbers;
  std::vector<double> cells(column.codes.size(), NAN);
  for (int row = 0; row < getSize(cells); ++row) {
    if (column.codes[row] >= 0) cells[row] = option < 0 ? column.codes[row] : column.hasOption(row, option);
  }
  return cells;
}

double MixedVariable::encode(double value) const {
  if (std::isnan(value)) return missingValue;
  if (isContinuous()) return interpolate(value, knots, encodedKnots);
  return isNumeric ? static_cast<double>(std::ranges::lower_bound(knots, value) - knots.begin()) : value;
}

double MixedVariable::decode(double coordinate) const {
  const double value = interpolate(coordinate, encodedKnots, knots);
  const bool isRoundingError = knots.size() == 2 && std::abs(value) < 1e-12 * std::abs(knots[0]);
  return isRoundingError ? 0 : value;
}

std::string MixedVariable::formatValue(double encoded) const {
  if (encoded == missingValue) return "?";
  if (isContinuous() && isNumeric) return fmt::format("{:.4g}", decode(encoded));
  const auto level = static_cast<int>(std::lround(isContinuous() ? decode(encoded) : encoded));
  return levels[std::clamp(level, 0, levelCount() - 1)];
}

std::vector<MixedVariable> fitVariables(const Column& column, NumberEncoding encoding) {
  std::vector<MixedVariable> variables;
  for (int option = 0; option < getSize(column.options); ++option)
    variables.push_back(
        {.name = column.name + "=" + column.options[option], .option = option, .levels = {"no", "yes"}});
  if (variables.empty())
    variables.push_back(
        {.name = column.name, .isNumeric = column.type == ColumnType::numeric, .levels = column.categories});
  for (MixedVariable& variable : variables) {
    const std::vector<double> cells = variable.readCells(column);
    const bool isOrdinal = column.type == ColumnType::ordinal && variable.levelCount() > 0;
    if (isOrdinal) variable.kind = VariableKind::ordinal;
    if (variable.isNumeric || (isOrdinal && isAlwaysContinuous(encoding)))
      fitNumbers(variable, cells, encoding);
    if (!variable.isContinuous()) countLevels(variable, cells);
  }
  return variables;
}

}  // namespace formicarium
