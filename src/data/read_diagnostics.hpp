#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "data/read_options.hpp"
#include "data/table.hpp"

// The reader's inferences with their reasons, and its recoverable errors.

namespace formicarium {

/// One decision about a whole file.
struct Guess {
  std::string option;  ///< The field of ReadOptions that overrides it.
  std::string label;   ///< "Separator".
  std::string value;   ///< An enumerator's name, "yes", "no", a number, or a column's name.
  std::string reason;  ///< A sentence.
};

/// The reason for a decision that was not a guess.
inline constexpr const char* chosenByUser = "You chose this.";

/// A change of options that resolves a ReadError.
struct Remedy {
  std::string label;    ///< "Treat "n.a." as missing".
  std::string option;   ///< The field of ReadOptions that it changes; the first, if several.
  std::string value;    ///< What it sets that field to, or adds to that list.
  ReadOptions options;  ///< All the options, with the change made.
};

class ReadError : public InputError {
 public:
  ReadError(Diagnostic cause, std::vector<Remedy> availableRemedies)
      : InputError(std::move(cause)), remedies(std::move(availableRemedies)) {}

  std::vector<Remedy> remedies;
};

/// The non-numeric cells of a column that is otherwise numeric.
struct NonNumericCells {
  std::vector<std::string> words;  ///< Distinct, in order of first occurrence.
  std::vector<int> lines;          ///< The line of each word's first occurrence.
  int firstRow = 0;
  int cellCount = 0;
};

struct ColumnDiagnostics {
  ColumnType type = ColumnType::numeric;  ///< As read. A class or group column is then made categorical.
  bool declared = false;                  ///< The type is the user's or the file's, and no guess.
  bool date = false;                      ///< The file declares it a date.
  const char* typeReason = "";
  std::optional<NonNumericCells> nonNumeric;
  std::vector<std::string> declaredLevels;  ///< The values that an ARFF attribute lists.
  std::vector<std::string> keptValues;      ///< The resolved value of `ColumnOptions::keep`.
  bool hasArbitraryOrder = false;           ///< It is ordinal, but no order was given or recognised.
  /// The column as read, while its role has converted it to categorical.
  std::shared_ptr<const Column> original;

  std::optional<Role> declaredRole;  ///< The role that the file's layout implies.
  const char* declaredRoleReason = "";
  std::string roleReason;       ///< Empty for an ordinary feature.
  bool suggestedGroup = false;  ///< An id that repeats.
  bool likelyLeak = false;      ///< A copy of the class.
};

/// The workbook that a text was converted from. `sheets` is empty for any other file.
struct WorkbookInfo {
  std::vector<std::string> sheets;
  std::string sheet;  ///< The converted one.
};

struct TableSource;

struct ReadDiagnostics {
  ReadOptions options;
  bool named = true;  ///< The file names its columns.
  bool arff = false;
  bool isSurveyExport = false;  ///< The header is that of Qualtrics or SurveyMonkey.
  WorkbookInfo workbook;
  std::vector<Guess> layout;  ///< How the text was split into rows and cells.
  Guess classGuess;
  std::vector<ColumnDiagnostics> columns;
  std::shared_ptr<TableSource> source;  ///< Shared by the tables that differ only in their roles.
};

}  // namespace formicarium
