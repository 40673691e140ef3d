#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/common.hpp"
#include "protocol/data.hpp"

// Services, events and worker operations for users' tables. See page.hpp.

namespace formicarium::ui {

/// A table that has been read: a new one, a revised one (`replaces`), or that of saved work (`method`).
struct OpenedTable {
  std::string id;
  std::string replaces;
  std::string method;
  SettingValues settings;
  std::string note;
  std::vector<std::string> clusterNames;
};

struct Banner {
  std::string id;
  std::string text;
  bool warning = false;
  std::optional<double> progress;
  std::vector<std::string> actions;
  std::optional<ReadOptions> options;  ///< The options of a failed read, if others may succeed.
};

/// The index of one of a banner's actions, or the options for a retry.
struct BannerResponse {
  std::string banner;
  int action = 0;
  std::optional<ReadOptions> options;
};

struct ReadOptionsChange {
  std::string id;
  ReadOptions options;
  bool rolesAlone = false;  ///< Only column roles changed, so the file need not be parsed again.
};

struct PersistenceState {
  bool kept = false;
  int writes = 0;  ///< The number of pending writes.
  bool failed = false;
};

struct PersistenceRequest {
  std::string id;
  bool kept = false;
};

/// The export worker repeats the run from these inputs; the seed makes the result identical.
struct ExportRequest {
  std::string product;
  std::string format;
  std::string data;
  std::string method;
  SettingValues settings;
  std::vector<std::string> clusterNames;  ///< By cluster index. An unnamed cluster has an empty string.
};

struct IndexedColumn {
  int index = 0;
  ColumnInfo column;
};

/// A description of a whole table that stays small at 20,000 columns.
struct TableMetadata {
  TableSummary outline;  ///< Without `ignored`, and with `classes` truncated.
  int classCount = 0;
  std::vector<std::string> names;
  std::vector<IndexedColumn> suspect;  ///< Likely leaks and suggested groups, truncated.
  std::vector<IndexedColumn> ignored;  ///< Truncated.
  int ignoredCount = 0;

  /// Returns the index of the column `name`, or -1 if `name` is nullopt.
  int findColumn(const std::optional<std::string>& name) const;
};

/// Handled by the page's worker script, not by the engine.
struct GetTableMetadata {
  static constexpr const char* operation = "getTableMetadata";
  using Reply = TableMetadata;
  std::string table;
};

namespace service {

struct ListBanners {
  static constexpr const char* name = "userData.listBanners";
  using Argument = Done;
  using Reply = std::vector<Banner>;
};

struct RespondToBanner {
  static constexpr const char* name = "userData.runBannerAction";
  using Argument = BannerResponse;
  using Reply = Done;
};

struct CancelBanner {
  static constexpr const char* name = "userData.cancelJob";
  using Argument = std::string;
  using Reply = Done;
};

struct GetReadOptions {
  static constexpr const char* name = "userData.getReadOptions";
  using Argument = std::string;
  using Reply = ReadOptions;
};

struct ReviseReadOptions {
  static constexpr const char* name = "userData.changeReadOptions";
  using Argument = ReadOptionsChange;
  using Reply = Done;
};

struct GetPersistence {
  static constexpr const char* name = "userData.getPersistenceState";
  using Argument = std::string;
  using Reply = PersistenceState;
};

struct SetPersistence {
  static constexpr const char* name = "userData.persistTable";
  using Argument = PersistenceRequest;
  using Reply = Done;
};

struct CloseTable {
  static constexpr const char* name = "userData.closeTable";
  using Argument = std::string;
  using Reply = Done;
};

struct ExportFiles {
  static constexpr const char* name = "userData.exportFiles";
  using Argument = ExportRequest;
  using Reply = Done;
};

}  // namespace service

namespace event {

struct TableOpened {
  static constexpr const char* name = "opened";
  using Payload = OpenedTable;
};

struct BannersChanged {
  static constexpr const char* name = "banners";
  using Payload = std::vector<Banner>;
};

/// Whether a file is being dragged over the page.
struct DragChanged {
  static constexpr const char* name = "dragging";
  using Payload = bool;
};

}  // namespace event
}  // namespace formicarium::ui
