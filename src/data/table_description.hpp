#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/matrix.hpp"
#include "data/read_diagnostics.hpp"
#include "data/read_options.hpp"
#include "data/table.hpp"
#include "data/table_kind.hpp"

// Summaries of a table and its columns. Rows and columns count from 0 here.

namespace formicarium {

struct TableSummary {
  int rows = 0;
  int columnCount = 0;
  int features = 0;  ///< Columns with that role.
  int missing = 0;   ///< Cells, in all columns.
  TableKind kind = TableKind::mixed;
  std::optional<std::string> classColumn;
  std::optional<std::string> groupColumn;
  std::vector<std::string> classes;
  std::vector<std::string> classCandidates;  ///< Likely class columns, likeliest first.
  std::vector<std::string> ignored;
  std::vector<std::string> sheets;  ///< Of the workbook, if the file is one.
  ReadOptions options;              ///< As they were given.
  std::vector<Guess> guesses;
  std::vector<Diagnostic> warnings;  ///< Likely leaks, ids that repeat, and the like.
};

struct ColumnInfo {
  std::string name;
  ColumnType type = ColumnType::numeric;
  Role role = Role::feature;
  int missing = 0;
  std::vector<std::string> levels;  ///< An ordinal column's levels, ascending, or a multi-select's options.
  std::vector<std::string> keep;    ///< The resolved value of `ColumnOptions::keep`.
  std::string typeReason;
  std::string roleReason;       ///< Empty for an ordinary feature.
  bool suggestedGroup = false;  ///< An id that repeats.
  bool likelyLeak = false;      ///< A copy of the class.
};

struct Histogram {
  static constexpr int maxBins = 12;
  static constexpr int maxClasses = 8;

  std::vector<std::string> bins;  ///< A range of numbers, a number, a category, or "the rest".
  /// Bins × series. The series are the first `maxClasses` of TableSummary::classes, then one for all other
  /// rows.
  Matrix<int> counts;
};

struct ColumnSummary {
  ColumnInfo column;
  int distinct = 0;
  std::optional<double> low;  ///< These three are for a numeric column with a value in it.
  std::optional<double> mean;
  std::optional<double> high;
  Histogram histogram;
};

/// What each family of methods will do to a table, in sentences; or why it cannot use it.
struct Preparation {
  std::vector<std::string> categorical;
  std::vector<std::string> means;
  std::vector<std::string> selection;
};

}  // namespace formicarium
