#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "data/read/column_builder.hpp"

namespace formicarium {

/// The text that a table was read from. Exports tokenize it again, so no cell is stored twice.
struct TableSource {
  std::vector<std::uint8_t> bytes;  ///< UTF-8. The views below point into it.
  std::string_view preamble;        ///< The titles, header and note rows of delimited text.
  TableBody body;                   ///< The data rows.
  std::vector<std::vector<std::string>> declaredValues;  ///< By column, for ARFF's nominal attributes.
};

/// The source of `table`, or null for a table made in code.
const TableSource* getSource(const Table& table);

/// Each row's number in the source as a spreadsheet shows it, or nothing if no blank row was skipped.
std::vector<double> getSourceRowNumbers(const Table& table);

/// A copy of the column at `columnIndex`. The categories of an ARFF nominal attribute are its declared
/// values, in their order and with the unused ones. An ordinal column of numbers becomes numeric.
Column copyWithDeclaredValues(const Table& table, int columnIndex);

}  // namespace formicarium
