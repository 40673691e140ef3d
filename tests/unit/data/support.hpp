#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "data/columns.hpp"
#include "data/read.hpp"
#include "data/read_diagnostics.hpp"
#include "support/files.hpp"

namespace formicarium::testing {

/// A table on one line, such as "x:n=1|2 y:c=a|", where n is numeric, c categorical, o ordinal and m
/// multi-select.
inline std::string formatRows(const Table& table) {
  std::string text;
  for (const Column& column : table.columns) {
    text += (text.empty() ? "" : " ") + column.name + ':' + "ncom"[static_cast<int>(column.type)] + '=';
    for (int row = 0; row < table.rows; ++row) text += (row > 0 ? "|" : "") + formatCell(column, row);
  }
  return text;
}

inline std::string formatRows(std::string_view file, const ReadOptions& options = {}) {
  return formatRows(readTable(file, options));
}

/// A letter for each column: feature, class, group, ignored or descriptive.
inline std::string formatRoles(const Table& table) {
  std::string letters;
  for (const Column& column : table.columns) letters += "fcgid"[static_cast<int>(column.role)];
  return letters;
}

inline doctest::String getErrorMessage(std::string_view file, const ReadOptions& options = {}) {
  return captureErrorMessage([&] { readTable(file, options); }).c_str();
}

inline std::string repeatText(std::string_view piece, int times) {
  std::string text;
  while (times-- > 0) text += piece;
  return text;
}

/// `header`, then `row(i)` for each i below `rows`.
template <class Row>
std::string makeFile(const std::string& header, int rows, Row row) {
  std::string file = header.empty() ? "" : header + "\n";
  for (int i = 0; i < rows; ++i) file += row(i) + "\n";
  return file;
}

}  // namespace formicarium::testing
