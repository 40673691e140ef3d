#include "data/point_encoding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/error.hpp"
#include "base/text_format.hpp"
#include "data/column_conversion.hpp"
#include "data/column_match.hpp"
#include "data/columns.hpp"

namespace formicarium {
namespace {

/// Above this ratio of the largest coordinate to the smallest spread, floats keep under 4 digits of the
/// spread.
constexpr double maxFloatDynamicRange = 2e3;

void requirePointMemory(int rowCount, int axisCount) {
  requireMemory(8.0 * rowCount * axisCount, "Turning this table into points",
                "Ignore columns with many categories, or use a method of the k-modes family.");
}

/// Estimates the spread of `values` from the median gap in a sample of distinct values, which outliers and
/// distant groups do not inflate. Returns infinity for a constant column.
double estimateRobustSpread(const std::vector<double>& values) {
  constexpr int sampleSize = 12;
  constexpr int minPassCount = 8;
  const int stride = getSize(values) / sampleSize + 1;
  std::array<double, sampleSize> sample{};
  int count = 0;
  for (int pass = 0; pass < stride && count < sampleSize && (pass < minPassCount || count < 2); ++pass) {
    for (int row = pass; row < getSize(values) && count < sampleSize; row += stride) {
      if (!std::isnan(values[row]) && std::count(sample.begin(), sample.begin() + count, values[row]) == 0)
        sample[count++] = values[row];
    }
  }
  if (count < 2) return INFINITY;
  std::sort(sample.begin(), sample.begin() + count);
  for (int i = 0; i + 1 < count; ++i) sample[i] = sample[i + 1] - sample[i];
  std::sort(sample.begin(), sample.begin() + count - 1);
  return sample[(count - 2) / 2] * (count - 1);
}

/// Sets the mean and the deviation after filling. The values are shifted by the first, so that a constant
/// column's deviation is exactly 0, and divided by the largest, so that no square overflows.
void fitAxis(PointAxis& axis, const std::vector<double>& values) {
  const auto first = std::ranges::find_if(values, [](double value) { return !std::isnan(value); });
  if (first == values.end()) return;
  double largest = 0;
  for (const double value : values) largest = std::abs(value) > largest ? std::abs(value) : largest;
  const int exponent = std::clamp(std::ilogb(largest), -1000, 1000);
  const double shrink = std::ldexp(1.0, -exponent);
  const double origin = *first * shrink;
  double sum = 0;
  int present = 0;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    sum += value * shrink - origin;
    ++present;
  }
  const double mean = origin + sum / present;
  double squares = 0;
  for (const double value : values) {
    if (!std::isnan(value)) squares += (value * shrink - mean) * (value * shrink - mean);
  }
  axis.mean = mean / shrink;
  axis.deviation = std::sqrt(squares / getSize(values)) / shrink;
}

/// Encodes `values` into column `index` of `points`, and returns the largest absolute coordinate.
template <class Real>
double writeAxis(Matrix<Real>& points, int index, const PointAxis& axis, const std::vector<double>& values) {
  double largest = 0;
  for (int row = 0; row < getSize(values); ++row) {
    const double coordinate = axis.encode(std::isnan(values[row]) ? axis.mean : values[row]);
    if (!(std::abs(coordinate) < maxCoordinate)) {
      throwInputError(
          "valueTooLarge",
          "{} in column \"{}\" is too far from the column's mean to square. Rescale the column, or use "
          "z-scores.",
          values[row], axis.name);
    }
    if (std::abs(coordinate) > largest) largest = std::abs(coordinate);
    points[row][index] = static_cast<Real>(coordinate);
  }
  return largest;
}

/// Encodes `table` in doubles. Each origin moves from the mean, which an outlier drags away from every other
/// value, to the value nearest to 0: subtracting that costs no value more than one bit.
Matrix<double> encodePrecisely(const Table& table, PointEncoding& encoding) {
  auto points = Matrix<double>::makeFilled(table.rows, getSize(encoding.axes));
  for (int index = 0; index < points.columns; ++index) {
    PointAxis& axis = encoding.axes[index];
    const std::vector<double> values = axis.getValues(table);
    for (const double value : values) {
      if (std::abs(value) < std::abs(axis.origin)) axis.origin = value;
    }
    axis.roundingError = 0;
    writeAxis(points, index, axis, values);
  }
  return points;
}

bool isBinary(const Column& column) {
  return column.type == ColumnType::categorical && column.categories.size() == 2;
}

void listAxes(PointEncoding& encoding, const Table& table) {
  for (int index = 0; index < getSize(table.columns); ++index) {
    const Column& column = table.columns[index];
    encoding.sources.push_back({.name = column.name, .type = column.type, .role = column.role});
    if (column.role != Role::feature) continue;
    encoding.sources.back() = copyWithoutCells(column);
    encoding.filledCells += missingCount(column);
    if (hasNumbers(column)) {
      encoding.axes.push_back({.name = column.name, .column = index});
      continue;
    }
    const std::vector<std::string>& levels = getLevels(column);
    for (int level = isBinary(column) ? 1 : 0; level < getSize(levels); ++level) {
      encoding.axes.push_back({column.name + "=" + levels[level], index, level});
    }
  }
}

}  // namespace

double PointAxis::decode(double coordinate) const {
  const double value = coordinate * unit + origin;
  if (std::abs(value) <= roundingError) return 0;
  return category < 0 ? value : std::clamp(value, 0.0, 1.0);
}

std::vector<double> PointAxis::getValues(const Table& table) const {
  const Column& source = table.columns[column];
  return category < 0 ? source.numbers : getIndicators(source, category);
}

EncodedPoints encodePoints(const Table& table, bool scaled) {
  PointEncoding encoding{.scaled = scaled};
  listAxes(encoding, table);
  requirePointMemory(table.rows, getSize(encoding.axes));
  auto points = Matrix<float>::makeFilled(table.rows, (getSize(encoding.axes) + 3) / 4 * 4);
  double largest = 0;
  double minSpread = INFINITY;
  double widest = 0;
  for (int index = 0; index < getSize(encoding.axes); ++index) {
    PointAxis& axis = encoding.axes[index];
    const std::vector<double> values = axis.getValues(table);
    fitAxis(axis, values);
    axis.origin = axis.mean;
    axis.roundingError = axis.deviation > 0 ? std::numeric_limits<float>::epsilon() * std::abs(axis.mean) : 0;
    if (scaled && axis.deviation > 0) axis.unit = axis.deviation;
    widest = std::max(widest, axis.deviation / axis.unit);
    largest = std::max(largest, writeAxis(points, index, axis, values));
    minSpread = std::min(minSpread, (axis.category < 0 ? estimateRobustSpread(values) : 1) / axis.unit);
  }
  if (widest > 0 && widest < 1 / maxFloatCoordinate) {
    throwInputError("spreadTooSmall",
                    "No column varies by more than {:.1g}, which is too little to square. Use z-scores.",
                    widest);
  }
  if (largest < std::min(maxFloatCoordinate, maxFloatDynamicRange * minSpread))
    return {std::move(encoding), std::move(points)};
  points = {};
  Matrix<double> precisePoints = encodePrecisely(table, encoding);
  return {std::move(encoding), {}, std::move(precisePoints)};
}

Matrix<double> PointEncoding::encode(const Table& rows, int& unseen) const {
  requirePointMemory(rows.rows, 2 * getSize(axes));  // The caller also makes a float copy.
  auto points = Matrix<double>::makeFilled(rows.rows, getSize(axes));
  Column column;
  int conformedIndex = -1;
  for (int index = 0; index < getSize(axes); ++index) {
    const PointAxis& axis = axes[index];
    if (axis.deviation == 0) continue;  // It said nothing about the clusters, and has no scale.
    const Column& source = sources[axis.column];
    if (axis.column != conformedIndex) {
      conformedIndex = axis.column;
      column = conformColumn(findMatchingColumn(rows, source.name), source);
      if (!hasNumericLevels(source)) unseen += std::ranges::count(column.codes, unmatchedCode);
      // With one axis, 0 is the other category; the mean favours neither.
      if (isBinary(source)) std::ranges::replace(column.codes, unmatchedCode, Column::missingCode);
    }
    writeAxis(points, index, axis, axis.category < 0 ? column.numbers : getIndicators(column, axis.category));
  }
  return points;
}

std::vector<std::string> PointEncoding::getNotes() const {
  std::vector<std::string> sentences;
  if (filledCells > 0) {
    sentences.push_back(
        fmt::format("Filled {} with column means.", formatCount(filledCells, "missing cell")));
  }
  std::vector<std::string> names;
  std::vector<std::string> rankedNames;
  for (const Column& source : sources) {
    if (source.categories.empty() || hasNumericLevels(source)) continue;
    (source.type == ColumnType::ordinal ? rankedNames : names).push_back(source.name);
  }
  if (!rankedNames.empty()) {
    sentences.push_back(fmt::format("Numbered the levels of {} from 1: {}.",
                                    formatCount(getSize(rankedNames), "ordinal column"),
                                    formatTruncatedList(rankedNames)));
  }
  if (!names.empty()) {
    sentences.push_back(fmt::format("Turned {} into 0/1 indicators: {}.",
                                    formatCount(getSize(names), "categorical column"),
                                    formatTruncatedList(names)));
  }
  if (scaled) sentences.emplace_back("Scaled each column to z-scores, which the objective is measured in.");
  return sentences;
}

}  // namespace formicarium
