#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "data/read/column_builder.hpp"

// The first rows of a delimited file, from which its layout is guessed.

namespace formicarium {

struct PreviewRow {
  int line = 0;
  std::vector<std::string> cells;  ///< Trimmed.
  int extent = 0;                  ///< Up to the last cell that is not empty.
  bool isFirstCellQuoted = false;
  int filled = 0;  ///< Cells that are not empty.

  std::string_view operator[](int column) const {
    return column < getSize(cells) ? std::string_view(cells[column]) : std::string_view();
  }
};

struct FilePreview {
  std::vector<PreviewRow> rows;
  int width = 0;        ///< The commonest number of cells in a row.
  double share = 0;     ///< Of the rows that have it.
  bool faulty = false;  ///< A row could not be cut into cells.
};

/// Stops early, without complaint, at a fault that the full read will report.
FilePreview readPreview(const TableBody& body);

/// Sets the separator and format of `body`, as `notes.options` say or else by guessing, and notes why.
FilePreview chooseSyntax(TableBody& body, ReadDiagnostics& notes);

/// Likewise its decimal mark. `body` must start below the header. Multi-select columns in `notes` are
/// skipped.
void chooseDecimalMark(TableBody& body, ReadDiagnostics& notes);

}  // namespace formicarium
