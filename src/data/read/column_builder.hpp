#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "data/read.hpp"
#include "data/read/tokenizer.hpp"
#include "data/read_diagnostics.hpp"

// From rows of cells to typed columns, for every format.

namespace formicarium {

/// The part of a file that holds its rows.
struct TableBody {
  std::string_view text;
  int firstLine = 1;
  FileFormat format = FileFormat::delimited;
  Separator separator = Separator::comma;
  DecimalMark decimal = DecimalMark::point;

  Tokenizer makeTokenizer() const { return {text, format, separator, firstLine}; }
};

/// Maps the tokenizer's row to at least one cell per column, where an empty cell is missing.
using RowShaper = std::function<std::span<const Token>(const Tokenizer&)>;

struct BuiltTable {
  Table table;
  std::vector<int> lines;  ///< Each row's line in the file.
};

/// Overrides the types in `notes.columns` with those of `notes.options`.
void applyChosenTypes(std::span<const std::string> names, ReadDiagnostics& notes);

/// Reads the rows. `notes.columns` has the requested types on entry, and the final types on return.
BuiltTable fillColumns(const TableBody& body, std::span<const std::string> names, const RowShaper& shape,
                       ReadDiagnostics& notes, const ReadProgress& progress);

}  // namespace formicarium
