#include "data/read/tokenizer.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/matrix.hpp"
#include "base/text_format.hpp"
#include "data/read/limits.hpp"

namespace formicarium {
namespace {

/// The start of the next line, or the end of the text.
const char* findNextLine(const char* at, const char* end) {
  while (at != end && *at != '\n' && *at != '\r') ++at;
  if (at == end) return end;
  return at + (*at == '\r' && at + 1 != end && at[1] == '\n' ? 2 : 1);
}

/// Appends, in UTF-8, the Latin-1 character whose octal code starts `text`. Returns the digit count.
std::size_t appendOctalEscape(std::string_view text, std::string& output) {
  int value = 0;
  std::size_t length = 0;
  for (; length < std::min<std::size_t>(text.size(), 3) && value < 32; ++length) {
    if (text[length] < '0' || text[length] > '7') break;
    value = value * 8 + (text[length] - '0');
  }
  if (value >= 0x80) output += static_cast<char>(0xc0 | value >> 6);
  if (value > 0) output += static_cast<char>(value < 0x80 ? value : 0x80 | (value & 0x3f));
  return length;
}

}  // namespace

Tokenizer::Tokenizer(std::string_view text, FileFormat format, Separator separator, int firstLine)
    : at_(text.data()),
      end_(text.data() + text.size()),
      format_(format),
      separated_(format != FileFormat::arff && separator != Separator::spaces),
      line_(firstLine) {
  const auto mark = [&](std::string_view characters, Kind kind) {
    for (const char character : characters) kinds_[character] = kind;
  };
  mark("\r\n", Kind::lineEnd);
  mark("\"", Kind::quote);
  mark(" \t", separated_ ? Kind::padding : Kind::gap);
  if (format == FileFormat::c45) mark("|", Kind::comment);
  if (format == FileFormat::arff) {
    mark(",", Kind::gap);
    mark("'", Kind::quote);
    mark("{}", Kind::brace);
    mark("%", Kind::comment);
  }
  if (separated_) mark(std::string_view(",;\t|").substr(static_cast<int>(separator), 1), Kind::separator);
}

bool Tokenizer::readNextRow() {
  while (at_ != end_) {
    rowLine_ = line_;
    count_ = 0;
    rewritten_.clear();
    readRow();
    if (format_ == FileFormat::arff ? count_ == 0 : countUsedCells(getTokens()) == 0) continue;
    std::string_view& last = cells_[count_ - 1].text;
    if (format_ == FileFormat::c45 && last.ends_with('.')) last.remove_suffix(1);
    return true;
  }
  return false;
}

inline void Tokenizer::pushToken(std::string_view text, bool quoted) {
  if (count_ == cells_.size()) growBuffer();
  cells_[count_++] = {text, quoted};
}

void Tokenizer::growBuffer() {
  // A line of ARFF may list a value for every row.
  const std::size_t maxCount = format_ == FileFormat::arff ? maxRows + 4 : maxColumns + 1;
  if (count_ >= maxCount) {
    throwInputError(
        "tooManyCellsInRow",
        "Line {} has more cells than the limit of {} columns. Keep fewer columns, or check the separator.",
        rowLine_, formatInteger(maxColumns));
  }
  cells_.resize(std::min(maxCount, count_ * 2 + 16));
}

inline const char* Tokenizer::readBare(const char* start) {
  const char* at = start;
  while (getCharacterKind(at) < Kind::separator) ++at;
  const char* last = at;
  while (last != start && getCharacterKind(last - 1) == Kind::padding) --last;
  pushToken({start, static_cast<std::size_t>(last - start)}, false);
  return at;
}

const char* Tokenizer::readC45Cell(const char* start) {
  std::string& text = rewritten_.emplace_front();
  const char* at = start;
  for (; getCharacterKind(at) < Kind::separator; ++at) {
    if (*at == '\\' && at + 1 != end_ && std::string_view(",.:|\\").find(at[1]) != std::string_view::npos)
      ++at;
    text += *at;
  }
  text.erase(text.find_last_not_of(" \t") + 1);
  pushToken(text, false);
  return at;
}

void Tokenizer::readRow() {
  const char* at = at_;
  for (;;) {
    Kind kind = getCharacterKind(at);
    while (kind == Kind::padding || kind == Kind::gap) kind = getCharacterKind(++at);
    if (kind == Kind::quote) {
      at = readQuoted(at);
    } else if (kind == Kind::plain || separated_) {
      at = format_ == FileFormat::c45 ? readC45Cell(at) : readBare(at);
    } else if (kind == Kind::brace) {
      pushToken({at++, 1}, false);
    }
    kind = getCharacterKind(at);
    if (kind >= Kind::comment) break;
    if (kind == Kind::separator) ++at;
  }
  at_ = findNextLine(at, end_);
  ++line_;
}

const char* Tokenizer::readQuoted(const char* opening) {
  const bool arff = format_ == FileFormat::arff;
  const char quote = *opening;
  bool escaped = false;
  bool broken = false;
  const char* at = opening + 1;
  for (; at != end_; ++at) {
    if (*at == (arff ? '\\' : quote) && at + 1 != end_ && (arff || at[1] == quote)) {
      escaped = true;
      ++at;
    } else if (*at == quote) {
      break;
    }
    broken |= *at == '\n' || *at == '\r';
  }
  const char* after = at == end_ ? end_ : at + 1;
  while (getCharacterKind(after) == Kind::padding) ++after;
  const bool endsCell = arff || getCharacterKind(after) >= Kind::separator;
  if (at == end_ || (broken && (arff || !endsCell))) {
    throwInputError("unclosedQuote",
                    "Line {} opens a quotation mark that is never closed. Close it, or take it out.", line_);
  }
  // As in `"Best" buy`, where the marks are part of the text.
  if (!endsCell) return readBare(opening);
  const std::string_view inside(opening + 1, at - opening - 1);
  if (broken) line_ += lineCount(inside) - 1;
  pushToken(escaped ? unescape(inside, quote) : inside, true);
  return after;
}

std::string_view Tokenizer::unescape(std::string_view text, char quote) {
  const char escape = format_ == FileFormat::arff ? '\\' : quote;
  std::string& plain = rewritten_.emplace_front();
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != escape) {
      plain += text[i];
      continue;
    }
    const char code = text[++i];
    if (code >= '0' && code <= '7') {
      i += appendOctalEscape(text.substr(i), plain) - 1;
      continue;
    }
    const std::size_t index = std::string_view("abfnrtv").find(code);
    plain += index == std::string_view::npos ? code : "\a\b\f\n\r\t\v"[index];
  }
  return plain;
}

int lineCount(std::string_view text) {
  // Without a branch, so that it vectorises.
  int count = text.ends_with('\n') || text.ends_with('\r') ? 2 : 1;
  for (std::size_t i = 1; i < text.size(); ++i) {
    count += static_cast<int>(text[i - 1] == '\n') |
             (static_cast<int>(text[i - 1] == '\r') & static_cast<int>(text[i] != '\n'));
  }
  return count;
}

std::string_view skipToLine(std::string_view text, int line) {
  for (; line > 1 && !text.empty(); --line) {
    text.remove_prefix(findNextLine(text.data(), text.data() + text.size()) - text.data());
  }
  return text;
}

int countUsedCells(std::span<const Token> cells) {
  int extent = getSize(cells);
  while (extent > 0 && cells[extent - 1].text.empty()) --extent;
  return extent;
}

}  // namespace formicarium
