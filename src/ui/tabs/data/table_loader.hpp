#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/data.hpp"
#include "protocol/page_user_data.hpp"
#include "ui/platform/worker_client.hpp"

namespace formicarium::ui {

/// A contiguous range of rows or columns.
struct IndexRange {
  int first = 0;
  int count = 0;

  int end() const { return first + count; }
  bool contains(int index) const { return index >= first && index < end(); }
  bool contains(IndexRange other) const { return other.first >= first && other.end() <= end(); }
};

/// Fetches the visible parts of a table, with at most one pending request.
class TableLoader {
 public:
  /// Switches to the handle `table`. If `revision`, the previous table's data stays available until it is
  /// replaced.
  void setTable(const std::string& table, bool revision);
  const std::string& getTable() const { return table_; }

  /// Requests the missing part with the highest priority. `inspected` is an additional column to summarise,
  /// or -1.
  void fetchWindow(IndexRange rows, IndexRange columns, int inspected);

  /// Each returns null until its data has loaded.
  const TableMetadata* getMetadata() const { return metadata_ ? &*metadata_ : nullptr; }
  const std::string* getCell(int row, int column) const;
  const ColumnSummary* getSummary(int column) const;
  const ColumnSummary* getClassSummary() const { return getSummary(classColumn_); }
  const Preparation* getPreparation() const { return preparation_ ? &*preparation_ : nullptr; }

  /// Returns the rows for which `getCell` has data.
  IndexRange getLoadedRows() const { return cellRows_; }
  /// True if the metadata belongs to the current table, not to the previous revision.
  bool hasMetadata() const { return current_.metadata; }
  /// True if all requested data has loaded.
  bool isComplete() const { return current_.preparation && !client_->isBusy(); }
  const std::optional<std::string>& getFailure() const { return failure_; }

 private:
  struct Summary {
    ColumnSummary content;
    bool current = false;
  };

  bool fetchCells(IndexRange rows, IndexRange columns);
  bool fetchSummaries(IndexRange columns);

  std::string table_;
  std::unique_ptr<WorkerClient> client_;
  std::optional<std::string> failure_;
  std::optional<TableMetadata> metadata_;
  int classColumn_ = -1;
  std::optional<Preparation> preparation_;
  Matrix<std::string> cells_;
  IndexRange cellRows_;
  IndexRange cellColumns_;
  std::map<int, Summary> summaries_;
  struct {
    bool metadata = false;
    bool cells = false;
    bool preparation = false;
  } current_;
};

}  // namespace formicarium::ui
