#include <algorithm>
#include <cmath>

#include "data/cells.hpp"
#include "data/columns.hpp"
#include "data/read/names.hpp"
#include "data/read/role_inference.hpp"

namespace formicarium {
namespace {

/// With fewer rows, values that all differ are not evidence of ids.
constexpr int sufficientRowCount = 12;

/// Whether every value that is there passes `test`.
bool doAllNumbersSatisfy(const Column& column, bool (*test)(double)) {
  return std::ranges::all_of(column.numbers, [&](double x) { return std::isnan(x) || test(x); });
}

bool isCount(double x) { return x >= 0 && x == std::floor(x); }

/// As in 20240131.
bool isPackedDate(double x) {
  if (!isCount(x) || x < 1900'01'01 || x > 2099'12'31) return false;
  const int month = static_cast<int>(x) / 100 % 100;
  const int day = static_cast<int>(x) % 100;
  return month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

/// A spreadsheet counts days from 1900. These are from 1954 to 2064.
bool isDayNumber(double x) { return x >= 20'000 && x <= 60'000; }

/// Long whole numbers that are not rounded, as amounts would be.
bool isSerial(const Column& column) {
  if (!doAllNumbersSatisfy(column, [](double x) { return isCount(x) && x >= 1000; })) return false;
  const auto count = [&](bool (*test)(double)) { return std::ranges::count_if(column.numbers, test); };
  return count([](double x) { return x >= 100'000; }) * 2 > std::ssize(column.numbers) &&
         count([](double x) { return std::fmod(x, 10) == 0; }) * 2 < std::ssize(column.numbers);
}

/// Whether the values are 0, 1, 2... or 1, 2, 3..., in any order.
bool isRowNumbering(const Column& column) {
  const auto [low, high] = std::ranges::minmax(column.numbers);
  return low <= 1 && high - low + 1 == getSize(column.numbers) &&
         distinctCount(column) == getSize(column.numbers);
}

class IdFinder {
 public:
  IdFinder(const Table& table, const ReadDiagnostics& notes) : table_(table), notes_(notes) {}

  std::optional<UnusableColumn> classifyColumn(int c) const {
    const Column& column = table_.columns[c];
    const int present = table_.rows - missingCount(column);
    if (present == 0) return UnusableColumn{"It has no values."};
    if (column.type == ColumnType::ordinal || column.type == ColumnType::multi_select) return std::nullopt;
    const bool isTransposedHeader = c == 0 && notes_.options.transpose == true;
    if (isTransposedHeader && getSize(column.categories) == table_.rows)
      return UnusableColumn{"It names the rows."};
    if (notes_.isSurveyExport && isWriteIn(column, present))
      return UnusableColumn{"It holds free text, which few rows share."};
    const Hint hint = notes_.named ? getIdHint(column.name) : Hint::none;
    if (notes_.columns[c].nonNumeric && hint != Hint::strong) return std::nullopt;
    if (notes_.columns[c].date || containsDates(column)) return UnusableColumn{"Its values are dates."};
    if (!notes_.columns[c].declared && containsFreeText(column, present))
      return UnusableColumn{"It holds free text, which few rows share."};
    const bool numeric = column.type == ColumnType::numeric;
    const char* reason = numeric ? getNumericIdReason(c, hint, present) : getTextIdReason(c, hint, present);
    if (!reason) return std::nullopt;
    return UnusableColumn{reason, distinctCount(column) < present};
  }

 private:
  static bool containsDates(const Column& column) {
    if (column.type == ColumnType::numeric) {
      return doAllNumbersSatisfy(column, isPackedDate) ||
             (isDateName(column.name) && doAllNumbersSatisfy(column, isDayNumber));
    }
    // A few other values, such as "unknown", do not make the dates categories.
    const auto sample = std::span(column.categories).first(std::min(getSize(column.categories), 200));
    return std::ranges::count_if(sample, isCalendarDate) * 10 >= std::ssize(sample) * 9;
  }

  /// Comments, where some rows say only "none" or "no". Several ticked answers are joined by semicolons.
  static bool containsFreeText(const Column& column, int present) {
    const auto isSentence = [](const std::string& text) {
      return std::ranges::count(text, ' ') >= 3 && text.find(';') == std::string::npos;
    };
    const auto sentences = std::ranges::count_if(column.categories, isSentence);
    return sentences >= sufficientRowCount && sentences * 2 >= present;
  }

  /// A survey's open question, or the text box beside its "Other" option.
  static bool isWriteIn(const Column& column, int present) {
    const bool isNamedSo =
        column.name.find("_TEXT") != std::string::npos || column.name.ends_with("(please specify)");
    const int distinct = getSize(column.categories);
    return (isNamedSo && distinct * 2 > present) || (present >= 8 && distinct == present);
  }

  /// What ids have in common whatever their type, when the name says that they are ids.
  static const char* getNamedIdReason(const Column& column, Hint hint, int present) {
    if (hint == Hint::none) return nullptr;
    const int distinct = distinctCount(column);
    if (distinct >= 2 && distinct * 10 >= present * 9)
      return "Its values name the rows, as its own name suggests.";
    if (hint == Hint::strong && (distinct >= 10 || (distinct >= 3 && distinct * 3 >= present))) {
      return "Its values are ids, and some rows share one.";
    }
    return nullptr;
  }

  const char* getTextIdReason(int c, Hint hint, int present) const {
    const Column& column = table_.columns[c];
    if (const char* reason = getNamedIdReason(column, hint, present)) return reason;
    const int distinct = getSize(column.categories);
    const bool mostDiffer = (present >= sufficientRowCount && distinct * 10 >= present * 9) ||
                            (distinct > 50 && distinct * 5 >= present * 3);
    // Whoever made a measurement categorical wants its values as categories.
    if (!mostDiffer || notes_.columns[c].typeReason == std::string_view(chosenByUser)) return nullptr;
    return "Most rows have a value of their own, as with names or ids.";
  }

  const char* getNumericIdReason(int c, Hint hint, int present) const {
    const Column& column = table_.columns[c];
    if ((hint == Hint::none && c >= 3) || !doAllNumbersSatisfy(column, isCount)) return nullptr;
    if (const char* reason = getNamedIdReason(column, hint, present)) return reason;
    if (present < table_.rows || present < sufficientRowCount) return nullptr;
    if (c == 0 && isRowNumbering(column)) return "It numbers the rows.";
    // Where there are names, one without an id hint suggests a measurement.
    if (notes_.named || !isSerial(column) || distinctCount(column) * 10 < present * 9) return nullptr;
    const auto serials = std::ranges::count_if(table_.columns, isSerial);
    return serials == 1 ? "Its long whole numbers nearly all differ, as ids do." : nullptr;
  }

  const Table& table_;
  const ReadDiagnostics& notes_;
};

}  // namespace

std::vector<std::optional<UnusableColumn>> findUnusable(const Table& table, const ReadDiagnostics& notes) {
  const IdFinder finder(table, notes);
  std::vector<std::optional<UnusableColumn>> found;
  for (int c = 0; c < getSize(table.columns); ++c) found.push_back(finder.classifyColumn(c));
  return found;
}

}  // namespace formicarium
