#include "ui/tabs/data/table_loader.hpp"

#include <algorithm>

namespace formicarium::ui {
namespace {

constexpr int prefetchRowCount = 24;
constexpr int prefetchColumnCount = 2;
/// The maximum cells per summary request, since cell requests queue behind it.
constexpr int maxCellsPerSummaryRequest = 400'000;
constexpr std::size_t maxCachedSummaries = 1000;

IndexRange widenRange(IndexRange range, int spare, int size) {
  const int first = std::clamp(range.first - spare, 0, size);
  return {first, std::clamp(range.end() + spare, first, size) - first};
}

}  // namespace

int TableMetadata::findColumn(const std::optional<std::string>& name) const {
  return name ? static_cast<int>(std::ranges::find(names, *name) - names.begin()) : -1;
}

void TableLoader::setTable(const std::string& table, bool revision) {
  if (!revision) *this = {};
  table_ = table;
  failure_.reset();
  current_ = {};
  for (auto& [column, summary] : summaries_) summary.current = false;
  client_ =
      std::make_unique<WorkerClient>("data", [this](const std::string& message) { failure_ = message; });
}

void TableLoader::fetchWindow(IndexRange rows, IndexRange columns, int inspected) {
  if (failure_ || client_->isBusy()) return;
  if (!current_.metadata) {
    return client_->sendRequest(GetTableMetadata{table_}, [this](TableMetadata metadata) {
      metadata_ = std::move(metadata);
      classColumn_ = metadata_->findColumn(metadata_->outline.classColumn);
      current_.metadata = true;
    });
  }
  if (fetchCells(rows, columns) || fetchSummaries(columns) || fetchSummaries({inspected, 1}) ||
      fetchSummaries({classColumn_, 1}))
    return;
  if (current_.preparation) return;
  client_->sendRequest(DescribePreparation{table_}, [this](Preparation preparation) {
    preparation_ = std::move(preparation);
    current_.preparation = true;
  });
}

bool TableLoader::fetchCells(IndexRange rows, IndexRange columns) {
  const TableSummary& summary = metadata_->outline;
  // Prefetches before the visible range reaches the edge of the loaded range.
  if (current_.cells && cellRows_.contains(widenRange(rows, prefetchRowCount / 3, summary.rows)) &&
      cellColumns_.contains(widenRange(columns, 1, summary.columnCount))) {
    return false;
  }
  rows = widenRange(rows, prefetchRowCount, summary.rows);
  columns = widenRange(columns, prefetchColumnCount, summary.columnCount);
  client_->sendRequest(ViewCells{table_, rows.first, rows.count, columns.first, columns.count},
                       [this, rows, columns](Matrix<std::string> cells) {
                         cells_ = std::move(cells);
                         cellRows_ = rows;
                         cellColumns_ = columns;
                         current_.cells = true;
                       });
  return true;
}

bool TableLoader::fetchSummaries(IndexRange columns) {
  const TableSummary& outline = metadata_->outline;
  columns = widenRange(columns, 0, outline.columnCount);
  if (summaries_.size() > maxCachedSummaries)
    std::erase_if(summaries_, [&](const auto& entry) { return !columns.contains(entry.first); });
  for (int first = columns.first; first < columns.end(); ++first) {
    if (getSummary(first) && summaries_[first].current) continue;
    const int count = std::clamp(maxCellsPerSummaryRequest / std::max(outline.rows, 1), 1, columns.count);
    client_->sendRequest(SummariseColumns{table_, first, count},
                         [this, first](std::vector<ColumnSummary> summaries) {
                           for (int i = 0; i < getSize(summaries); ++i)
                             summaries_[first + i] = {std::move(summaries[i]), true};
                         });
    return true;
  }
  return false;
}

const std::string* TableLoader::getCell(int row, int column) const {
  if (!cellRows_.contains(row) || !cellColumns_.contains(column)) return nullptr;
  return &cells_[row - cellRows_.first][column - cellColumns_.first];
}

const ColumnSummary* TableLoader::getSummary(int column) const {
  const auto found = summaries_.find(column);
  return found == summaries_.end() ? nullptr : &found->second.content;
}

}  // namespace formicarium::ui
