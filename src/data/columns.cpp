#include "data/columns.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text_format.hpp"
#include "data/cells.hpp"
#include "data/dictionary.hpp"

namespace formicarium {
namespace {

/// The index that a column number stands for, or -1.
int parseColumnNumber(std::string_view text, int columns) {
  if (text.empty() || !std::ranges::all_of(text, isDigit)) return -1;
  const double number = parsePlainNumber(text).value_or(0);
  return number <= columns ? static_cast<int>(number) - 1 : -1;
}

class ColumnFinder {
 public:
  explicit ColumnFinder(std::span<const std::string> names) : names_(names) {
    for (const std::string& name : names) known_.add(name);
  }

  void resolveReference(std::string_view reference, std::vector<int>& found) const {
    if (findOne(reference, found)) return;
    for (std::size_t at = 0; at <= reference.size();) {
      const std::size_t end = std::min(reference.find(',', at), reference.size());
      const std::string_view part = trimWhitespace(reference.substr(at, end - at));
      if (!findOne(part, found)) throwUnknownColumn(part);
      at = end + 1;
    }
  }

 private:
  bool findOne(std::string_view reference, std::vector<int>& found) const {
    int first = known_.find(reference);
    int last = first;
    if (first < 0) {
      const std::size_t dash = reference.find('-');
      first = parseColumnNumber(reference.substr(0, dash), getSize(names_));
      last = dash == std::string_view::npos ? first
                                            : parseColumnNumber(reference.substr(dash + 1), getSize(names_));
    }
    if (first < 0 || last < first) first = last = findIgnoringCase(reference);
    if (first < 0) return false;
    for (int column = first; column <= last; ++column) found.push_back(column);
    return true;
  }

  /// The only column with this name in any letter case, or with a joined name such as "Q1: Age" that starts
  /// with it; or -1.
  int findIgnoringCase(std::string_view reference) const {
    const std::string requested = toLowerCase(reference);
    int match = -1;
    for (int column = 0; column < getSize(names_); ++column) {
      const std::string name = toLowerCase(names_[column]);
      if (name != requested && !name.starts_with(requested + ": ")) continue;
      if (match >= 0) return -1;
      match = column;
    }
    return match;
  }

  [[noreturn]] void throwUnknownColumn(std::string_view reference) const {
    constexpr int maxShown = 12;
    std::vector<std::string> shown;
    for (int i = 0; i < std::min(getSize(names_), maxShown); ++i) shown.push_back(quoteText(names_[i]));
    if (getSize(names_) > maxShown) shown.push_back(formatCount(getSize(names_) - maxShown, "other"));
    throwInputError("unknownColumn", "There is no column {}. Give a number from 1 to {}, or a name: {}.",
                    quoteText(reference), names_.size(), formatList(shown, "or"));
  }

  std::span<const std::string> names_;
  Dictionary known_;
};

}  // namespace

std::vector<double> getIndicators(const Column& column, int level) {
  std::vector<double> values(column.codes.size());
  for (int row = 0; row < getSize(values); ++row) values[row] = getIndicator(column, row, level);
  return values;
}

Column copyWithoutCells(const Column& column) {
  return {.name = column.name,
          .type = column.type,
          .role = column.role,
          .categories = column.categories,
          .options = column.options,
          .optionFlags = column.optionFlags,
          .optionDelimiter = column.optionDelimiter,
          .checkedText = column.checkedText};
}

int missingCount(const Column& column) {
  return static_cast<int>(column.type == ColumnType::numeric
                              ? std::ranges::count_if(column.numbers, [](double x) { return std::isnan(x); })
                              : std::ranges::count(column.codes, Column::missingCode));
}

int distinctCount(const Column& column, int limit) {
  if (column.type != ColumnType::numeric) return std::min(getSize(column.categories), limit);
  Dictionary seen;
  for (const double number : column.numbers) {
    if (seen.size() >= limit) break;
    if (!std::isnan(number)) seen.addNumber(number);
  }
  return seen.size();
}

std::string formatCell(const Column& column, int row) {
  if (isMissing(column, row)) return "";
  return column.type == ColumnType::numeric ? formatShortest(column.numbers[row])
                                            : column.categories[column.codes[row]];
}

void makeNamesUnique(std::vector<std::string>& names) {
  // A name that the file gave is never taken from its first owner by one that we make up.
  Dictionary taken;
  std::vector<int> toName;
  for (int i = 0; i < getSize(names); ++i) {
    if (names[i].empty() || taken.find(names[i]) != Dictionary::absent) toName.push_back(i);
    taken.add(names[i]);
  }
  std::vector<int> copies;
  for (const int i : toName) {
    const std::string stem = names[i].empty() ? "column_" + std::to_string(i + 1) : names[i];
    names[i] = stem;
    while (taken.find(names[i]) != Dictionary::absent) {
      copies.resize(taken.size(), 1);
      names[i] = stem + "_" + std::to_string(++copies[taken.find(stem)]);
    }
    taken.add(names[i]);
  }
}

std::vector<std::string> getColumnNames(const Table& table) {
  std::vector<std::string> names;
  for (const Column& column : table.columns) names.push_back(column.name);
  return names;
}

std::vector<int> findColumns(std::span<const std::string> names, std::span<const std::string> references) {
  std::vector<int> found;
  if (references.empty()) return found;
  // Avoids indexing every name for each of many single references.
  if (const auto name = std::ranges::find(names, references[0]);
      references.size() == 1 && name != names.end())
    return {static_cast<int>(name - names.begin())};
  const ColumnFinder finder(names);
  for (const std::string& reference : references) finder.resolveReference(reference, found);
  return found;
}

}  // namespace formicarium
