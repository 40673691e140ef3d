#pragma once

#include <span>
#include <string>

#include "data/read_diagnostics.hpp"

// Recognises rating scales, and orders the levels of ordinal columns.

namespace formicarium {

/// Converts a categorical column if its categories are three or more levels of one English rating scale,
/// or numeric bands such as "18-24".
bool inferOrdinal(Column& column);

/// Converts the numeric columns that are questionnaire items on a small integer scale.
void inferNumericScales(Table& table, ReadDiagnostics& notes);

/// Converts a numeric or categorical column. The order is that of `levels`; if that is empty, of a known
/// scale, of the numbers in the categories, or of `declaredLevels`. Returns false if none of these gives an
/// order. Throws InputError if `levels` lacks a value.
bool convertToOrdinal(Column& column, std::span<const std::string> levels,
                      std::span<const std::string> declaredLevels);

}  // namespace formicarium
