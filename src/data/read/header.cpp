#include "data/read/header.hpp"

#include <algorithm>
#include <array>

#include "data/cells.hpp"
#include "data/dictionary.hpp"
#include "data/read/names.hpp"

namespace formicarium {
namespace {

/// The decimal mark is not known yet.
bool isNumber(std::string_view text) {
  return parseUnicodeNumber(text, DecimalMark::point) || parseNumber(text, DecimalMark::comma);
}

bool isWord(std::string_view text) {
  return !isMissingWord(text) && !isNumber(text) && !isCalendarDate(text);
}

/// How a row's cells compare with the cells below them.
struct HeaderStatistics {
  int wordsOverNumbers = 0;
  int numbersOverNumbers = 0;
  int recurring = 0;   ///< Words that come again below, and marks for a missing value.
  int novel = 0;       ///< Words that do not, above a few categories.
  int usualNames = 0;  ///< Those of them that are like "class" or "id".
};

HeaderStatistics computeHeaderStatistics(const FilePreview& preview, int row) {
  constexpr int maxCompared = 60;
  HeaderStatistics statistics;
  for (int column = 0; column < preview.width; ++column) {
    if (column >= maxCompared / 2 && column < preview.width - maxCompared / 2) continue;
    const std::string_view cell = preview.rows[row][column];
    if (cell.empty()) continue;
    int numbersLead = 0;
    Dictionary below;
    for (int other = row + 1; other < getSize(preview.rows); ++other) {
      const std::string_view value = preview.rows[other][column];
      if (isMissingWord(value)) continue;
      numbersLead += isWord(value) ? -1 : 1;
      below.add(value);
    }
    if (isMissingWord(cell)) {
      statistics.recurring += cell == "?" ? 1 : 0;
    } else if (!isWord(cell)) {
      statistics.numbersOverNumbers += numbersLead >= 0 ? 1 : 0;
    } else if (below.find(cell) != Dictionary::absent) {
      ++statistics.recurring;
    } else {
      statistics.wordsOverNumbers += numbersLead > 0 ? 1 : 0;
      statistics.novel += numbersLead <= 0 && below.size() <= 20 ? 1 : 0;
      statistics.usualNames += getClassHint(cell) >= Hint::strong || getIdHint(cell) != Hint::none ? 1 : 0;
    }
  }
  return statistics;
}

/// Whether the numbers in a row count up by one, as years or the numbers of columns do.
bool isAscendingSequence(const PreviewRow& row) {
  std::vector<double> numbers;
  for (const std::string& cell : row.cells) {
    const auto number = parsePlainNumber(cell);
    if (!number) continue;
    if (!numbers.empty() && *number != numbers.back() + 1) return false;
    numbers.push_back(*number);
  }
  return numbers.size() >= 6 || (numbers.size() >= 3 && (numbers[0] == 0 || numbers[0] >= 1900));
}

/// Whether every row above `start` is something other than a part of the table that starts there.
bool hasOnlyTitlesAbove(const FilePreview& preview, int start) {
  const PreviewRow& first = preview.rows[start];
  if (first.extent > preview.width || getSize(first.cells) + 1 < preview.width || first.filled < 2)
    return false;
  const auto above = std::span(preview.rows).first(start);
  const auto isLesser = [&](const PreviewRow& row) {
    return !isNumber(row[0]) &&
           (row.filled < first.filled || row.extent > preview.width + 1 || row[0].starts_with('#'));
  };
  if (!std::ranges::all_of(above, isLesser)) return false;
  const HeaderStatistics statistics = computeHeaderStatistics(preview, start);
  if (statistics.wordsOverNumbers > 0 && statistics.numbersOverNumbers == 0 && statistics.recurring == 0)
    return true;

  // Without a certain header, skip only rows that are unlikely to be names or values.
  const bool header = inferHeader(preview, start).present;
  const bool afterBlankLine = first.line > above.back().line + 1;
  return std::ranges::all_of(above, [&](const PreviewRow& row) {
    if (row[0].starts_with('#') && getSize(row.cells) != preview.width) return true;
    if (!isWord(row[0])) return false;
    if (row.filled == 1) return row.cells.size() == 1 || header || afterBlankLine;
    return header && row.filled == 2 && (afterBlankLine || preview.width >= 4);
  });
}

/// Whether `cell` is a unit, a question or a description of the column `name`, and so not an answer.
bool isAnnotation(std::string_view cell, std::string_view name) {
  constexpr std::string_view units =
      " - mm cm m km in ft mi µm um nm mg g kg t lb lbs oz ml l dl s sec ms min h hr hrs d day days week "
      "weeks "
      "month months y yr yrs year years hours minutes seconds metres meters grams c f k deg degrees pa hpa "
      "kpa bar "
      "mbar mmhg psi bpm hz khz rpm mph kph j kj kcal cal w kw kwh v mv a ma n db ppm ppb mol mmol ph psu m2 "
      "m3 cm2 "
      "cm3 km2 ha usd eur gbp percent count score points index ratio unit units number numeric integer int "
      "float "
      "double real text string categorical nominal ordinal date response ";
  const std::string text = toLowerCase(cell);
  const auto contains = [&](std::string_view part) { return text.find(part) != std::string::npos; };
  return isInWordList(text, units) || text.find_first_of("?:%/^([{") != std::string::npos || text == "$" ||
         std::ranges::any_of(std::array{"°", "²", "³", "µ", "€", "£"}, contains) ||
         (name.size() >= 3 && contains(toLowerCase(name))) || std::ranges::count(text, ' ') >= 4;
}

bool isAnnotationRow(const PreviewRow& row, std::span<const std::string> names) {
  int annotationCount = 0;
  for (int c = 0; c < getSize(names); ++c)
    annotationCount += !row[c].empty() && !isMissingWord(row[c]) && isAnnotation(row[c], names[c]) ? 1 : 0;
  return annotationCount * 2 > row.filled;
}

}  // namespace

int countTitleRows(const FilePreview& preview, const ReadOptions& options) {
  constexpr int maxTitleRows = 40;
  for (int start = std::min(maxTitleRows, getSize(preview.rows) - 2); start > 0; --start) {
    // A row that lacks only its corner cell is the header of a matrix.
    const PreviewRow& above = preview.rows[start - 1];
    const bool isBelowHeader = above[0].empty() && above.filled >= 4 && above.filled + 1 == preview.width;
    if ((!isBelowHeader || usesVersion1Rules(options)) && hasOnlyTitlesAbove(preview, start)) return start;
  }
  return 0;
}

int countNoteRows(const FilePreview& preview, std::span<const std::string> names,
                  const ReadOptions& options) {
  constexpr int maxNoteRows = 3;
  constexpr int minRowsBelow = 8;
  int rows = 0;
  for (; rows < maxNoteRows && rows + minRowsBelow < getSize(preview.rows); ++rows) {
    const HeaderStatistics statistics = computeHeaderStatistics(preview, rows);
    // A stray word is one cell. Notes are several, with nothing like a value beside them.
    const bool isUnlikeData =
        statistics.wordsOverNumbers >= 2 ||
        (statistics.novel >= 3 && (statistics.wordsOverNumbers > 0 || preview.rows[rows][0].empty()));
    if (!isUnlikeData || statistics.recurring > 0 || std::ranges::any_of(preview.rows[rows].cells, isNumber))
      break;
    if (!usesVersion1Rules(options) && !isAnnotationRow(preview.rows[rows], names)) break;
  }
  return rows;
}

HeaderInference inferHeader(const FilePreview& preview, int row) {
  const HeaderStatistics statistics = computeHeaderStatistics(preview, row);
  if (statistics.wordsOverNumbers > 0 &&
      statistics.wordsOverNumbers >= statistics.numbersOverNumbers + statistics.recurring) {
    return {true, "The first row has words above columns of numbers."};
  }
  if (statistics.recurring == 0 && statistics.usualNames > 0)
    return {true, "The first row has the usual names of columns."};
  if (statistics.recurring == 0 && row + 1 < getSize(preview.rows) &&
      isAscendingSequence(preview.rows[row]) && !isAscendingSequence(preview.rows[row + 1])) {
    return {true, "The first row counts up by one, as numbered columns do."};
  }
  if (statistics.numbersOverNumbers > 0 &&
      (statistics.recurring > 0 || statistics.novel <= 3 * statistics.numbersOverNumbers)) {
    return {false, "The first row has numbers, like the rows below it."};
  }
  if (statistics.recurring > statistics.novel) return {false, "The first row's values come again below it."};
  return {true, "The first row's words do not come again below it."};
}

}  // namespace formicarium
