#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/matrix.hpp"

namespace formicarium {

enum class ColumnType { numeric, categorical, ordinal, multi_select };

/// How the methods use a column. Rows that share a `group` value stay on one side of every split. A
/// `descriptive` column appears in cluster profiles, but is no input to any method.
enum class Role { feature, class_, group, ignored, descriptive };

/// A numeric column has `numbers`, an ordinal column has `numbers` and `codes`, and the others have `codes`.
struct Column {
  static constexpr std::int32_t missingCode = -1;

  std::string name;
  ColumnType type = ColumnType::numeric;
  Role role = Role::feature;
  /// By row. NaN is missing; the rest are finite. An ordinal level counts as its own value if the levels are
  /// ascending numbers, and otherwise as its rank from 1.
  std::vector<double> numbers;
  std::vector<std::int32_t> codes;  ///< By row, as indices into `categories`.
  /// The distinct values, in order of first occurrence. Those of an ordinal column are in ascending order.
  std::vector<std::string> categories;

  std::vector<std::string> options;       ///< The choices of a multi-select column.
  std::vector<std::uint8_t> optionFlags;  ///< Categories × options, row-major: 1 if the option is selected.
  char optionDelimiter = ',';             ///< Separates the options in a category.
  /// For a checkbox column, which holds one value or a blank: that value. Its categories are "no" and "yes".
  std::string checkedText;

  /// Whether `row` of a multi-select column selects `option`. The cell must not be missing.
  bool hasOption(int row, int option) const { return optionFlags[codes[row] * options.size() + option] != 0; }
};

struct ReadDiagnostics;

/// A data set as it was read. Names are unique. At most one column is the class and at most one the group,
/// and both are categorical.
struct Table {
  int rows = 0;
  std::vector<Column> columns;
  /// The reader's inferences and their reasons. Null for a table constructed in code.
  std::shared_ptr<const ReadDiagnostics> notes;

  /// The first column with `role`, or null.
  const Column* findColumnByRole(Role role) const {
    for (const Column& column : columns) {
      if (column.role == role) return &column;
    }
    return nullptr;
  }
};

}  // namespace formicarium
