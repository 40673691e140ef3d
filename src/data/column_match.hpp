#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/table.hpp"

// Converts new rows to the schema of a fitted table. The type inferred from a few rows can differ from the
// fitted type, so these functions accept a column of any type.

namespace formicarium {

/// Throws InputError if `rows` has no column `name`.
const Column& findMatchingColumn(const Table& rows, std::string_view name);

/// The cells as numbers, with NaN for missing. Throws InputError for a non-numeric cell.
std::vector<double> convertToNumbers(const Column& column);

inline constexpr int unmatchedCode = -2;

/// The cells as indices into `categories`, or Column::missingCode, or `unmatchedCode`. Failing an exact
/// match, a number matches however it is spelt, and a word of two or more letters in any case.
std::vector<int> convertToCodes(const Column& column, std::span<const std::string> categories);

/// `cells` with the type and levels of `fitted`, whose own cells are not read. A category that `fitted` lacks
/// has `unmatchedCode`, and an unknown option is dropped.
Column conformColumn(const Column& cells, const Column& fitted);

/// "a, b, c and 4 more".
std::string formatTruncatedList(std::vector<std::string> names);

}  // namespace formicarium
