#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/matrix.hpp"
#include "data/table_description.hpp"
#include "protocol/common.hpp"

namespace formicarium {

struct ReadFailure {
  Diagnostic error;
  std::vector<Remedy> remedies;
};

/// Exactly one field is set. A failure without remedies is an error reply, as with any other request.
struct ReadReply {
  std::optional<TableSummary> summary;
  std::optional<ReadFailure> failure;
};

/// Throws for an unknown or malformed option, so that the caller need not decode a file first.
struct CheckReadOptions {
  static constexpr const char* operation = "checkReadOptions";
  using Reply = Done;
  ReadOptions options;
};

/// Reads UTF-8 `bytes`, reporting progress, and keeps the table under `handle`. A failure leaves what was
/// there.
struct Read {
  static constexpr const char* operation = "read";
  using Reply = ReadReply;
  std::string handle;
  std::vector<std::uint8_t> bytes;
  ReadOptions options;
  WorkbookInfo workbook;
};

/// Keeps under `handle` what Read would give with `options`, without reading the file again. They must pass
/// `differOnlyInRoles`.
struct ChangeRoles {
  static constexpr const char* operation = "changeRoles";
  using Reply = ReadReply;
  std::string table;
  std::string handle;
  ReadOptions options;
};

struct DescribeTable {
  static constexpr const char* operation = "describeTable";
  using Reply = TableSummary;
  std::string table;
};

/// Every column, cheaply.
struct ListColumns {
  static constexpr const char* operation = "listColumns";
  using Reply = std::vector<ColumnInfo>;
  std::string table;
};

/// A window of columns, cut off at the table's edge. It costs time in proportion to its cells.
struct SummariseColumns {
  static constexpr const char* operation = "summariseColumns";
  using Reply = std::vector<ColumnSummary>;
  std::string table;
  int firstColumn = 0;
  int columns = 0;
};

/// A window of cells as text, cut off at the table's edges. A missing cell is empty.
struct ViewCells {
  static constexpr const char* operation = "viewCells";
  using Reply = Matrix<std::string>;
  std::string table;
  int firstRow = 0;
  int rows = 0;
  int firstColumn = 0;
  int columns = 0;
};

struct DescribePreparation {
  static constexpr const char* operation = "describePreparation";
  using Reply = Preparation;
  std::string table;
  int bins = 5;        ///< As the categorical methods' setting.
  bool scaled = true;  ///< As the means family's.
};

}  // namespace formicarium
