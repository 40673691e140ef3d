#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/dictionary.hpp"
#include "data/read_diagnostics.hpp"

// Resolves the distinct spellings of a column into missing values, categories and a type.

namespace formicarium {

/// The user's missing-value markers. A numeric marker matches any spelling of its number.
class MissingWords {
 public:
  void add(std::span<const std::string> words);

  bool empty() const { return words_.size() == 0; }
  bool contains(std::string_view text, DecimalMark mark) const;

 private:
  Dictionary words_;
  std::vector<double> numbers_;
};

/// All that decides how one column's cells are interpreted.
struct ColumnContext {
  const ReadDiagnostics& file;
  const ColumnOptions& options;
  const MissingWords& missing;
  DecimalMark decimal;
  std::span<const int> lines;   ///< Each row's line in the file.
  bool hasMissingWord = false;  ///< A numeric column has a missing cell that is not blank.
  bool fileUsesNa = false;      ///< Some numeric column has the missing-value marker "NA".
};

/// Parses `text` as a number, by the rules that `options` select.
std::optional<double> parseCellNumber(std::string_view text, DecimalMark mark, const ReadOptions& options);

/// Gives `column`, which is numeric or holds raw spellings, its final type. `notes.type` is the requested
/// type on entry, where numeric without `notes.declared` means any; on return it is the final type.
void inferColumnType(Column& column, ColumnDiagnostics& notes, const ColumnContext& context);

}  // namespace formicarium
