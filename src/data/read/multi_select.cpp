#include "data/read/multi_select.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "data/cells.hpp"
#include "data/column_conversion.hpp"
#include "data/dictionary.hpp"

namespace formicarium {
namespace {

/// With more distinct items, the rarest are pooled as `otherOption`.
constexpr int maxOptionCount = 60;

struct Item {
  std::string text;
  int rowCount = 0;
  bool occursFirst = false;
  bool occursLater = false;
};

struct ItemStatistics {
  std::vector<Item> items;
  int listCount = 0;        ///< Categories with several items.
  int repetitionCount = 0;  ///< Items that occur twice in one category.
  std::set<std::size_t> lengths;
};

/// The first of semicolon, bar and comma that occurs in at least a tenth as many categories as the commonest.
/// Options can contain commas if something else separates them.
std::optional<char> findDelimiter(const Column& column) {
  const auto sample = std::span(column.categories).first(std::min(getSize(column.categories), 500));
  const auto countCategories = [&](char delimiter) {
    return std::ranges::count_if(
        sample, [&](const std::string& text) { return text.find(delimiter) != std::string::npos; });
  };
  for (const char delimiter : {';', '|', ','}) {
    if (countCategories(delimiter) * 10 > countCategories(',')) return delimiter;
  }
  return std::nullopt;
}

/// Stops early once there are more than `itemLimit` distinct items.
ItemStatistics collectItems(const Column& column, char delimiter, int itemLimit) {
  std::vector<int> rowCounts(column.categories.size());
  for (const int code : column.codes) {
    if (code != Column::missingCode) ++rowCounts[code];
  }
  ItemStatistics statistics;
  Dictionary indices;
  std::vector<int> lastCodes;
  for (int code = 0; code < getSize(rowCounts) && indices.size() <= itemLimit; ++code) {
    const std::vector<std::string_view> texts = splitOptions(column.categories[code], delimiter);
    statistics.listCount += texts.size() > 1 ? 1 : 0;
    statistics.lengths.insert(texts.size());
    for (std::size_t position = 0; position < texts.size(); ++position) {
      const int index = indices.add(toLowerCase(texts[position]));
      if (index == getSize(statistics.items)) statistics.items.push_back({std::string(texts[position])});
      lastCodes.resize(statistics.items.size(), -1);
      statistics.repetitionCount += std::exchange(lastCodes[index], code) == code ? 1 : 0;
      Item& item = statistics.items[index];
      item.rowCount += rowCounts[code];
      (position == 0 ? item.occursFirst : item.occursLater) = true;
    }
  }
  return statistics;
}

/// In order of first occurrence, or ascending if all are numbers.
std::vector<std::string> listOptions(std::vector<Item> items) {
  const bool isPooled = getSize(items) > maxOptionCount;
  if (isPooled) {
    std::ranges::stable_sort(items, std::greater(), &Item::rowCount);
    items.resize(maxOptionCount - 1);
    std::erase_if(items, [](const Item& item) { return item.rowCount < 2; });
  }
  const auto getNumber = [](const Item& item) { return parsePlainNumber(item.text); };
  if (std::ranges::all_of(items, [&](const Item& item) { return getNumber(item).has_value(); }))
    std::ranges::stable_sort(items, {}, [&](const Item& item) { return *getNumber(item); });
  std::vector<std::string> options;
  for (Item& item : items) options.push_back(std::move(item.text));
  if (isPooled) options.emplace_back(otherOption);
  return options;
}

bool isSmallCode(std::string_view text) {
  return !text.empty() && text.size() <= 2 && text[0] != '0' && std::ranges::all_of(text, isDigit);
}

bool suggestsMultiSelect(std::string_view name) {
  const std::string text = toLowerCase(name);
  return std::ranges::any_of(std::array{"select", "tick", "check", "multi", "all that", "choose"},
                             [&](const char* word) { return text.find(word) != std::string::npos; });
}

}  // namespace

bool inferMultiSelect(Column& column) {
  constexpr int itemLimit = 2000;
  const std::optional<char> delimiter = findDelimiter(column);
  if (!delimiter) return false;
  const ItemStatistics statistics = collectItems(column, *delimiter, itemLimit);
  const std::vector<Item>& items = statistics.items;
  // A ranking or a pair of fields has lists of one length.
  const bool isFixedLength = statistics.lengths.size() == 1 && !suggestsMultiSelect(column.name);
  if (getSize(items) > itemLimit || isFixedLength || statistics.repetitionCount * 10 > statistics.listCount)
    return false;
  int mentionCount = 0;
  int recurringMentionCount = 0;
  int recurringCount = 0;
  int movableCount = 0;
  bool isNumeric = false;
  for (const Item& item : items) {
    mentionCount += item.rowCount;
    if (item.rowCount < 2) continue;
    recurringMentionCount += item.rowCount;
    ++recurringCount;
    movableCount += item.occursFirst && item.occursLater ? 1 : 0;
    isNumeric |= parsePlainNumber(item.text).has_value();
  }
  // Two numbers around a comma can be a decimal, which `containsCodeLists` decides.
  if (isNumeric && *delimiter == ',' && *statistics.lengths.rbegin() < 3) return false;
  // The fields of "Paris, France" or "Yes, often" keep their positions, and options do not.
  if (movableCount * 3 < recurringCount || movableCount < (recurringCount <= 3 ? 1 : 2)) return false;
  if (recurringCount > 2 * maxOptionCount || recurringMentionCount * 5 < mentionCount * 4) return false;
  makeMultiSelect(column, *delimiter, listOptions(items));
  return true;
}

void convertToMultiSelect(Column& column, std::span<const std::string> options) {
  const char delimiter = findDelimiter(column).value_or(',');
  makeMultiSelect(column, delimiter,
                  options.empty() ? listOptions(collectItems(column, delimiter, 1'000'000).items)
                                  : std::vector<std::string>(options.begin(), options.end()));
}

bool containsCodeLists(const FilePreview& preview, int index, std::string_view name) {
  std::set<double> singleCodes;
  std::set<double> laterCodes;
  std::set<std::string_view> lists;
  std::set<std::string_view> firstCodes;
  std::size_t maxLength = 0;
  for (const PreviewRow& row : preview.rows) {
    if (isMissingWord(row[index])) continue;
    const std::vector<std::string_view> items = splitOptions(row[index], ',');
    double previous = 0;
    for (const std::string_view item : items) {
      if (!isSmallCode(item)) return false;
      const double code = *parsePlainNumber(item);
      // Survey tools list codes in ascending order. The digits of a decimal have no such order.
      if (code <= previous) return false;
      if (previous > 0) laterCodes.insert(code);
      previous = code;
    }
    if (items.size() == 1) singleCodes.insert(previous);
    if (items.size() > 1) {
      lists.insert(row[index]);
      firstCodes.insert(items[0]);
    }
    maxLength = std::max(maxLength, items.size());
  }
  if (maxLength != 2) return maxLength > 2;
  if (suggestsMultiSelect(name)) return true;
  const bool hasManyPairs = lists.size() >= 8 && firstCodes.size() >= 3 && *laterCodes.rbegin() <= 20;
  return laterCodes.size() >= 3 && (hasManyPairs || std::ranges::includes(singleCodes, laterCodes));
}

}  // namespace formicarium
