#pragma once

#include <string>
#include <vector>

#include "data/table.hpp"

namespace formicarium {

/// A feature as the categorical methods see it.
struct CategoryAttribute {
  std::string name;
  int column = 0;   ///< In the table.
  int option = -1;  ///< The option of a multi-select column that it indicates, or -1.
  /// In order of first occurrence. "Missing" is one, named "?".
  std::vector<std::string> categories;
  int missing = -1;  ///< The code of "missing", if any row has it.
  bool numeric = false;
  bool binned = false;
  /// A numeric column's distinct values, ascending; or, if it is binned, the largest value in each bin.
  std::vector<double> levels;
  std::vector<int> codeOfLevel;
  /// For an ordinal column, each category's index among the levels, or -1 for "missing". Otherwise empty.
  std::vector<int> rankOfCode;
};

/// Turns a table's features into categories. Each distinct value is one, and so is "missing". A numeric
/// column with more than `maxLevels` distinct values is cut into bins of equal frequency. A multi-select
/// column has one attribute for each option. Constant attributes are dropped.
struct CategoryEncoding {
  static constexpr int maxLevels = 16;
  static constexpr int unseen = -1;

  std::vector<CategoryAttribute> attributes;
  std::vector<CategoryAttribute> dropped;  ///< Each has one category.
  std::vector<Column> sources;  ///< The feature columns without their cells, by index in the table.
  int bins = 0;
  int missingCells = 0;

  /// Rows × attributes for other rows, whose columns are matched by name. A value that the fitted table does
  /// not have is `unseen`, and so differs from every mode.
  Matrix<int> encode(const Table& rows) const;

  /// What was done to the table, in sentences.
  std::vector<std::string> getNotes() const;
};

struct EncodedCategories {
  CategoryEncoding encoding;
  Matrix<int> codes;  ///< Rows × attributes.
};

EncodedCategories encodeCategories(const Table& table, int bins);

}  // namespace formicarium
