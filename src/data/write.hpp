#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "data/table.hpp"

namespace formicarium {

/// CSV as in RFC 4180, which a spreadsheet can open safely. Text that it would run as a formula gets an
/// apostrophe in front, which our reader takes off again. Numbers are written in full, and never guarded.
class CsvWriter {
 public:
  void writeText(std::string_view cell);
  /// NaN leaves the cell empty.
  void writeNumber(double cell);
  void endRow();

  /// Starts with a byte-order mark if it is not all ASCII: without one, Excel garbles the rest.
  std::string finish() &&;

 private:
  void startCell();

  std::string file_;
  bool inRow_ = false;
};

struct TableSource;

/// Receives a file in consecutive chunks.
using ChunkSink = std::function<void(std::string_view)>;

/// The cells to write: `rows` of `columns`.
struct OutputTable {
  std::span<const Column* const> columns;
  std::span<const int> rows;
  /// If set, `rows` must be all of its rows in order, and the first `sourceColumnCount` columns are written
  /// as they were typed there, as far as the format allows.
  const TableSource* source = nullptr;
  int sourceColumnCount = 0;
};

/// A header, then the rows.
void writeCsv(const OutputTable& output, const ChunkSink& sink);

/// The header lists every category of a column, in these rows or not, so that Weka takes two files of the
/// same columns as a training and a test set.
void writeArff(const OutputTable& output, const ChunkSink& sink);

}  // namespace formicarium
