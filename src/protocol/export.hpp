#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/matrix.hpp"
#include "base/settings.hpp"
#include "export/exported_file.hpp"
#include "protocol/cluster.hpp"
#include "protocol/select.hpp"

namespace formicarium {

/// Any rows as CSV. A cell that spells a number is written as one, and an empty cell stays empty.
struct WriteRows {
  static constexpr const char* operation = "writeRows";
  using Reply = ExportedFile;
  std::vector<std::vector<std::string>> rows;
};

/// A hash of the table's source rows, by which a result is matched to its table.
struct HashRows {
  static constexpr const char* operation = "hashRows";
  using Reply = std::string;
  std::string table;
};

/// The table, with its cells as they were typed.
struct ExportTable {
  static constexpr const char* operation = "exportTable";
  using Reply = Exported;
  std::string table;
  ExportFormat format = ExportFormat::csv;
  bool streamed = false;  ///< The bytes go to the caller's `onChunk`, and the reply has none.
};

/// The table, then each row's cluster and memberships, as a ClusterReport has them.
struct ExportClusters {
  static constexpr const char* operation = "exportClusters";
  using Reply = Exported;
  std::string table;
  std::vector<int> labels;
  Matrix<double> memberships;
  std::vector<std::string> clusterNames;  ///< By cluster index. An empty or absent entry is unnamed.
  ExportFormat format = ExportFormat::csv;
  bool streamed = false;  ///< As in ExportTable.
};

/// One row for each cluster of a ClusterReport.
struct ExportCentres {
  static constexpr const char* operation = "exportCentres";
  using Reply = Exported;
  NamedCentres centres;
  std::vector<int> sizes;
  std::vector<std::string> clusterNames;  ///< As in ExportClusters.
};

/// Every feature, best first, as chosen on all the labelled rows. Reports progress.
struct ExportRanking {
  static constexpr const char* operation = "exportRanking";
  using Reply = Exported;
  std::string table;
  std::string method;  ///< Empty for the default.
  SettingValues settings;
  std::optional<Selection> selection;  ///< An existing result, to export without running the method.
};

/// The table cut down to the chosen features and the class. Reports progress.
///
/// It comes as a training and a test file, and the method sees the training rows alone: a score on rows that
/// helped to choose the features would be optimistic.
struct ExportFeatures {
  static constexpr const char* operation = "exportFeatures";
  using Reply = Exported;
  std::string table;
  std::string method;
  SettingValues settings;  ///< Their seed also fixes the split.
  ExportFormat format = ExportFormat::csv;
  double trainShare = 2.0 / 3;
  bool allRows = false;  ///< One file instead, chosen on all of its rows.
};

}  // namespace formicarium
