#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/table.hpp"

// Conversions between column types.

namespace formicarium {

/// The option that stands for every unlisted one, if a multi-select column has it.
inline constexpr std::string_view otherOption = "(other)";

/// Converts a column of any type. Each distinct value becomes a category, in order of first occurrence.
void makeCategorical(Column& column);

/// Converts a column whose categories are all plain numbers.
void makeNumeric(Column& column);

/// Converts a categorical column. `levels` is in ascending order, and must include every category; levels
/// that no row has are dropped.
void makeOrdinal(Column& column, std::span<const std::string> levels);

/// Converts a categorical column whose categories are lists separated by `delimiter`. Items match `options`
/// in any letter case.
void makeMultiSelect(Column& column, char delimiter, std::vector<std::string> options);

/// The trimmed, non-empty items of `text`. A delimiter inside brackets does not separate.
std::vector<std::string_view> splitOptions(std::string_view text, char delimiter);

/// Whether `column` is ordinal and its levels are ascending numbers.
bool hasNumericLevels(const Column& column);

/// The `numbers` that belong to the `codes` of an ordinal column.
std::vector<double> computeOrdinalScores(const Column& column);

}  // namespace formicarium
