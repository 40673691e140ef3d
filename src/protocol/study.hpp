#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/settings.hpp"
#include "protocol/common.hpp"
#include "study/types.hpp"

namespace formicarium::study {

/// The settings of a selection study and of a clustering study, in that order.
struct ListProtocols {
  static constexpr const char* operation = "studyProtocols";
  using Reply = std::vector<MethodSpec>;
};

struct DescribeStudyData {
  static constexpr const char* operation = "describeStudyData";
  using Reply = DataSetInfo;
  std::string table;
};

struct TableCells {
  int rows = 0;
  std::vector<Column> columns;
};

/// With StoreTable, takes a table's cells from one engine to another.
struct CopyTable {
  static constexpr const char* operation = "copyTable";
  using Reply = TableCells;
  std::string table;
};

struct StoreTable {
  static constexpr const char* operation = "storeTable";
  using Reply = Done;
  std::string handle;
  TableCells contents;
};

/// Checks the design and lists its jobs, in the order in which to run them.
struct PlanStudy {
  static constexpr const char* operation = "planStudy";
  using Reply = std::vector<Job>;
  StudyDesign design;
};

/// Advances `job` for about `milliseconds`, and replies with its result once there is one. The unfinished job
/// and its preparation are kept under `executorHandle`, which the caller releases at the end.
struct AdvanceJob {
  static constexpr const char* operation = "advanceJob";
  using Reply = std::optional<JobResult>;
  std::string table;
  std::string executorHandle;
  Job job;
  double milliseconds = 0;
};

/// What an external selector may see of a job's table.
struct GetTrainingPart {
  static constexpr const char* operation = "getTrainingPart";
  using Reply = TrainingPart;
  std::string table;
  std::string executorHandle;
  Job job;
};

struct SummariseStudy {
  static constexpr const char* operation = "summariseStudy";
  using Reply = StudySummary;
  StudyDesign design;
  std::vector<JobResult> results;
};

struct ReportStudy {
  static constexpr const char* operation = "reportStudy";
  using Reply = Report;
  StudyDesign design;
  std::vector<JobResult> results;
};

/// The splits that `design` makes of `table`.
struct ListSplits {
  static constexpr const char* operation = "listSplits";
  using Reply = std::vector<Split>;
  std::string table;
  StudyDesign design;
};

enum class StudyFormat { csv, scores, splits, markdown, latex, html };

/// Replies with a file in UTF-8.
struct ExportStudy {
  static constexpr const char* operation = "exportStudy";
  using Reply = std::vector<std::uint8_t>;
  StudyDesign design;
  std::vector<JobResult> results;
  StudyFormat format = StudyFormat::csv;
  std::string version;
  std::vector<std::vector<Split>> splits;  ///< By data set, for the format `splits`.
};

}  // namespace formicarium::study
