#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "data/read/names.hpp"
#include "data/read_diagnostics.hpp"

// Infers which columns are not features.

namespace formicarium {

/// Why a column is of no use to the methods.
struct UnusableColumn {
  const char* reason = "";
  bool repeatingId = false;
};

/// For each column: whether it holds ids, names, dates or nothing.
std::vector<std::optional<UnusableColumn>> findUnusable(const Table& table, const ReadDiagnostics& notes);

struct ClassInference {
  int column = -1;
  const char* reason = "";
};

/// The class among the `usable` columns, if the file declares it, its whole name says so, or the conventions
/// of ARFF or of headerless UCI files apply.
ClassInference inferClassColumn(const Table& table, const ReadDiagnostics& notes,
                                std::span<const int> usable);

/// The class that version 0.2.0 inferred for a table with column names.
ClassInference inferVersion1Class(const Table& table, const ReadDiagnostics& notes,
                                  std::span<const int> usable);

/// The names of up to five likely class columns, likeliest first.
std::vector<std::string> findClassCandidates(const Table& table);

/// Whether column `c` has a few values that repeat. A stronger `hint` from its name allows more of them.
bool hasClassValues(const Table& table, const ReadDiagnostics& notes, int c, Hint hint = Hint::none);

/// The last of the `usable` columns with the strongest class hint, which is at least `minHint`; or -1.
int findNamedClass(const Table& table, const ReadDiagnostics& notes, std::span<const int> usable,
                   Hint minHint);

/// The only non-numeric column among the `usable` ones, or -1.
int findOnlyTextColumn(const Table& table, const ReadDiagnostics& notes, std::span<const int> usable);

/// Whether each value of `column` goes with one category of `classes`, and each category with one value.
bool isCopy(const Column& column, const Column& classes);

}  // namespace formicarium
