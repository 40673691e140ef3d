#pragma once

#include <array>
#include <cstdint>
#include <forward_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/read_options.hpp"

namespace formicarium {

struct Token {
  std::string_view text;  ///< Without its quotes, its escapes and the blanks outside them.
  bool quoted = false;

  /// Whether it is this piece of syntax, and not a value that is spelt the same.
  bool is(std::string_view syntax) const { return !quoted && text == syntax; }
};

/// Splits text into rows of cells, for every format.
///
/// Delimited text follows RFC 4180, with any line end and with blanks allowed around a cell. ARFF follows
/// Weka: commas count as blanks, either quotation mark quotes, a backslash escapes, each brace is a cell, and
/// `%` starts a comment. In C4.5, a backslash escapes punctuation.
class Tokenizer {
 public:
  Tokenizer(std::string_view text, FileFormat format, Separator separator, int firstLine = 1);

  /// Moves to the next row that is not blank. Its cells last until the next call.
  bool readNextRow();
  std::span<const Token> getTokens() const { return {cells_.data(), count_}; }

  /// The line on which the row starts.
  int getLineNumber() const { return rowLine_; }
  /// The text after the row, and the line on which that starts.
  std::string_view getRemainingText() const { return {at_, static_cast<std::size_t>(end_ - at_)}; }
  int getNextLineNumber() const { return line_; }

 private:
  /// What a character does. Those from `separator` on end a bare cell.
  enum class Kind : std::uint8_t { plain, quote, padding, separator, gap, brace, comment, lineEnd };

  Kind getCharacterKind(const char* at) const {
    return at == end_ ? Kind::lineEnd : kinds_[static_cast<std::uint8_t>(*at)];
  }

  void readRow();
  const char* readBare(const char* start);
  const char* readC45Cell(const char* start);
  const char* readQuoted(const char* opening);
  std::string_view unescape(std::string_view text, char quote);
  void pushToken(std::string_view text, bool quoted);
  void growBuffer();

  const char* at_;
  const char* end_;
  FileFormat format_;
  bool separated_;  ///< Each separator ends a cell, so cells can be empty.
  int line_;
  int rowLine_ = 0;
  std::array<Kind, 256> kinds_{};
  std::vector<Token> cells_;
  std::size_t count_ = 0;
  std::forward_list<std::string> rewritten_;  ///< The cells that are not in the text as they stand.
};

/// One more than the number of line ends.
int lineCount(std::string_view text);

/// `text` from the start of its line number `line`.
std::string_view skipToLine(std::string_view text, int line);

/// How many cells there are up to the last one that is not empty.
int countUsedCells(std::span<const Token> cells);

}  // namespace formicarium
