#include "data/column_conversion.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "data/cells.hpp"
#include "data/columns.hpp"
#include "data/dictionary.hpp"

namespace formicarium {
namespace {

/// Puts the categories in `order`, which is a permutation of their codes.
void reorderCategories(Column& column, std::span<const int> order) {
  std::vector<std::string> categories;
  std::vector<int> newCodes(column.categories.size());
  for (const int code : order) {
    newCodes[code] = getSize(categories);
    categories.push_back(std::move(column.categories[code]));
  }
  column.categories = std::move(categories);
  for (std::int32_t& code : column.codes) {
    if (code != Column::missingCode) code = newCodes[code];
  }
}

}  // namespace

void makeCategorical(Column& column) {
  if (column.type == ColumnType::numeric) {
    Dictionary seen;
    column.codes.reserve(column.numbers.size());
    for (const double number : column.numbers) {
      const int code = std::isnan(number) ? Column::missingCode : seen.addNumber(number);
      if (code == getSize(column.categories)) column.categories.push_back(formatShortest(number));
      column.codes.push_back(code);
    }
  } else if (column.type == ColumnType::ordinal) {
    std::vector<int> order;
    std::vector<bool> isSeen(column.categories.size());
    for (const int code : column.codes) {
      if (code == Column::missingCode || isSeen[code]) continue;
      isSeen[code] = true;
      order.push_back(code);
    }
    reorderCategories(column, order);
  }
  column.type = ColumnType::categorical;
  column.numbers = std::vector<double>();
  column.options.clear();
  column.optionFlags.clear();
}

void makeNumeric(Column& column) {
  std::vector<double> values;
  for (const std::string& text : std::exchange(column.categories, {}))
    values.push_back(*parsePlainNumber(text));
  column.numbers.clear();
  for (const int code : std::exchange(column.codes, {})) {
    column.numbers.push_back(code == Column::missingCode ? NAN : values[code]);
  }
  column.type = ColumnType::numeric;
}

void makeOrdinal(Column& column, std::span<const std::string> levels) {
  Dictionary codes;
  for (const std::string& category : column.categories) codes.add(category);
  std::vector<int> order;
  for (const std::string& level : levels) {
    if (const int code = codes.find(level); code != Dictionary::absent) order.push_back(code);
  }
  reorderCategories(column, order);
  column.type = ColumnType::ordinal;
  column.numbers = computeOrdinalScores(column);
}

void makeMultiSelect(Column& column, char delimiter, std::vector<std::string> options) {
  Dictionary indices;
  for (std::string& option : options) {
    if (indices.add(toLowerCase(option)) == getSize(column.options))
      column.options.push_back(std::move(option));
  }
  const std::size_t optionCount = column.options.size();
  column.optionFlags.assign(column.categories.size() * optionCount, 0);
  for (std::size_t code = 0; code < column.categories.size(); ++code) {
    for (const std::string_view item : splitOptions(column.categories[code], delimiter)) {
      int option = indices.find(toLowerCase(item));
      if (option == Dictionary::absent) option = indices.find(otherOption);
      if (option != Dictionary::absent) column.optionFlags[code * optionCount + option] = 1;
    }
  }
  column.type = ColumnType::multi_select;
  column.optionDelimiter = delimiter;
}

std::vector<std::string_view> splitOptions(std::string_view text, char delimiter) {
  std::vector<std::string_view> items;
  std::size_t start = 0;
  for (std::size_t index = 0; index <= text.size(); ++index) {
    if (index < text.size() && text[index] != delimiter) {
      if (text[index] != '(' && text[index] != '[') continue;
      const std::size_t next = text.find_first_of("()[]", index + 1);
      if (next != std::string_view::npos && (text[next] == ')' || text[next] == ']')) index = next;
      continue;
    }
    const std::string_view item = trimWhitespace(text.substr(start, index - start));
    if (!item.empty()) items.push_back(item);
    start = index + 1;
  }
  return items;
}

bool hasNumericLevels(const Column& column) {
  double previous = -INFINITY;
  return column.type == ColumnType::ordinal && std::ranges::all_of(column.categories, [&](const auto& level) {
           const double value = parsePlainNumber(level).value_or(NAN);
           return value > std::exchange(previous, value);
         });
}

std::vector<double> computeOrdinalScores(const Column& column) {
  const bool isNumeric = hasNumericLevels(column);
  std::vector<double> levelScores;
  for (const std::string& level : column.categories)
    levelScores.push_back(isNumeric ? *parsePlainNumber(level) : getSize(levelScores) + 1);
  std::vector<double> scores;
  scores.reserve(column.codes.size());
  for (const int code : column.codes) scores.push_back(code < 0 ? NAN : levelScores[code]);
  return scores;
}

}  // namespace formicarium
