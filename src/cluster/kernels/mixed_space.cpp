#include "cluster/kernels/mixed_space.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text_format.hpp"
#include "cluster/kernels/encoded_data.hpp"
#include "data/column_match.hpp"
#include "data/columns.hpp"

namespace formicarium {
namespace {

constexpr double missingValue = MixedVariable::missingValue;

/// `columns` correspond to `space.sources`.
Matrix<double> encodeCells(const MixedSpace& space, const std::vector<const Column*>& columns, int rowCount) {
  requireMemory(20.0 * rowCount * space.variableCount(), "Encoding this table", "Use fewer rows or columns.");
  auto values = Matrix<double>::makeFilled(rowCount, space.variableCount());
  for (int j = 0; j < values.columns; ++j) {
    const MixedVariable& variable = space.variables[j];
    const std::vector<double> cells = variable.readCells(*columns[variable.source]);
    for (int row = 0; row < rowCount; ++row) values[row][j] = variable.encode(cells[row]);
  }
  return values;
}

double computeFillValue(const MixedVariable& variable, const Matrix<double>& values, int index) {
  if (!variable.isContinuous())
    return static_cast<double>(std::ranges::max_element(variable.shares) - variable.shares.begin());
  double sum = 0;
  int count = 0;
  for (int row = 0; row < values.rows; ++row) {
    if (values[row][index] == missingValue) continue;
    sum += values[row][index];
    ++count;
  }
  return sum / std::max(count, 1);
}

void fillMissing(Matrix<double>& values, const std::vector<double>& fillValues) {
  for (int row = 0; row < values.rows; ++row) {
    for (int j = 0; j < values.columns; ++j) {
      if (values[row][j] == missingValue) values[row][j] = fillValues[j];
    }
  }
}

void compressRows(MixedSpace& space) {
  for (int row = 0; row < space.rowCount(); ++row) {
    for (int j = 0; j < space.variableCount(); ++j) {
      const MixedVariable& variable = space.variables[j];
      const double value = space.values[row][j];
      if (variable.isContinuous()) {
        if (value != missingValue) space.numbers.push_back({variable.firstSlot, static_cast<float>(value)});
      } else if (value != space.fillValues[j]) {
        space.slots.push_back(variable.firstSlot +
                              (value == missingValue ? variable.levelCount() : static_cast<int>(value)));
      }
    }
    space.slotOffsets.push_back(getSize(space.slots));
    space.numberOffsets.push_back(getSize(space.numbers));
  }
}

}  // namespace

MixedSpace::MixedSpace(const Table& table, NumberEncoding numberEncoding)
    : encoding(numberEncoding), fillsMissing(isAlwaysContinuous(encoding)) {
  std::vector<const Column*> features;
  for (const Column& column : table.columns) {
    if (column.role != Role::feature) continue;
    for (MixedVariable& variable : fitVariables(column, encoding)) {
      variable.source = getSize(sources);
      variable.firstSlot = slotCount;
      variable.firstDimension = dimensionCount;
      slotCount += variable.isContinuous() ? 3 : variable.levelCount() + 1;
      dimensionCount += variable.kind == VariableKind::nominal ? variable.levelCount() : 1;
      variables.push_back(std::move(variable));
    }
    sources.push_back(copyWithoutCells(column));
    features.push_back(&column);
  }
  values = encodeCells(*this, features, table.rows);
  missingCount = static_cast<int>(std::ranges::count(values.values, missingValue));
  for (int j = 0; j < variableCount(); ++j) fillValues.push_back(computeFillValue(variables[j], values, j));
  fillsMissing ? fillMissing(values, fillValues) : compressRows(*this);
  distinctRows = findDistinctRows(values);
}

Matrix<double> MixedSpace::encodeRows(const Table& rows, int& unseenCount) const {
  std::vector<Column> conformed(sources.size());
  std::vector<const Column*> columns;
  for (int i = 0; i < getSize(sources); ++i) {
    conformed[i] = conformColumn(findMatchingColumn(rows, sources[i].name), sources[i]);
    unseenCount += static_cast<int>(std::ranges::count(conformed[i].codes, unmatchedCode));
    columns.push_back(&conformed[i]);
  }
  Matrix<double> encoded = encodeCells(*this, columns, rows.rows);
  if (fillsMissing) fillMissing(encoded, fillValues);
  return encoded;
}

std::vector<std::string> MixedSpace::describeEncoding() const {
  std::vector<std::string> ranked;
  std::vector<std::string> clipped;
  int clippedCount = 0;
  for (const MixedVariable& variable : variables) {
    if (variable.isRanked) ranked.push_back(variable.name);
    if (variable.clippedCount > 0) clipped.push_back(variable.name);
    clippedCount += variable.clippedCount;
  }
  std::vector<std::string> sentences;
  if (!ranked.empty()) {
    sentences.push_back(
        fmt::format("Used the ranks of {}, so that skew and extreme values do not matter: {}.",
                    formatCount(getSize(ranked), "numeric column"), formatTruncatedList(ranked)));
  }
  if (!clipped.empty()) {
    sentences.push_back(fmt::format("Clipped {}, in {}.", formatCount(clippedCount, "extreme value"),
                                    formatTruncatedList(clipped)));
  }
  if (missingCount > 0) {
    const std::string count = formatCount(missingCount, "missing value");
    sentences.push_back(fillsMissing
                            ? fmt::format("Filled {} with the column's mean or mode.", count)
                            : fmt::format("Skipped {}: a row is assigned by the values that it has.", count));
  }
  return sentences;
}

}  // namespace formicarium
