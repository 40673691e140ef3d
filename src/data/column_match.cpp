#include "data/column_match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.hpp"
#include "base/text_format.hpp"
#include "data/cells.hpp"
#include "data/column_conversion.hpp"
#include "data/columns.hpp"

namespace formicarium {
namespace {

/// One spelling for all that stand for the same category.
std::string normaliseSpelling(std::string_view text) {
  if (const auto number = parsePlainNumber(text)) return formatShortest(*number + 0.0);
  return text.size() < 2 ? std::string(text) : toLowerCase(text);
}

/// A checkbox column as it was typed. A few new rows of any column can look like one.
Column restoreBlanks(const Column& checkbox) {
  Column column{.name = checkbox.name, .type = ColumnType::categorical, .categories = {checkbox.checkedText}};
  for (const int code : checkbox.codes) column.codes.push_back(code == 1 ? 0 : Column::missingCode);
  return column;
}

}  // namespace

const Column& findMatchingColumn(const Table& rows, std::string_view name) {
  const auto found = std::ranges::find(rows.columns, name, &Column::name);
  if (found == rows.columns.end()) {
    throwInputError("missingColumn",
                    "The new rows have no column \"{}\". Give them every feature of the clustered table.",
                    name);
  }
  return *found;
}

std::vector<double> convertToNumbers(const Column& column) {
  if (column.type == ColumnType::numeric) return column.numbers;
  if (!column.checkedText.empty()) return convertToNumbers(restoreBlanks(column));
  std::vector<double> numbers;
  for (const int code : column.codes) {
    const auto number = code == Column::missingCode ? NAN : parsePlainNumber(column.categories[code]);
    if (!number) {
      throwInputError(
          "nonNumericNewCell",
          "Column \"{}\" holds numbers, but new row {} has \"{}\". Give a number, or leave it missing.",
          column.name, numbers.size() + 1, column.categories[code]);
    }
    numbers.push_back(*number);
  }
  return numbers;
}

std::vector<int> convertToCodes(const Column& column, std::span<const std::string> categories) {
  if (!column.checkedText.empty()) return convertToCodes(restoreBlanks(column), categories);
  std::map<std::string, int> exact;
  std::map<std::string, int> loose;
  for (int code = 0; code < getSize(categories); ++code) {
    exact.emplace(categories[code], code);
    loose.emplace(normaliseSpelling(categories[code]), code);
  }
  const auto match = [&](const std::string& text) {
    if (const auto found = exact.find(text); found != exact.end()) return found->second;
    const auto found = loose.find(normaliseSpelling(text));
    return found == loose.end() ? unmatchedCode : found->second;
  };
  std::vector<int> codes;
  if (column.type == ColumnType::numeric) {
    for (const double number : column.numbers) {
      codes.push_back(std::isnan(number) ? Column::missingCode : match(formatShortest(number)));
    }
    return codes;
  }
  std::vector<int> matches;
  for (const std::string& category : column.categories) matches.push_back(match(category));
  for (const int code : column.codes) codes.push_back(code < 0 ? code : matches[code]);
  return codes;
}

Column conformColumn(const Column& cells, const Column& fitted) {
  Column column = copyWithoutCells(fitted);
  if (fitted.type == ColumnType::numeric) {
    column.numbers = convertToNumbers(cells);
  } else if (fitted.type == ColumnType::multi_select) {
    column = cells.checkedText.empty() ? cells : restoreBlanks(cells);
    makeCategorical(column);
    makeMultiSelect(column, fitted.optionDelimiter, fitted.options);
  } else if (!fitted.checkedText.empty()) {
    column.codes = convertToCodes(cells, std::vector<std::string>{"no", "yes", fitted.checkedText});
    for (int& code : column.codes) code = code == Column::missingCode ? 0 : std::min(code, 1);
    column.checkedText.clear();
  } else {
    column.codes = convertToCodes(cells, fitted.categories);
  }
  if (fitted.type == ColumnType::ordinal) {
    // A number between or beyond the fitted levels keeps its value.
    column.numbers = hasNumericLevels(fitted) ? convertToNumbers(cells) : computeOrdinalScores(column);
  }
  return column;
}

std::string formatTruncatedList(std::vector<std::string> names) {
  constexpr int shown = 3;
  for (std::string& name : names) name = fmt::format("\"{}\"", name);
  if (const int rest = getSize(names) - shown; rest > 1) {
    names.resize(shown);
    names.push_back(formatInteger(rest) + " more");
  }
  return formatList(names);
}

}  // namespace formicarium
