#pragma once

#include <optional>
#include <string>
#include <vector>

namespace formicarium {

/// `delimited` covers CSV, TSV and UCI's .data. In `c45`, a row ends in a full stop and a bar starts a
/// comment.
enum class FileFormat { delimited, c45, arff };
enum class Separator { comma, semicolon, tab, bar, spaces };
enum class DecimalMark { point, comma };

/// Read options that apply only to `column`.
struct ColumnOptions {
  std::string column;
  /// The levels of an ordinal column in ascending order, or the options of a multi-select column.
  std::vector<std::string> levels;
  std::vector<std::string> missing;  ///< Additional missing-value markers.
  /// Missing-value markers that are values here: "NA", or "" for the "no" of a checkbox. Inferred if unset.
  std::optional<std::vector<std::string>> keep;

  bool operator==(const ColumnOptions&) const = default;
};

/// The user's overrides for reading a file. An unset option is inferred.
///
/// A column is given by its name, by its number counting from 1, or in a list by a range such as "3-10".
struct ReadOptions {
  std::string encoding;  ///< Used where bytes become text, before the core sees them. Empty for UTF-8.
  std::string sheet;     ///< Also used before the core. Empty for a workbook's first sheet with data.
  std::optional<FileFormat> format;
  std::optional<Separator> separator;
  std::optional<DecimalMark> decimal;
  std::optional<bool> header;
  std::optional<int> skipLines;      ///< Lines above the header, or above the first row.
  std::optional<int> noteRows;       ///< Rows under the header that hold units or questions, and no data.
  std::optional<bool> totals;        ///< The last line holds totals, and is dropped.
  std::optional<bool> transpose;     ///< Each line of the file is a column of the table.
  std::optional<bool> padRows;       ///< A short row ends in missing cells.
  std::vector<std::string> missing;  ///< Additional missing-value markers, for every column.
  bool keepCase = false;             ///< Keeps `Yes` and `yes` apart.
  std::vector<std::string> numeric;
  std::vector<std::string> categorical;
  std::vector<std::string> ordinal;
  std::vector<std::string> multiSelect;
  std::vector<ColumnOptions> columnOptions;
  /// 1 selects the inference rules of version 0.2.0, for data stored by it. Unset for the current rules.
  std::optional<int> rulesVersion;

  // The roles, which can be changed without reading the file again.
  std::string classColumn;  ///< "none" for no class; empty to guess.
  std::string groupColumn;
  std::vector<std::string> ignore;
  std::vector<std::string> features;
  std::vector<std::string> describe;

  bool operator==(const ReadOptions&) const = default;
};

inline bool usesVersion1Rules(const ReadOptions& options) { return options.rulesVersion == 1; }

inline bool differOnlyInRoles(ReadOptions before, const ReadOptions& after) {
  before.classColumn = after.classColumn;
  before.groupColumn = after.groupColumn;
  before.ignore = after.ignore;
  before.features = after.features;
  before.describe = after.describe;
  return before == after;
}

}  // namespace formicarium
