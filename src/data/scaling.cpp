#include "data/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/simd.hpp"
#include "base/text_format.hpp"
#include "data/columns.hpp"
#include "data/outliers.hpp"

namespace formicarium {
namespace {

using Moments = Scaling::Moments;

bool isOneHotEncoded(const Column& column) {
  return column.type == ColumnType::multi_select ||
         (column.type == ColumnType::categorical && column.categories.size() > 2);
}

int countFeatures(const Column& column) {
  if (column.role != Role::feature) return 0;
  return isOneHotEncoded(column) ? getSize(getLevels(column)) : 1;
}

/// The category for which a categorical column's feature number `index` is 1.
int getIndicatedCategory(const Column& column, int index) { return isOneHotEncoded(column) ? index : 1; }

/// Copies of the scaled table that a run may hold at once: the samples, a job's or a subset's copy, a
/// transposed copy for neighbour searches, and a standardised or ranked one for correlations and trees.
constexpr double peakCopyCount = 4;

void requireScalable(const Table& table, int rows) {
  int features = 0;
  const Column* widest = nullptr;
  for (const Column& column : table.columns) {
    features += countFeatures(column);
    if (widest == nullptr || countFeatures(column) > countFeatures(*widest)) widest = &column;
  }
  if (features == 0)
    throwInputError("noFeatures",
                    "The table has no feature columns. Give at least one column the role of feature.");
  if (rows == 0)
    throwInputError("noLabelledRows", "No row has a class. Choose another class column, or none.");
  const int maxFeatureCount = countFeatures(*widest);
  // A split scales its test rows too, so the estimate covers every usable row.
  const int totalRowCount = std::max(rows, getSize(getUsableRows(table)));
  requireMemory(peakCopyCount * sizeof(float) * features * totalRowCount,
                "Selecting or classifying on " + formatCount(totalRowCount, "row") + " of " +
                    formatCount(features, "feature"),
                maxFeatureCount > 100 ? "Ignore the column \"" + widest->name + "\", whose " +
                                            formatInteger(maxFeatureCount) + " values each become a feature."
                                      : "Use fewer rows or columns.");
}

/// Copies the non-missing values of `rows` to the front of the buffer `present`, and returns them.
std::span<double> gatherPresentValues(const Column& column, std::span<const int> rows,
                                      std::vector<double>& present) {
  present.resize(rows.size() + DoubleBatch::size);
  std::size_t count = 0;
  for (const int row : rows) {
    present[count] = column.numbers[row];
    count += std::isnan(present[count]) ? 0 : 1;
  }
  return std::span(present).first(count);
}

/// `present` is a scratch buffer.
Moments computeNumericMoments(const Column& column, std::span<const int> rows, std::vector<double>& present) {
  const std::size_t count = removeExtremeOutliers(gatherPresentValues(column, rows, present));
  if (count == 0) return {};
  // Sums run over differences from the first value: padding adds nothing, and a constant gives exactly 0.
  std::fill_n(&present[count], DoubleBatch::size, present[0]);
  DoubleBatch largest(1e-300);
  for (std::size_t at = 0; at < count; at += DoubleBatch::size) {
    largest = xsimd::max(largest, xsimd::abs(DoubleBatch::load_unaligned(&present[at])));
  }
  const double unit = std::ldexp(1.0, -std::ilogb(xsimd::reduce_max(largest)));
  const double origin = present[0] * unit;
  DoubleBatch sum(0.0);
  DoubleBatch squares(0.0);
  for (std::size_t at = 0; at < count; at += DoubleBatch::size) {
    const DoubleBatch difference = DoubleBatch::load_unaligned(&present[at]) * unit - origin;
    sum += difference;
    squares += difference * difference;
  }
  const double shift = xsimd::reduce_add(sum) / static_cast<double>(count);
  const double variance = xsimd::reduce_add(squares) / static_cast<double>(count) - shift * shift;
  if (variance <= 0) return {.unit = 0};
  return {unit, origin + shift, 1 / std::sqrt(variance)};
}

void addCategoricalMoments(const Column& column, std::span<const int> rows, std::vector<Moments>& moments) {
  std::vector<int> counts(column.categories.size() + 2);
  int present = 0;
  for (const int row : rows) {
    if (isMissing(column, row)) continue;
    ++counts[column.codes[row]];
    ++present;
  }
  if (column.type == ColumnType::multi_select) {
    const std::size_t optionCount = column.options.size();
    const std::vector<int> answerCounts = std::exchange(counts, std::vector<int>(optionCount));
    for (std::size_t flag = 0; flag < column.optionFlags.size(); ++flag)
      counts[flag % optionCount] += column.optionFlags[flag] * answerCounts[flag / optionCount];
  }
  for (int index = 0; index < countFeatures(column); ++index) {
    const double fraction = 1.0 * counts[getIndicatedCategory(column, index)] / std::max(present, 1);
    const double variance = fraction * (1 - fraction);
    moments.push_back({1, fraction, variance > 0 ? 1 / std::sqrt(variance) : 0});
  }
}

/// Filling with the mean shrinks the deviation, and the deviation is that of the filled column.
void adjustForImputation(const Column& column, std::span<const int> rows, std::span<Moments> moments) {
  const auto missing = std::ranges::count_if(rows, [&](int row) { return isMissing(column, row); });
  if (missing == getSize(rows)) return;
  const double factor = std::sqrt(1.0 * getSize(rows) / static_cast<double>(getSize(rows) - missing));
  for (Moments& feature : moments) feature.inverseDeviation *= factor;
}

float computeZScore(double value, const Moments& moments) {
  const double z = (value * moments.unit - moments.mean) * moments.inverseDeviation;
  return std::isnan(z) ? 0.0F : static_cast<float>(z);
}

/// `z` is padded to whole batches, so that equal values get equal results at any index.
void applyLogistic(std::span<float> z) {
  for (std::size_t at = 0; at < z.size(); at += FloatBatch::size) {
    const FloatBatch bounded =
        xsimd::clip(FloatBatch::load_unaligned(&z[at]), FloatBatch(-80.0F), FloatBatch(80.0F));
    (1.0F / (1.0F + xsimd::exp(-bounded))).store_unaligned(&z[at]);
  }
}

void scaleIndicator(const Column& column, int category, const Moments& moments, std::span<const int> rows,
                    std::span<float> scaled) {
  std::array<float, FloatBatch::size> levels{computeZScore(0, moments), computeZScore(1, moments), 0};
  applyLogistic(levels);
  const bool isMultiSelect = column.type == ColumnType::multi_select;
  for (int at = 0; at < getSize(rows); ++at) {
    const int code = column.codes[rows[at]];
    if (code == Column::missingCode) {
      scaled[at] = levels[2];
    } else {
      scaled[at] =
          levels[static_cast<int>(isMultiSelect ? column.hasOption(rows[at], category) : code == category)];
    }
  }
}

}  // namespace

std::vector<int> getUsableRows(const Table& table) {
  const Column* classes = table.findColumnByRole(Role::class_);
  std::vector<int> rows;
  rows.reserve(table.rows);
  for (int row = 0; row < table.rows; ++row) {
    if (classes == nullptr || !isMissing(*classes, row)) rows.push_back(row);
  }
  return rows;
}

ScalingReport reportScaling(const Table& table) {
  const std::vector<int> rows = getUsableRows(table);
  ScalingReport report{.rows = getSize(rows), .rowsWithoutClass = table.rows - getSize(rows)};
  for (const Column& column : table.columns) {
    if (column.role != Role::feature) continue;
    report.features += countFeatures(column);
    for (const int row : rows) report.filledValues += isMissing(column, row) ? 1 : 0;
    if (!isOneHotEncoded(column)) continue;
    ++report.expandedColumns;
    report.indicators += countFeatures(column);
  }
  return report;
}

std::vector<std::string> findColumnsWithOutliers(const Table& table) {
  const std::vector<int> rows = getUsableRows(table);
  std::vector<double> buffer;
  std::vector<std::string> names;
  for (const Column& column : table.columns) {
    if (column.role != Role::feature || column.type != ColumnType::numeric) continue;
    const std::span<double> values = gatherPresentValues(column, rows, buffer);
    if (removeExtremeOutliers(values) < getSize(values)) names.push_back(column.name);
  }
  return names;
}

std::vector<std::string> getFeatureNames(const Table& table) {
  std::vector<std::string> names;
  for (const Column& column : table.columns) {
    for (int index = 0; index < countFeatures(column); ++index) {
      names.push_back(isOneHotEncoded(column) ? column.name + "=" + getLevels(column)[index] : column.name);
    }
  }
  return names;
}

std::vector<int> getFeatureColumns(const Table& table) {
  std::vector<int> columns;
  for (int column = 0; column < getSize(table.columns); ++column) {
    columns.insert(columns.end(), countFeatures(table.columns[column]), column);
  }
  return columns;
}

Scaling::Scaling(const Table& table, std::span<const int> rows) {
  requireScalable(table, getSize(rows));
  std::vector<double> scratch;
  for (const Column& column : table.columns) {
    if (column.role != Role::feature) continue;
    if (hasNumbers(column)) {
      moments_.push_back(computeNumericMoments(column, rows, scratch));
    } else {
      addCategoricalMoments(column, rows, moments_);
    }
    adjustForImputation(column, rows, std::span(moments_).last(countFeatures(column)));
  }
}

Samples Scaling::transform(const Table& table, std::span<const int> rows) const {
  Samples samples{.x = Matrix<float>::makeFilled(getSize(moments_), getSize(rows))};
  std::vector<float> z((rows.size() + FloatBatch::size - 1) / FloatBatch::size * FloatBatch::size);
  int feature = 0;
  for (const Column& column : table.columns) {
    for (int index = 0; index < countFeatures(column); ++index, ++feature) {
      const Moments moments = moments_[feature];
      if (!hasNumbers(column)) {
        scaleIndicator(column, getIndicatedCategory(column, index), moments, rows, samples.x[feature]);
        continue;
      }
      for (int at = 0; at < getSize(rows); ++at) z[at] = computeZScore(column.numbers[rows[at]], moments);
      applyLogistic(z);
      std::copy_n(z.begin(), rows.size(), samples.x[feature].begin());
    }
  }
  if (const Column* classes = table.findColumnByRole(Role::class_)) {
    samples.classes = getSize(classes->categories);
    for (const int row : rows) samples.y.push_back(classes->codes[row]);
  }
  return samples;
}

Samples scaleAll(const Table& table) {
  const std::vector<int> rows = getUsableRows(table);
  return Scaling(table, rows).transform(table, rows);
}

Samples selectFeatures(const Samples& samples, std::span<const int> features) {
  Samples subset{Matrix<float>::makeFilled(getSize(features), samples.rowCount()), samples.y,
                 samples.classes};
  for (int at = 0; at < getSize(features); ++at)
    std::ranges::copy(samples.x[features[at]], subset.x[at].begin());
  return subset;
}

Samples selectRows(const Samples& samples, std::span<const int> rows) {
  Samples subset{Matrix<float>::makeFilled(samples.featureCount(), getSize(rows)), {}, samples.classes};
  for (int feature = 0; feature < samples.featureCount(); ++feature) {
    const std::span<const float> from = samples.x[feature];
    std::ranges::transform(rows, subset.x[feature].begin(), [&](int row) { return from[row]; });
  }
  if (samples.y.empty()) return subset;
  for (const int row : rows) subset.y.push_back(samples.y[row]);
  return subset;
}

}  // namespace formicarium
