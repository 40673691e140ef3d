#include "data/read/delimited.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text_format.hpp"
#include "data/cells.hpp"
#include "data/columns.hpp"
#include "data/read/header.hpp"
#include "data/read/header_layouts.hpp"
#include "data/read/multi_select.hpp"
#include "data/read/names.hpp"
#include "data/read/transpose.hpp"
#include "data/source.hpp"

namespace formicarium {
namespace {

void requireRows(const TableBody& body, const FilePreview& preview) {
  if (!preview.rows.empty()) return;
  // If a syntax error ended the preview, this throws it.
  body.makeTokenizer().readNextRow();
  throwInputError("emptyFile", "The file is empty from line {} on. It needs at least one row of values.",
                  body.firstLine);
}

/// Moves `body` and `preview` to the preview's row at `index`.
void skipRows(TableBody& body, FilePreview& preview, int index) {
  body.text = skipToLine(body.text, preview.rows[index].line - body.firstLine + 1);
  body.firstLine = preview.rows[index].line;
  preview.rows.erase(preview.rows.begin(), preview.rows.begin() + index);
}

std::optional<HeaderLayout> findAllowedLayout(const FilePreview& preview, int start,
                                              const ReadOptions& options) {
  if (usesVersion1Rules(options) || options.header == false || options.transpose == true) return std::nullopt;
  auto layout = findHeaderLayout(preview, start);
  if (layout && options.noteRows && *options.noteRows < layout->extraRowCount) return std::nullopt;
  return layout;
}

void skipTitles(TableBody& body, FilePreview& preview, ReadDiagnostics& notes) {
  const ReadOptions& options = notes.options;
  int titleCount = options.skipLines ? 0 : countTitleRows(preview, options);
  // The upper rows of a header can resemble titles.
  for (int start = std::max(0, titleCount - 2); start < titleCount; ++start) {
    if (findAllowedLayout(preview, start, options)) titleCount = start;
  }
  const std::string reason = titleCount == 0
                                 ? "The table starts at once."
                                 : fmt::format("{} is not part of the table.", quoteText(preview.rows[0][0]));
  notes.layout.push_back(
      {"skipLines", "Lines skipped",
       std::to_string(options.skipLines.value_or(titleCount > 0 ? preview.rows[titleCount].line - 1 : 0)),
       options.skipLines ? chosenByUser : reason});
  skipRows(body, preview, titleCount);
}

/// Replaces the source with its transpose.
void transposeSource(TableBody& body, FilePreview& preview, ReadDiagnostics& notes) {
  std::vector<std::uint8_t>& bytes = notes.source->bytes;
  bytes = transposeText(body, notes.options.padRows == true);
  body = {.text = {reinterpret_cast<const char*>(bytes.data()), bytes.size()}, .separator = Separator::tab};
  preview = readPreview(body);
  requireRows(body, preview);
  skipRows(body, preview, 0);
  notes.layout.push_back({"transpose", "Transposed", "yes", chosenByUser});
}

/// Moves `body` past the first row of its header, if it has one. The names may be empty.
HeaderLayout takeHeader(TableBody& body, FilePreview& preview, ReadDiagnostics& notes) {
  const ReadOptions& options = notes.options;
  std::optional<HeaderLayout> layout = findAllowedLayout(preview, 0, options);
  const HeaderInference header = options.header ? HeaderInference{*options.header, chosenByUser}
                                 : layout       ? HeaderInference{true, layout->reason}
                                                : inferHeader(preview, 0);
  notes.layout.push_back({"header", "Header", header.present ? "yes" : "no", header.reason});
  notes.named = header.present;
  if (!layout) {
    layout = HeaderLayout{.names = std::vector<std::string>(preview.rows[0].cells.size())};
    layout->columns.resize(layout->names.size());
    if (!header.present) return *layout;
    for (int c = 0; c < getSize(layout->names); ++c) layout->names[c] = stripApostrophe(preview.rows[0][c]);
  }
  const int headerLine = body.firstLine;
  preview.rows.erase(preview.rows.begin());
  Tokenizer rows = body.makeTokenizer();
  rows.readNextRow();
  body.text = rows.getRemainingText();
  body.firstLine = rows.getNextLineNumber();
  if (!rows.readNextRow() || (layout->extraRowCount > 0 && layout->extraRowCount >= getSize(preview.rows)))
    throwInputError("headerOnly", "Line {} is a header, but there are no rows below it.", headerLine);
  return *layout;
}

void dropNoteRows(TableBody& body, FilePreview& preview, const HeaderLayout& header, ReadDiagnostics& notes) {
  const std::optional<int> chosen = notes.options.noteRows;
  const bool isInferred = notes.named && header.extraRowCount == 0;
  const int count = chosen.value_or(isInferred ? countNoteRows(preview, header.names, notes.options)
                                               : header.extraRowCount);
  if (count == 0 && !chosen) return;
  if (count < 0 || (count > 0 && count >= getSize(preview.rows))) {
    throwInputError("tooManyNoteRows", "Cannot leave out {} of notes here. The most is {}.",
                    formatCount(count, "row"), std::max(getSize(preview.rows) - 1, 0));
  }
  notes.layout.push_back({"noteRows", "Rows of notes", std::to_string(count),
                          chosen ? chosenByUser
                          : isInferred
                              ? fmt::format("Line {} holds units or questions, unlike the values below it.",
                                            preview.rows[0].line)
                              : "They are part of the header."});
  if (count > 0) skipRows(body, preview, count);
}

/// Whether `line` is a word such as "Total" that no row above starts with, and then only numbers.
bool isTotalsRow(const TableBody& line, const FilePreview& preview) {
  const FilePreview last = readPreview(line);
  if (last.rows.empty() || last.rows[0].filled < 2) return false;
  const PreviewRow& row = last.rows[0];
  const auto isTotals = [&](const PreviewRow& other) { return other[0] == row[0]; };
  const auto isFigure = [](const std::string& cell) {
    return cell.empty() || parseNumber(cell, DecimalMark::point) || parseNumber(cell, DecimalMark::comma);
  };
  return isTotalsLabel(row[0]) && std::all_of(row.cells.begin() + 1, row.cells.end(), isFigure) &&
         std::ranges::none_of(std::span(preview.rows).first(preview.rows.size() - 1), isTotals);
}

void dropTotals(TableBody& body, const FilePreview& preview, ReadDiagnostics& notes) {
  const std::size_t lastValue = body.text.find_last_not_of(" \t\r\n,;|");
  const std::size_t start = body.text.find_last_of("\r\n", lastValue) + 1;
  TableBody line = body;
  line.text = body.text.substr(start);
  const bool totals = preview.rows.size() > 1 && notes.options.totals.value_or(isTotalsRow(line, preview));
  if (totals) body.text = body.text.substr(0, start);
  if (!totals && !notes.options.totals) return;
  notes.layout.push_back(
      {"totals", "Totals in the last line", totals ? "yes" : "no",
       notes.options.totals ? chosenByUser : "It starts with a word such as Total, so it is left out."});
}

/// Whether a column's digits are labels that would suffer as numbers: of one width with zeros in front, as in
/// postcodes, or too long for a double.
bool containsDigitCodes(const FilePreview& preview, int column) {
  bool padded = false;
  bool oneWidth = true;
  std::size_t width = 0;
  for (const PreviewRow& row : preview.rows) {
    const std::string_view cell = row[column];
    if (isMissingWord(cell)) continue;
    if (cell.size() < 3 || !std::ranges::all_of(cell, isDigit)) return false;
    padded |= cell[0] == '0';
    oneWidth &= width == 0 || cell.size() == width;
    width = std::max(width, cell.size());
  }
  return (padded && oneWidth) || width > 16 || (oneWidth && width == 16);
}

[[noreturn]] void throwRaggedRow(const Tokenizer& rows, int expectedWidth, int firstLine,
                                 const ReadOptions& options) {
  const int width = getSize(rows.getTokens());
  const bool isShort = width < expectedWidth;
  Diagnostic cause = makeDiagnostic(
      "raggedRow", "Line {} has {}, but line {} has {}. {}", rows.getLineNumber(), formatCount(width, "cell"),
      firstLine, expectedWidth,
      isShort ? "Fill in the row, with ? for a missing value, or pad short rows with missing cells."
              : "Put quotation marks around a value that holds the separator, or skip the lines above the "
                "table.");
  if (!isShort) throw InputError(std::move(cause));
  Remedy remedy{"Pad short rows with missing cells", "padRows", "yes", options};
  remedy.options.padRows = true;
  throw ReadError(std::move(cause), {remedy});
}

/// Checks each row's width. Separators at the end of a row, or of the first row, do not count.
RowShaper makeWidthValidator(int minWidth, int maxWidth, int firstLine, const ReadOptions& options) {
  return
      [=, &options, padded = std::vector<Token>()](const Tokenizer& rows) mutable -> std::span<const Token> {
        const std::span<const Token> cells = rows.getTokens();
        if (getSize(cells) == maxWidth) return cells;
        if ((getSize(cells) < minWidth && options.padRows != true) || countUsedCells(cells) > maxWidth)
          throwRaggedRow(rows, minWidth, firstLine, options);
        padded.assign(cells.begin(), cells.end());
        padded.resize(maxWidth);
        return padded;
      };
}

/// Finds the columns of digits that must be read as text.
void markCodeColumns(const FilePreview& preview, std::span<const std::string> names, ReadDiagnostics& notes) {
  const bool mayHaveLists = !usesVersion1Rules(notes.options) && notes.options.decimal != DecimalMark::comma;
  for (int c = 0; c < getSize(names); ++c) {
    ColumnDiagnostics& column = notes.columns[c];
    if (column.declared) continue;
    if (containsDigitCodes(preview, c)) {
      column.type = ColumnType::categorical;
      column.typeReason = "Its digits are codes, which numbers would not keep.";
    } else if (mayHaveLists && containsCodeLists(preview, c, names[c])) {
      column.type = ColumnType::multi_select;
      column.typeReason = "Its cells are lists of the same few codes.";
    }
  }
}

}  // namespace

Table readDelimited(std::string_view text, ReadDiagnostics& notes, const ReadProgress& progress) {
  const ReadOptions& options = notes.options;
  const int skipped = options.skipLines.value_or(0);
  if (skipped < 0 || (skipped > 0 && skipped >= lineCount(text))) {
    throwInputError("tooManySkippedLines", "Cannot skip {} of a file that has {}.",
                    formatCount(skipped, "line"), formatInteger(lineCount(text)));
  }
  TableBody body{.text = skipToLine(text, skipped + 1), .firstLine = skipped + 1};
  const char* tableStart = body.text.data();
  FilePreview preview = chooseSyntax(body, notes);
  requireRows(body, preview);
  skipTitles(body, preview, notes);
  if (options.transpose == true) {
    transposeSource(body, preview, notes);
    tableStart = body.text.data();
  }
  HeaderLayout header = takeHeader(body, preview, notes);
  const int firstLine = notes.named ? body.firstLine - 1 : body.firstLine;
  dropNoteRows(body, preview, header, notes);
  dropTotals(body, preview, notes);

  std::vector<std::string>& names = header.names;
  int minWidth = 1;
  for (int c = 0; c < getSize(names); ++c) {
    const auto hasValue = [&](const PreviewRow& row) { return !row[c].empty(); };
    if (!names[c].empty() || std::ranges::any_of(preview.rows, hasValue)) minWidth = c + 1;
  }
  makeNamesUnique(names);
  notes.columns = std::move(header.columns);
  notes.isSurveyExport = header.isSurveyExport;
  if (!usesVersion1Rules(options)) markSurveyMetadata(names, notes);
  markCodeColumns(preview, names, notes);
  applyChosenTypes(names, notes);
  chooseDecimalMark(body, notes);
  notes.source->preamble = {tableStart, body.text.data()};
  notes.source->body = body;

  const RowShaper validator = makeWidthValidator(minWidth, getSize(names), firstLine, options);
  Table table = fillColumns(body, names, validator, notes, progress).table;
  if (table.rows == 0) throwInputError("noRows", "There are no rows from line {} on.", body.firstLine);
  // Trailing separators make columns with neither a name nor a value.
  while (getSize(table.columns) > minWidth && missingCount(table.columns.back()) == table.rows)
    table.columns.pop_back();
  notes.columns.resize(table.columns.size());
  return table;
}

}  // namespace formicarium
