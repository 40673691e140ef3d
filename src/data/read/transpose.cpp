#include "data/read/transpose.hpp"

#include <string>

#include "base/text_format.hpp"
#include "data/read/limits.hpp"

namespace formicarium {
namespace {

void appendCell(std::string& line, std::string_view text) {
  if (text.find_first_of("\t\"\r\n") == std::string_view::npos) {
    line += text;
    return;
  }
  line += '"';
  for (const char character : text) line.append(character == '"' ? 2 : 1, character);
  line += '"';
}

}  // namespace

std::vector<std::uint8_t> transposeText(const TableBody& body, bool padRows) {
  Tokenizer rows = body.makeTokenizer();
  rows.readNextRow();
  const int firstWidth = getSize(rows.getTokens());
  const bool lacksCorner = rows.readNextRow() && countUsedCells(rows.getTokens()) == firstWidth + 1;
  std::vector<std::string> lines(firstWidth + (lacksCorner ? 1 : 0));
  rows = body.makeTokenizer();
  for (int row = 0; rows.readNextRow(); ++row) {
    if (row >= maxColumns || row >= maxCells / getSize(lines)) {
      throwInputError("tooManyColumns",
                      "Transposed, the file has more than the limit of {} columns. Keep fewer lines.",
                      formatInteger(row));
    }
    const std::span<const Token> cells = rows.getTokens();
    const int offset = row == 0 && lacksCorner ? 1 : 0;
    if (countUsedCells(cells) > getSize(lines) || (getSize(cells) + offset < getSize(lines) && !padRows)) {
      throwInputError("raggedRow",
                      "Line {} has {}, but line {} has {}. Give every line the same number of cells.",
                      rows.getLineNumber(), formatCount(getSize(cells), "cell"), body.firstLine, firstWidth);
    }
    for (int c = 0; c < getSize(lines); ++c) {
      if (row > 0) lines[c] += '\t';
      if (c >= offset && c - offset < getSize(cells)) appendCell(lines[c], cells[c - offset].text);
    }
  }
  std::vector<std::uint8_t> bytes;
  for (const std::string& line : lines) {
    bytes.insert(bytes.end(), line.begin(), line.end());
    bytes.push_back('\n');
  }
  return bytes;
}

}  // namespace formicarium
