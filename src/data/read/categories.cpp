#include "data/read/categories.hpp"

#include <algorithm>
#include <cmath>

#include "data/cells.hpp"
#include "data/column_conversion.hpp"
#include "data/columns.hpp"
#include "data/read/multi_select.hpp"
#include "data/read/ordinal.hpp"

namespace formicarium {
namespace {

/// What spellings of one category have in common. Case is set aside, except in one-letter codes and in
/// genotypes such as `Aa`.
std::string makeSpellingKey(std::string_view text) {
  std::string key = toLowerCase(text);
  const auto letters =
      std::ranges::count_if(text.substr(0, 8), [](char byte) { return (byte & 0xc0) != 0x80; });
  if (letters == 1 || (key.size() == 2 && key[0] == key[1])) return std::string(text);
  constexpr std::string_view noBreakSpace = "\u00a0";
  for (std::size_t at = 0; (at = key.find(noBreakSpace, at)) != std::string::npos;)
    key.replace(at, noBreakSpace.size(), " ");
  return key;
}

/// Whether the spelling "NA" is a code among regions or two-letter codes: North America or Namibia.
bool isNaCategory(const Column& column, const ColumnContext& context) {
  bool hasNa = false;
  bool isGenotype = true;
  bool isContinent = false;
  bool areTwoLetters = true;
  int codeCount = 0;
  for (const std::string& spelling : column.categories) {
    const std::string_view text = trimWhitespace(spelling);
    hasNa |= text == "NA";
    if (isMissingWord(text)) continue;
    if (text.size() < 2 || text.size() > 5 ||
        !std::ranges::all_of(text, [](char c) { return c >= 'A' && c <= 'Z'; }))
      return false;
    isGenotype &= text.find_first_not_of("ABCGT") == std::string_view::npos;
    isContinent |= text == "EU" || text == "EMEA" || text == "APAC";
    areTwoLetters &= text.size() == 2;
    ++codeCount;
  }
  return hasNa && !isGenotype && (isContinent || (areTwoLetters && codeCount >= 2 && !context.fileUsesNa));
}

/// Drops the spellings that mean "missing" and merges those that differ in padding or case. Returns whether
/// any were merged.
bool mergeSpellings(Column& column, std::span<const std::string> keptValues, const ColumnContext& context) {
  const bool exact = context.file.arff;
  Dictionary keys;
  std::vector<std::int32_t> newCodes;
  bool merged = false;
  for (const std::string& spelling : std::exchange(column.categories, {})) {
    std::string_view text = exact ? spelling : trimWhitespace(spelling);
    const bool isMarker = !exact && isMissingWord(text) && std::ranges::count(keptValues, text) == 0;
    if (text.empty() || isMarker || context.missing.contains(text, context.decimal)) {
      newCodes.push_back(Column::missingCode);
      continue;
    }
    if (!exact) text = stripApostrophe(text);
    const int code =
        exact || context.file.options.keepCase ? keys.add(text) : keys.add(makeSpellingKey(text));
    if (code == getSize(column.categories)) column.categories.emplace_back(text);
    merged |= column.categories[code] != text;
    newCodes.push_back(code);
  }
  if (newCodes.size() != column.categories.size()) {
    for (std::int32_t& code : column.codes) code = newCodes[code];
  }
  return merged;
}

/// Whether a column's only value marks a ticked checkbox, so that a blank means "no".
bool isCheckMark(const std::string& text, int blankCount, const ColumnContext& context) {
  if (const auto& keep = context.options.keep) return std::ranges::count(*keep, "") > 0;
  if (usesVersion1Rules(context.file.options) || context.file.arff || isCalendarDate(text)) return false;
  if (context.file.isSurveyExport) return blankCount > 0;
  const std::string word = toLowerCase(text);
  if (word == "no" || word == "n" || word == "false") return false;
  return blankCount >= 2 && parseUnicodeNumber(text, context.decimal).value_or(1) == 1;
}

/// Converts a column that has one value and blanks to "yes" and "no", if that value is a check mark.
bool convertCheckbox(Column& column, ColumnDiagnostics& notes, const ColumnContext& context) {
  if (distinctCount(column, 2) != 1) return false;
  int row = 0;
  while (isMissing(column, row)) ++row;
  std::string text = formatCell(column, row);
  if (!isCheckMark(text, missingCount(column), context)) return false;
  makeCategorical(column);
  for (std::int32_t& code : column.codes) code = code == Column::missingCode ? 0 : 1;
  column.categories = {"no", "yes"};
  column.checkedText = std::move(text);
  notes.keptValues = {""};
  notes.typeReason = "It has one value or a blank, which are read as yes and no.";
  return true;
}

/// How a column of text divides into numbers and words.
struct CellTypeCounts {
  std::vector<double> values;  ///< By category. NaN for a word.
  int numberCells = 0;
  int wordCells = 0;
  int numbers = 0;
  int words = 0;
  bool whole = true;
  bool wordsAreBounds = true;  ///< As in "5more" or ">4".
};

CellTypeCounts countCellTypes(const Column& column, const ColumnContext& context) {
  CellTypeCounts typeCounts;
  for (const std::string& category : column.categories) {
    const double value = typeCounts.values.emplace_back(
        parseCellNumber(category, context.decimal, context.file.options).value_or(NAN));
    if (std::isnan(value)) {
      ++typeCounts.words;
      typeCounts.wordsAreBounds &= isDigit(category[0]) || category[0] == '<' || category[0] == '>';
    } else {
      ++typeCounts.numbers;
      typeCounts.whole &= value == std::floor(value);
    }
  }
  for (int row = 0; row < getSize(column.codes); ++row) {
    if (column.codes[row] == Column::missingCode) continue;
    const bool isWord = std::isnan(typeCounts.values[column.codes[row]]);
    ++(isWord ? typeCounts.wordCells : typeCounts.numberCells);
  }
  return typeCounts;
}

/// Why a column with words in it is categorical, or null if they look like typing errors among measurements.
const char* getCategoricalReason(const CellTypeCounts& typeCounts) {
  const int cells = typeCounts.numberCells + typeCounts.wordCells;
  if (typeCounts.numbers == 0) return "Its values are words.";
  if (typeCounts.wordCells > typeCounts.numberCells) return "Most of its values are words.";
  if (typeCounts.words > 10 && typeCounts.wordCells * 4 > cells) return "Many of its values are words.";
  const bool fewCodes = typeCounts.whole && typeCounts.numbers <= 12 && typeCounts.wordCells * 20 >= cells;
  const bool repeated = typeCounts.wordCells >= 2 && typeCounts.numberCells >= 2 * typeCounts.numbers;
  if (fewCodes && (repeated || (typeCounts.numbers <= 4 && typeCounts.wordsAreBounds))) {
    return "Its values are a few codes, some of them words.";
  }
  return nullptr;
}

NonNumericCells findNonNumericCells(const Column& column, const CellTypeCounts& typeCounts,
                                    std::span<const int> lines) {
  NonNumericCells cells{.cellCount = typeCounts.wordCells};
  // Codes are in order of first occurrence.
  for (int row = 0, nextCode = 0; row < getSize(column.codes); ++row) {
    if (column.codes[row] != nextCode) continue;
    if (std::isnan(typeCounts.values[nextCode])) {
      if (cells.words.empty()) cells.firstRow = row;
      cells.words.push_back(column.categories[nextCode]);
      cells.lines.push_back(lines[row]);
    }
    ++nextCode;
  }
  return cells;
}

/// Resolves a column of text whose type is neither ordinal nor multi-select by request.
void inferTextType(Column& column, ColumnDiagnostics& notes, bool merged, const ColumnContext& context) {
  if (notes.type == ColumnType::categorical) return;
  if (!notes.declared && !usesVersion1Rules(context.file.options)) {
    if (inferOrdinal(column)) {
      notes.typeReason = "Its values are the ordered levels of a scale.";
      return;
    }
    if (inferMultiSelect(column)) {
      notes.typeReason = "Its cells are lists of the same few options.";
      return;
    }
  }
  const CellTypeCounts typeCounts = countCellTypes(column, context);
  const char* reason = notes.declared ? nullptr : getCategoricalReason(typeCounts);
  if (reason || typeCounts.wordCells == 0) {
    notes.typeReason = merged   ? "It holds words. Those that differ only in letter case count as one."
                       : reason ? reason
                                : "Its values are marked as text.";
    return;
  }
  notes.nonNumeric = findNonNumericCells(column, typeCounts, context.lines);
  notes.typeReason = "It has words among its numbers.";
}

}  // namespace

void MissingWords::add(std::span<const std::string> words) {
  for (const std::string& word : words) {
    words_.add(word);
    if (const auto number = parsePlainNumber(word)) numbers_.push_back(*number);
  }
}

bool MissingWords::contains(std::string_view text, DecimalMark mark) const {
  if (empty()) return false;
  if (words_.find(trimWhitespace(text)) != Dictionary::absent) return true;
  return !numbers_.empty() && std::ranges::count(numbers_, parseUnicodeNumber(text, mark).value_or(NAN)) > 0;
}

std::optional<double> parseCellNumber(std::string_view text, DecimalMark mark, const ReadOptions& options) {
  return usesVersion1Rules(options) ? parseNumber(text, mark) : parseUnicodeNumber(text, mark);
}

void inferColumnType(Column& column, ColumnDiagnostics& notes, const ColumnContext& context) {
  const bool isText = column.type != ColumnType::numeric;
  bool hasMissingWord = context.hasMissingWord;
  bool merged = false;
  if (isText) {
    if (context.options.keep) {
      notes.keptValues = *context.options.keep;
    } else if (!usesVersion1Rules(context.file.options) && !context.file.arff &&
               isNaCategory(column, context)) {
      notes.keptValues = {"NA"};
    }
    hasMissingWord = std::ranges::any_of(column.categories, [&](const std::string& spelling) {
      const std::string_view text = trimWhitespace(spelling);
      return !text.empty() && (isMissingWord(text) || context.missing.contains(text, context.decimal));
    });
    merged = mergeSpellings(column, notes.keptValues, context);
  }
  if (notes.type == ColumnType::ordinal) {
    const auto& levels = context.options.levels;
    notes.hasArbitraryOrder = !convertToOrdinal(column, levels, notes.declaredLevels);
  } else if (notes.type == ColumnType::multi_select) {
    convertToMultiSelect(column, context.options.levels);
  } else if (const bool mayBeCheckbox =
                 !hasMissingWord && (!notes.declared || notes.type != ColumnType::numeric);
             !mayBeCheckbox || !convertCheckbox(column, notes, context)) {
    if (isText) inferTextType(column, notes, merged, context);
    if (!isText && !notes.declared) notes.typeReason = "Its values are numbers.";
  }
  notes.type = column.type;
}

}  // namespace formicarium
