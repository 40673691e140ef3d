#pragma once

#include <climits>
#include <cmath>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/table.hpp"

// Accessors for columns of any type.

namespace formicarium {

inline bool isMissing(const Column& column, int row) {
  return column.type == ColumnType::numeric ? std::isnan(column.numbers[row])
                                            : column.codes[row] == Column::missingCode;
}

inline bool hasNumbers(const Column& column) {
  return column.type == ColumnType::numeric || column.type == ColumnType::ordinal;
}

/// The options of a multi-select column, or the categories of any other.
inline const std::vector<std::string>& getLevels(const Column& column) {
  return column.type == ColumnType::multi_select ? column.options : column.categories;
}

/// 1 if `row` has the level at index `level` of `getLevels(column)`, 0 if not, and NaN if it is missing.
inline double getIndicator(const Column& column, int row, int level) {
  const int code = column.codes[row];
  if (code == Column::missingCode) return NAN;
  return (column.type == ColumnType::multi_select ? column.hasOption(row, level) : code == level) ? 1 : 0;
}

/// `getIndicator` for every row.
std::vector<double> getIndicators(const Column& column, int level);

/// A copy of `column` with empty `numbers` and `codes`.
Column copyWithoutCells(const Column& column);

int missingCount(const Column& column);

/// The number of distinct non-missing values, up to `limit`.
int distinctCount(const Column& column, int limit = INT_MAX);

/// A cell as text, which is empty when it is missing.
std::string formatCell(const Column& column, int row);

/// Replaces an empty name with `column_N`, and adds a suffix to duplicates: x, x_2, x_3.
void makeNamesUnique(std::vector<std::string>& names);

std::vector<std::string> getColumnNames(const Table& table);

/// The indices of the columns that `references` name. Each is a name; or else a number counting from 1, a
/// range such as "3-10", a name in another letter case, or a list of these separated by commas.
std::vector<int> findColumns(std::span<const std::string> names, std::span<const std::string> references);

}  // namespace formicarium
