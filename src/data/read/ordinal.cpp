#include "data/read/ordinal.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <set>

#include "data/cells.hpp"
#include "data/column_conversion.hpp"
#include "data/column_match.hpp"
#include "data/read/names.hpp"
#include "data/read/rating_scales.hpp"

namespace formicarium {
namespace {

using SortKeys = std::optional<std::vector<double>>;

constexpr int maxScaleValue = 10;

void sortLevels(Column& column, const std::vector<double>& keys) {
  std::multimap<double, std::string> sorted;
  for (int code = 0; code < getSize(keys); ++code) sorted.emplace(keys[code], column.categories[code]);
  std::vector<std::string> levels;
  for (auto& [key, level] : sorted) levels.push_back(std::move(level));
  makeOrdinal(column, levels);
}

/// Keys for labels such as "Agree" or "4 - Agree", and for numbers with labelled ends, such as "1 (low)",
/// "2".
SortKeys findScaleKeys(std::span<const std::string> categories) {
  if (getSize(categories) > maxScaleValue + 1) return std::nullopt;
  std::vector<std::string> labels;
  std::vector<double> numbers;
  for (const std::string& category : categories) {
    const std::size_t digitCount = std::min(category.find_first_not_of("0123456789"), category.size());
    const std::size_t start = std::min(category.find_first_not_of(" -=.:()", digitCount), category.size());
    std::string label = category.substr(start, category.find_last_not_of(')') + 1 - start);
    const bool isSeparated =
        category.find_first_of("-=.:(", digitCount) < start && !isDigit(label.c_str()[0]);
    if (digitCount >= 1 && digitCount <= 2 && (label.empty() || isSeparated))
      numbers.push_back(*parsePlainNumber(category.substr(0, digitCount)));
    labels.push_back(std::move(label));
  }
  if (const auto positions = findScalePositions(labels)) {
    if (std::ranges::count(labels, "") == 0) return std::vector<double>(positions->begin(), positions->end());
  }
  const bool areNumbered = std::set(numbers.begin(), numbers.end()).size() == categories.size();
  const auto bareCount = std::ranges::count(labels, "");
  if (!areNumbered || bareCount == 0 || bareCount == getSize(labels)) return std::nullopt;
  return std::ranges::max(numbers) <= maxScaleValue ? SortKeys(numbers) : std::nullopt;
}

/// Keys for numbers and ranges, such as "under 18", "18-29" and "30+".
SortKeys findNumberKeys(std::span<const std::string> categories) {
  std::vector<double> keys;
  for (const std::string& category : categories) {
    const std::string text = toLowerCase(category);
    const std::size_t start = std::min(text.find_first_of("0123456789"), text.size());
    const std::size_t end = text.find_first_not_of("0123456789.,", start);
    auto number = parseNumber(text, DecimalMark::point);
    if (!number) number = parseNumber(text.substr(start, end - start), DecimalMark::point);
    if (!number) return std::nullopt;
    const auto hasPrefix = [&](const char* prefix) { return text.starts_with(prefix); };
    if (std::ranges::any_of(std::array{"<", "under", "less", "below", "up to"}, hasPrefix))
      number = std::nextafter(*number, -HUGE_VAL);
    if (std::ranges::any_of(std::array{">", "over", "more", "above"}, hasPrefix))
      number = std::nextafter(*number, HUGE_VAL);
    keys.push_back(*number);
  }
  return keys;
}

/// The numbers in a label such as "18-24 years", and its words other than those that mark a bound.
struct Band {
  std::vector<double> bounds;
  std::set<std::string> units;
};

Band parseBand(const std::string& label) {
  constexpr std::string_view boundWords =
      " to and or under over less more than below above up older younger plus ";
  const std::string text = toLowerCase(label);
  Band band;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t numberEnd =
        isDigit(text[start]) ? text.find_first_not_of("0123456789.,", start) : start;
    const std::size_t end = std::min(
        text.size(), std::max(numberEnd, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", start)));
    std::string token = text.substr(start, end - start);
    start = std::max(end, start + 1);
    if (token.empty() || isInWordList(token, boundWords)) continue;
    if (isDigit(token[0])) {
      band.bounds.push_back(parseNumber(token, DecimalMark::point).value_or(NAN));
    } else {
      band.units.insert(token.ends_with('s') ? token.substr(0, token.size() - 1) : token);
    }
  }
  return band;
}

/// Whether `categories` are disjoint intervals in one unit, of which at least two have both bounds.
bool areBands(std::span<const std::string> categories) {
  constexpr int maxBandCount = 20;
  if (getSize(categories) > maxBandCount) return false;
  std::vector<std::pair<double, double>> intervals;
  std::set<std::set<std::string>> rangeUnits;
  std::set<std::set<std::string>> otherUnits;
  int rangeCount = 0;
  for (const std::string& category : categories) {
    const auto [bounds, bandUnits] = parseBand(category);
    if (bounds.empty() || bounds.size() > 2 || !(bounds.front() <= bounds.back())) return false;
    if (bounds.size() == 2) {
      ++rangeCount;
      const auto hasMark = [&](const char* mark) { return category.find(mark) != std::string::npos; };
      if (std::ranges::none_of(std::array{"-", "–", " to "}, hasMark)) return false;
    }
    (bounds.size() == 2 ? rangeUnits : otherUnits).insert(bandUnits);
    intervals.emplace_back(bounds.front(), bounds.back());
  }
  // A single number may omit the unit of the ranges.
  otherUnits.erase(std::set<std::string>());
  if (rangeUnits.size() != 1 || !std::ranges::includes(rangeUnits, otherUnits)) return false;
  std::ranges::sort(intervals);
  const auto overlap = [](const auto& lower, const auto& upper) { return lower.second > upper.first; };
  return rangeCount >= 2 && std::ranges::adjacent_find(intervals, overlap) == intervals.end();
}

/// The set of a column's values as a bit mask, or 0 unless all are integers from 0 to `maxScaleValue`.
unsigned getScaleMask(const Column& column) {
  unsigned mask = 0;
  for (const double value : column.numbers) {
    if (std::isnan(value)) continue;
    if (value < 0 || value > maxScaleValue || value != std::floor(value)) return 0;
    mask |= 1U << static_cast<int>(value);
  }
  return mask;
}

constexpr unsigned makeRangeMask(int low, int high) { return (2U << high) - (1U << low); }

bool isFullScale(unsigned mask) {
  return std::ranges::count(std::array{makeRangeMask(1, 4), makeRangeMask(0, 4), makeRangeMask(1, 5),
                                       makeRangeMask(0, 5), makeRangeMask(1, 6), makeRangeMask(0, 6),
                                       makeRangeMask(1, 7), makeRangeMask(1, 10), makeRangeMask(0, 10)},
                            mask) > 0;
}

bool isQuestion(std::string_view name) {
  return name.find('?') != std::string_view::npos || std::ranges::count(name, ' ') >= 3;
}

/// Faster than `makeCategorical` and `makeOrdinal`, which hash every cell.
void convertScale(Column& column, unsigned mask) {
  std::array<int, maxScaleValue + 1> codeOfValue{};
  for (int value = 0; value <= maxScaleValue; ++value) {
    codeOfValue[value] = getSize(column.categories);
    if ((mask >> value & 1) != 0) column.categories.push_back(std::to_string(value));
  }
  column.codes.resize(column.numbers.size());
  std::ranges::transform(column.numbers, column.codes.begin(), [&](double value) {
    return std::isnan(value) ? Column::missingCode : codeOfValue[static_cast<int>(value)];
  });
  column.type = ColumnType::ordinal;
}

}  // namespace

bool inferOrdinal(Column& column) {
  if (column.categories.size() < 3) return false;
  const SortKeys keys = (areBands(column.categories) ? findNumberKeys : findScaleKeys)(column.categories);
  if (keys) sortLevels(column, *keys);
  return keys.has_value();
}

void inferNumericScales(Table& table, ReadDiagnostics& notes) {
  // A table with more columns, or fewer rows, is no questionnaire.
  constexpr int maxItemCount = 200;
  constexpr int minRowCount = 12;
  constexpr int minBatterySize = 3;
  if (getSize(table.columns) > maxItemCount || table.rows < minRowCount) return;
  // A battery is the items whose names share a stem, as in q1 and q2, or else all other candidates.
  struct Battery {
    std::vector<std::pair<int, unsigned>> items;
    unsigned mask = 0;
  };
  std::map<std::string, Battery> batteries;
  for (int c = 0; c < getSize(table.columns); ++c) {
    const Column& column = table.columns[c];
    if (column.type != ColumnType::numeric || notes.columns[c].declared || notes.columns[c].declaredRole)
      continue;
    const unsigned mask = getScaleMask(column);
    if (std::popcount(mask) < 3) continue;
    const std::size_t digit = column.name.find_first_of("0123456789");
    const bool isNumbered = digit != std::string::npos;
    Battery& battery = batteries[isQuestion(column.name) ? "?"
                                 : isNumbered ? column.name.substr(0, digit + 1).replace(digit, 1, "#")
                                              : ""];
    battery.items.emplace_back(c, mask);
    battery.mask |= mask;
  }
  for (const auto& [stem, battery] : batteries) {
    // Without a name that suggests an item, only the two usual Likert scales count.
    const bool isLikert = battery.mask == makeRangeMask(1, 5) || battery.mask == makeRangeMask(1, 7);
    const bool isScale =
        getSize(battery.items) >= minBatterySize && (stem.empty() ? isLikert : isFullScale(battery.mask));
    for (const auto& [c, mask] : battery.items) {
      if (!isScale && !(stem == "?" && isFullScale(mask))) continue;
      convertScale(table.columns[c], mask);
      notes.columns[c].type = ColumnType::ordinal;
      notes.columns[c].typeReason = "Its values are the steps of a rating scale.";
    }
  }
}

bool convertToOrdinal(Column& column, std::span<const std::string> levels,
                      std::span<const std::string> declaredLevels) {
  makeCategorical(column);
  SortKeys keys;
  if (levels.empty()) keys = findScaleKeys(column.categories);
  if (levels.empty() && !keys) keys = findNumberKeys(column.categories);
  if (keys) {
    sortLevels(column, *keys);
    return true;
  }
  Column distinct{.type = ColumnType::categorical, .categories = column.categories};
  for (int code = 0; code < getSize(column.categories); ++code) distinct.codes.push_back(code);
  const std::vector<int> ranks = convertToCodes(distinct, levels.empty() ? declaredLevels : levels);
  if (const auto unlisted = std::ranges::find(ranks, unmatchedCode);
      unlisted != ranks.end() && !levels.empty()) {
    throwInputError(
        "unlistedLevel",
        "Column {} has the value {}, which is not among its levels. Add it to them, or treat it as missing.",
        quoteText(column.name), quoteText(column.categories[unlisted - ranks.begin()]));
  }
  sortLevels(column, {ranks.begin(), ranks.end()});
  return !levels.empty() || !declaredLevels.empty() || ranks.size() <= 2;
}

}  // namespace formicarium
