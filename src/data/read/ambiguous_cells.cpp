#include "data/read/ambiguous_cells.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "base/text_format.hpp"
#include "data/cells.hpp"
#include "data/columns.hpp"

namespace formicarium {
namespace {

/// A message lists at most this many cases. The remedies cover all.
constexpr int maxListedCount = 20;

constexpr auto missingCodes =
    std::to_array<double>({-99999, -9999, -999, -998, -997, -888, -99, -98, -97,  -88,  -77,  -9,
                           -1,     97,    98,   99,   888,  997,  998, 999, 9998, 9999, 99999});

struct AmbiguousColumn {
  int index = 0;
  const NonNumericCells* nonNumeric = nullptr;
  std::vector<std::string> codes;
  std::vector<std::string> values;  ///< The words, then the codes.
};

bool isMissingCode(double value) {
  return std::ranges::binary_search(missingCodes, value) && !std::isnan(value);
}

/// The usual missing-value codes in `numbers` that lie far outside the range of the other values.
std::vector<std::string> findMissingCodes(std::span<const double> numbers) {
  double low = INFINITY;
  double high = -low;
  const auto include = [&](double value) {
    low = value < low ? value : low;
    high = value > high ? value : high;
  };
  for (const double value : numbers) include(value);
  if (!isMissingCode(low) && !isMissingCode(high)) return {};
  std::map<double, int> counts;
  std::set<double> others;
  low = INFINITY;
  high = -low;
  for (const double value : numbers) {
    if (isMissingCode(value)) {
      ++counts[value];
    } else if (!std::isnan(value)) {
      include(value);
      if (others.size() < 2) others.insert(value);
    }
  }
  std::vector<std::string> codes;
  for (const auto& [code, count] : counts) {
    // Next to 0, or once, −1 is an ordinary value.
    if (code == -1 && (low <= 0 || count < 2)) continue;
    const bool isOnlyNegative = code < 0 && low >= 0;
    const bool isFar = std::max(low - code, code - high) > 2 * (high - low);
    // One such value can be a real extreme, unless it is far outside the range or alone in its sign.
    const bool isPlausible = count >= 2 || (code < -9 && isOnlyNegative && getSize(numbers) >= 12) ||
                             (std::abs(code) > 99 && std::abs(code) > 5 * std::max(high, -low));
    if (others.size() == 2 && isPlausible && (isOnlyNegative || isFar) && (code < 0 || code > 2 * high))
      codes.push_back(formatShortest(code));
  }
  return codes;
}

std::vector<double> parseCells(const Column& column) {
  std::vector<double> values;
  for (const std::string& text : column.categories) values.push_back(parsePlainNumber(text).value_or(NAN));
  std::vector<double> numbers;
  for (const int code : column.codes) numbers.push_back(code == Column::missingCode ? NAN : values[code]);
  return numbers;
}

/// The negative missing-value codes among categories that are otherwise words.
std::vector<std::string> findCodesAmongWords(const Column& column) {
  std::vector<std::string> codes;
  for (const std::string& category : column.categories) {
    const std::optional<double> number = parsePlainNumber(category);
    if (number && (*number > 0 || !isMissingCode(*number))) return {};
    if (number) codes.push_back(category);
  }
  return codes;
}

std::vector<AmbiguousColumn> findAmbiguousColumns(const Table& table, const ReadDiagnostics& notes) {
  // Among thousands of columns, some have such an extreme value by chance.
  const bool mayHaveCodes = !usesVersion1Rules(notes.options) && getSize(table.columns) <= 1000;
  std::vector<AmbiguousColumn> found;
  for (int c = 0; c < getSize(table.columns); ++c) {
    const Column& column = table.columns[c];
    const ColumnDiagnostics& diagnostics = notes.columns[c];
    if (column.role != Role::feature) continue;
    AmbiguousColumn ambiguous{.index = c};
    if (diagnostics.nonNumeric) {
      ambiguous.nonNumeric = &*diagnostics.nonNumeric;
      ambiguous.values = ambiguous.nonNumeric->words;
    }
    if (mayHaveCodes && !diagnostics.declared) {
      if (column.type == ColumnType::numeric) ambiguous.codes = findMissingCodes(column.numbers);
      if (column.type == ColumnType::categorical)
        ambiguous.codes =
            ambiguous.nonNumeric ? findMissingCodes(parseCells(column)) : findCodesAmongWords(column);
    }
    ambiguous.values.insert(ambiguous.values.end(), ambiguous.codes.begin(), ambiguous.codes.end());
    if (!ambiguous.values.empty()) found.push_back(std::move(ambiguous));
  }
  return found;
}

/// Whether one of `values` occurs in a column where it is not ambiguous.
bool occursElsewhere(const Table& table, std::span<const AmbiguousColumn> columns,
                     const std::set<std::string>& values) {
  std::vector<std::set<std::string>> expected(table.columns.size());
  for (const AmbiguousColumn& column : columns)
    expected[column.index].insert(column.values.begin(), column.values.end());
  for (int c = 0; c < getSize(table.columns); ++c) {
    const auto isUnexpected = [&](const std::string& text) {
      return values.contains(text) && !expected[c].contains(text);
    };
    if (std::ranges::any_of(table.columns[c].categories, isUnexpected)) return true;
    for (const double number : table.columns[c].numbers) {
      if (isMissingCode(number) && isUnexpected(formatShortest(number))) return true;
    }
  }
  return false;
}

Remedy makeMissingRemedy(const Table& table, std::span<const AmbiguousColumn> columns,
                         const ReadOptions& options) {
  std::set<std::string> values;
  for (const AmbiguousColumn& column : columns) values.insert(column.values.begin(), column.values.end());
  Remedy remedy{values.size() == 1 ? fmt::format("Treat {} as missing", quoteText(*values.begin()))
                                   : "Treat them all as missing",
                "missing", *values.begin(), options};
  if (!occursElsewhere(table, columns, values)) {
    remedy.options.missing.insert(remedy.options.missing.end(), values.begin(), values.end());
    return remedy;
  }
  remedy.option = "columnOptions";
  for (const AmbiguousColumn& column : columns) {
    const std::string& name = table.columns[column.index].name;
    std::vector<ColumnOptions>& entries = remedy.options.columnOptions;
    auto entry = std::ranges::find(entries, name, &ColumnOptions::column);
    if (entry == entries.end()) entry = entries.insert(entry, {.column = name});
    entry->missing.insert(entry->missing.end(), column.values.begin(), column.values.end());
  }
  return remedy;
}

Remedy makeKeepRemedy(const Table& table, std::span<const AmbiguousColumn> columns,
                      const ReadOptions& options) {
  const std::string& firstName = table.columns[columns[0].index].name;
  const auto isText = [&](const AmbiguousColumn& column) {
    return table.columns[column.index].type != ColumnType::numeric;
  };
  Remedy remedy{"Keep them as values", isText(columns[0]) ? "categorical" : "numeric", firstName, options};
  for (const AmbiguousColumn& column : columns) {
    (isText(column) ? remedy.options.categorical : remedy.options.numeric)
        .push_back(table.columns[column.index].name);
    if (column.nonNumeric)
      remedy.label = columns.size() == 1 ? fmt::format("Make {} categorical", quoteText(firstName))
                                         : "Keep the words as categories";
  }
  return remedy;
}

/// The first `maxListedCount` of `totalCount` cases.
std::string joinCases(std::vector<std::string> cases, int totalCount) {
  if (totalCount > getSize(cases)) cases.push_back(formatInteger(totalCount - getSize(cases)) + " more");
  return formatList(cases);
}

/// A sentence on the missing-value codes, or nothing if there are none.
std::string describeCodes(const Table& table, std::span<const AmbiguousColumn> columns) {
  std::vector<std::string> cases;
  int caseCount = 0;
  for (const AmbiguousColumn& column : columns) {
    if (column.codes.empty() || ++caseCount > maxListedCount) continue;
    cases.push_back(
        fmt::format("{} in {}", fmt::join(column.codes, ", "), quoteText(table.columns[column.index].name)));
  }
  if (cases.empty()) return "";
  return fmt::format("These numbers look like codes for a missing value: {}.", joinCases(cases, caseCount));
}

/// Sentences on the words among numbers, or nothing if there are none.
std::string describeWords(const Table& table, std::span<const AmbiguousColumn> columns) {
  std::string first;
  std::vector<std::string> cases;
  int caseCount = 0;
  for (const AmbiguousColumn& column : columns) {
    const std::string name = quoteText(table.columns[column.index].name);
    for (int i = 0; column.nonNumeric && i < getSize(column.nonNumeric->words); ++i) {
      const std::string word = quoteText(column.nonNumeric->words[i]);
      const int line = column.nonNumeric->lines[i];
      if (first.empty()) {
        first = fmt::format("Line {}, column {}: {} is not a number.", line, name, word);
        if (const int count = column.nonNumeric->cellCount; count > 1)
          first += fmt::format(" The column has {} like that.", formatCount(count, "cell"));
      } else if (++caseCount <= maxListedCount) {
        cases.push_back(fmt::format("{} ({}, line {})", word, name, line));
      }
    }
  }
  return cases.empty() ? first : fmt::format("{} The others: {}.", first, joinCases(cases, caseCount));
}

/// The row at which the words of several columns all start, or -1.
int findCommonRow(std::span<const AmbiguousColumn> columns) {
  const auto startsAtCommonRow = [&](const AmbiguousColumn& column) {
    return column.nonNumeric && column.nonNumeric->firstRow == columns[0].nonNumeric->firstRow;
  };
  return columns.size() >= 2 && std::ranges::all_of(columns, startsAtCommonRow)
             ? columns[0].nonNumeric->firstRow
             : -1;
}

/// Whether `columns` are all but the first column, and share a row of a few repeated labels.
bool hasLabelRow(const Table& table, std::span<const AmbiguousColumn> columns) {
  if (findCommonRow(columns) < 0 || columns.size() < 4 || columns.size() + 1 < table.columns.size())
    return false;
  std::set<std::string_view> labels;
  for (const AmbiguousColumn& column : columns) labels.insert(column.nonNumeric->words[0]);
  return labels.size() >= 2 && labels.size() * 2 <= columns.size();
}

}  // namespace

void requireUnambiguousCells(const Table& table, const ReadDiagnostics& notes) {
  const std::vector<AmbiguousColumn> columns = findAmbiguousColumns(table, notes);
  if (columns.empty()) return;
  const ReadOptions& options = notes.options;
  std::vector<Remedy> remedies;
  if (findCommonRow(columns) == 0 && notes.named && !notes.arff) {
    const auto guess = std::ranges::find(notes.layout, "noteRows", &Guess::option);
    const int count = 1 + (guess == notes.layout.end() ? 0 : std::stoi(guess->value));
    remedies.push_back({fmt::format("Leave out line {}", columns[0].nonNumeric->lines[0]), "noteRows",
                        std::to_string(count), options});
    remedies[0].options.noteRows = count;
  }
  if (!options.transpose && !notes.arff && hasLabelRow(table, columns)) {
    remedies.insert(remedies.begin(), {"Transpose the table", "transpose", "yes", options})
        ->options.transpose = true;
    throw ReadError(
        makeDiagnostic("transposedTable",
                       "Line {} has labels such as {} across columns of numbers, so each column seems to be "
                       "a sample and each line a feature. Transpose the table.",
                       columns[0].nonNumeric->lines[0], quoteText(columns[0].nonNumeric->words[0])),
        remedies);
  }
  remedies.insert(remedies.begin(),
                  {makeMissingRemedy(table, columns, options), makeKeepRemedy(table, columns, options)});
  const std::string words = describeWords(table, columns);
  const std::string codes = describeCodes(table, columns);
  if (words.empty())
    throw ReadError(
        makeDiagnostic("missingCodes", "{} Treat them as missing, or keep them as values.", codes), remedies);
  throw ReadError(
      makeDiagnostic("nonNumericCell",
                     "{} Correct the cells, treat them as missing, or keep the words as categories.",
                     codes.empty() ? words : words + " " + codes),
      remedies);
}

}  // namespace formicarium
