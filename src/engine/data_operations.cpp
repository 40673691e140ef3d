#include <algorithm>

#include "data/columns.hpp"
#include "data/preprocessing.hpp"
#include "data/summary.hpp"
#include "engine/bindings.hpp"
#include "engine/workspace.hpp"
#include "protocol/data.hpp"

namespace formicarium::engine {
namespace {

TableSummary describeTable(const DescribeTable& request) {
  return summariseTable(*getObject<const Table>(request.table));
}

std::vector<ColumnInfo> listColumns(const ListColumns& request) {
  const auto table = getObject<const Table>(request.table);
  std::vector<ColumnInfo> columns;
  for (int c = 0; c < getSize(table->columns); ++c) columns.push_back(describeColumn(*table, c));
  return columns;
}

/// Returns how many indices of [first, first + count) are less than `size`.
int clampWindowSize(int first, int count, int size) {
  if (first < 0 || count < 0)
    throwInputError("invalidWindow", "A window cannot start at {} and span {}.", first, count);
  return std::clamp(size - first, 0, count);
}

std::vector<ColumnSummary> summariseColumns(const SummariseColumns& request) {
  const auto table = getObject<const Table>(request.table);
  std::vector<ColumnSummary> summaries(
      clampWindowSize(request.firstColumn, request.columns, getSize(table->columns)));
  for (int i = 0; i < getSize(summaries); ++i)
    summaries[i] = summariseColumn(*table, request.firstColumn + i);
  return summaries;
}

Matrix<std::string> viewCells(const ViewCells& request) {
  const auto table = getObject<const Table>(request.table);
  auto cells = Matrix<std::string>::makeFilled(
      clampWindowSize(request.firstRow, request.rows, table->rows),
      clampWindowSize(request.firstColumn, request.columns, getSize(table->columns)));
  for (int r = 0; r < cells.rows; ++r) {
    for (int c = 0; c < cells.columns; ++c)
      cells[r][c] = formatCell(table->columns[request.firstColumn + c], request.firstRow + r);
  }
  return cells;
}

Preparation handleDescribePreparation(const DescribePreparation& request) {
  return describePreparation(*getObject<const Table>(request.table), request.bins, request.scaled);
}

}  // namespace

EMSCRIPTEN_BINDINGS(data) {
  bindOperation<describeTable>();
  bindOperation<listColumns>();
  bindOperation<summariseColumns>();
  bindOperation<viewCells>();
  bindOperation<handleDescribePreparation>();
}

}  // namespace formicarium::engine
