#include "data/write.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "data/cells.hpp"
#include "data/columns.hpp"
#include "data/source.hpp"

namespace formicarium {
namespace {

void appendNumber(std::string& file, double number) {
  std::array<char, 32> digits{};
  file.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
}

std::string escapeCsv(std::string_view text, bool guarded) {
  std::string cell = guarded ? "'" : "";
  for (const char character : text) cell.append(character == '"' ? 2 : 1, character);
  // Some spreadsheets split at semicolons or tabs as well.
  return cell.find_first_of(",;\t|\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string escapeCsv(std::string_view text) { return escapeCsv(text, needsApostrophe(text)); }

/// A source cell is guarded only against formulas: a missing-value word, a formatted number and text that has
/// an apostrophe already are safe, and read back as they did from the source.
std::string escapeSourceCell(std::string_view text) {
  return escapeCsv(text, needsApostrophe(text) && !text.starts_with('\'') && !isMissingWord(text) &&
                             !parseNumber(text, DecimalMark::point));
}

std::string escapeArff(std::string_view text) {
  const auto isSafe = [](char c) {
    return isDigit(c) || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == '_' || c == '.' || c == '-';
  };
  if (!text.empty() && text[0] != '-' && std::ranges::all_of(text, isSafe)) return std::string(text);
  std::string quoted = "'";
  for (const char character : text) {
    const std::size_t special = std::string_view("\\'\"%\n\r\t").find(character);
    if (special != std::string_view::npos) quoted += '\\';
    quoted += special == std::string_view::npos ? character : "\\'\"%nrt"[special];
  }
  return quoted + '\'';
}

constexpr std::string_view byteOrderMark = "\ufeff";

bool hasNonAscii(std::string_view text) {
  return std::ranges::any_of(text, [](char byte) { return (byte & 0x80) != 0; });
}

bool hasDelimitedSource(const OutputTable& output) {
  return output.source && output.source->body.format != FileFormat::arff;
}

struct Spelling {
  std::string (*text)(std::string_view);
  std::string_view missing;
  std::string_view missingRow;   ///< For the first cell of a row with no values, which must not look blank.
  bool keepsSourceText = false;  ///< Otherwise only plain numbers are written as they were typed.
};

/// The next row's cells in the source, or none for a sparse ARFF row.
std::span<const Token> readSourceCells(Tokenizer& rows, const OutputTable& output) {
  rows.readNextRow();
  if (!hasDelimitedSource(output) && rows.getTokens()[0].is("{")) return {};
  return rows.getTokens().first(std::min(getSize(rows.getTokens()), output.sourceColumnCount));
}

/// Appends `text` as it was typed and returns true, unless the output would then be read as another value.
bool appendSourceCell(std::string& chunk, std::string_view text, const Column& column, int row,
                      const TableBody& body, const Spelling& spelling) {
  const bool isNumber = hasNumbers(column) && !isMissing(column, row);
  // The output has one decimal mark, the point.
  if (isNumber && body.decimal == DecimalMark::comma && text.find_first_of(",.") != std::string_view::npos) {
    return false;
  }
  if (isNumber && column.type == ColumnType::numeric && parsePlainNumber(text)) {
    chunk += text;
    return true;
  }
  if (spelling.keepsSourceText) chunk += escapeSourceCell(text);
  return spelling.keepsSourceText;
}

/// Sends `chunk`, which is the header, and then the rows to `sink`.
void writeRows(std::string chunk, const OutputTable& output, const Spelling& spelling,
               const ChunkSink& sink) {
  constexpr std::size_t chunkSize = 1 << 20;
  const auto columns = output.columns;
  std::vector<std::vector<std::string>> categories(columns.size());
  for (std::size_t c = spelling.keepsSourceText ? output.sourceColumnCount : 0; c < columns.size(); ++c) {
    for (const std::string& category : columns[c]->categories)
      categories[c].push_back(spelling.text(category));
  }
  const TableBody body = output.source ? output.source->body : TableBody{};
  Tokenizer sourceRows = body.makeTokenizer();
  for (const int row : output.rows) {
    const auto sourceCells = output.source ? readSourceCells(sourceRows, output) : std::span<const Token>();
    const bool blank =
        std::ranges::all_of(columns, [&](const Column* column) { return isMissing(*column, row); });
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const Column& column = *columns[c];
      if (c > 0) chunk += ',';
      if (c < sourceCells.size() && appendSourceCell(chunk, sourceCells[c].text, column, row, body, spelling))
        continue;
      if (isMissing(column, row)) {
        chunk += blank && c == 0 ? spelling.missingRow : spelling.missing;
      } else if (column.type == ColumnType::numeric) {
        appendNumber(chunk, column.numbers[row]);
      } else if (categories[c].empty()) {
        // The source row is short, or has a number with a decimal comma.
        if (column.checkedText.empty()) chunk += spelling.text(column.categories[column.codes[row]]);
      } else {
        chunk += categories[c][column.codes[row]];
      }
    }
    chunk += '\n';
    if (chunk.size() < chunkSize) continue;
    sink(chunk);
    chunk.clear();
  }
  sink(chunk);
}

}  // namespace

void CsvWriter::startCell() {
  if (inRow_) file_ += ',';
  inRow_ = true;
}

void CsvWriter::writeText(std::string_view cell) {
  startCell();
  file_ += escapeCsv(cell);
}

void CsvWriter::writeNumber(double cell) {
  startCell();
  if (!std::isnan(cell)) appendNumber(file_, cell);
}

void CsvWriter::endRow() {
  file_ += '\n';
  inRow_ = false;
}

std::string CsvWriter::finish() && {
  if (hasNonAscii(file_)) file_.insert(0, byteOrderMark);
  return std::move(file_);
}

void writeCsv(const OutputTable& output, const ChunkSink& sink) {
  const bool keepsSourceText = hasDelimitedSource(output);
  bool needsByteOrderMark = keepsSourceText && hasNonAscii(output.source->body.text);
  std::string header;
  for (const Column* column : output.columns) {
    header += escapeCsv(column->name) + (column == output.columns.back() ? '\n' : ',');
    needsByteOrderMark |= hasNonAscii(column->name) || std::ranges::any_of(column->categories, hasNonAscii);
  }
  if (needsByteOrderMark) header.insert(0, byteOrderMark);
  writeRows(std::move(header), output, {escapeCsv, "", "NA", keepsSourceText}, sink);
}

void writeArff(const OutputTable& output, const ChunkSink& sink) {
  std::string file = "@relation formicarium\n\n";
  for (const Column* column : output.columns) {
    file += "@attribute " + escapeArff(column->name);
    if (column->categories.empty()) {
      file += column->type == ColumnType::numeric ? " numeric\n" : " string\n";
      continue;
    }
    file += " {";
    for (const std::string& category : column->categories) file += escapeArff(category) + ',';
    file.back() = '}';
    file += '\n';
  }
  file += "\n@data\n";
  writeRows(std::move(file), output, {escapeArff, "?", "?"}, sink);
}

}  // namespace formicarium
