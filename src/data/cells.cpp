#include "data/cells.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace formicarium {
namespace {

using Words = std::initializer_list<std::string_view>;

constexpr std::string_view noBreakSpace = "\u00a0";
constexpr std::string_view narrowSpace = "\u202f";

bool dropPrefix(std::string_view& text, Words prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (!text.starts_with(prefix)) continue;
    text.remove_prefix(prefix.size());
    return true;
  }
  return false;
}

bool dropSuffix(std::string_view& text, Words suffixes) {
  for (const std::string_view suffix : suffixes) {
    if (!text.ends_with(suffix)) continue;
    text.remove_suffix(suffix.size());
    return true;
  }
  return false;
}

std::string_view takeWhile(std::string_view& text, bool (*predicate)(char)) {
  const std::string_view taken = text.substr(0, std::ranges::find_if_not(text, predicate) - text.begin());
  text.remove_prefix(taken.size());
  return taken;
}

bool isLetter(char character) { return (character | ' ') >= 'a' && (character | ' ') <= 'z'; }

/// "1,234,567.8" as "1234567.8". Marks that do not part the digits in threes stay, and spoil the number.
std::string removeDigitGrouping(std::string_view text, DecimalMark mark) {
  std::string digits(takeWhile(text, isDigit));
  const bool mayGroup = !digits.empty() && digits.size() <= 3 && digits[0] != '0';
  const std::string_view otherMark = mark == DecimalMark::point ? "," : ".";
  for (std::string_view rest = text;
       mayGroup && dropPrefix(rest, {otherMark, " ", "'", "’", noBreakSpace, narrowSpace}); text = rest) {
    const std::string_view group = takeWhile(rest, isDigit);
    if (group.size() != 3) break;
    digits += group;
  }
  return digits.append(text);
}

std::optional<double> parseFormattedNumber(std::string_view text, DecimalMark mark) {
  const Words currencies = {"$", "€", "£", "¥"};
  text = trimWhitespace(text);
  const bool negative = dropPrefix(text, {"-", "−"});
  const bool percent = dropSuffix(text, {"%"});
  if (!percent && !dropPrefix(text, currencies)) dropSuffix(text, currencies);
  // The exponent moves the decimal mark exactly, where a division would round.
  return parsePlainNumber(
      (negative ? "-" : "") + removeDigitGrouping(trimWhitespace(text), mark) + (percent ? "e-2" : ""), mark);
}

/// One part of a date: a number, or a month's name, which counts as its number.
struct DatePart {
  int value = 0;
  int digits = 0;
};

DatePart takeDatePart(std::string_view& text) {
  const std::string_view digits = takeWhile(text, isDigit);
  if (digits.size() > 4) return {};
  if (!digits.empty()) return {static_cast<int>(*parsePlainNumber(digits)), getSize(digits)};
  const std::string name = toLowerCase(takeWhile(text, isLetter).substr(0, 3));
  const std::size_t at = std::string_view("jan feb mar apr may jun jul aug sep oct nov dec").find(name);
  return {name.size() == 3 && at != std::string_view::npos ? static_cast<int>(at / 4) + 1 : 0, 0};
}

}  // namespace

std::optional<double> parsePlainNumber(std::string_view text, DecimalMark mark) {
  using fast_float::chars_format;
  const fast_float::parse_options format(
      chars_format::general | chars_format::no_infnan | chars_format::allow_leading_plus,
      mark == DecimalMark::point ? '.' : ',');
  double number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = fast_float::from_chars_advanced(text.data(), end, number, format);
  if (error == std::errc::invalid_argument || stop != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::optional<double> parseNumber(std::string_view text, DecimalMark mark) {
  if (const auto number = parsePlainNumber(text, mark)) return number;
  if (text.empty() || isLetter(text[0]) || std::ranges::none_of(text, isDigit)) return std::nullopt;
  return parseFormattedNumber(text, mark);
}

std::string normaliseDigits(std::string_view text, DecimalMark mark) {
  std::string ascii;
  while (!text.empty()) {
    // In UTF-8, the ten digits of each script differ only in their last byte.
    const auto takeDigit = [&](std::string_view zero) {
      if (text.size() < zero.size() || !text.starts_with(zero.substr(0, zero.size() - 1))) return false;
      const int digit = text[zero.size() - 1] - zero.back();
      if (digit < 0 || digit > 9) return false;
      ascii += static_cast<char>('0' + digit);
      text.remove_prefix(zero.size());
      return true;
    };
    if (std::ranges::any_of(Words{"\u06f0", "\u0660", "\u0966", "\uff10"}, takeDigit)) continue;
    if (dropPrefix(text, {"\u200e", "\u200f", "\u061c"})) continue;  // Direction marks.
    if (dropPrefix(text, {"\u066b", "\uff0e"})) {
      ascii += mark == DecimalMark::point ? '.' : ',';
    } else if (dropPrefix(text, {"\u066c", "\uff0c"})) {
      ascii += ' ';
    } else if (dropPrefix(text, {"\u066a", "\uff05"})) {
      ascii += '%';
    } else if (dropPrefix(text, {"\uff0d"})) {
      ascii += '-';
    } else {
      ascii += text.front();
      text.remove_prefix(1);
    }
  }
  return ascii;
}

std::optional<double> parseUnicodeNumber(std::string_view text, DecimalMark mark) {
  if (const auto number = parseNumber(text, mark)) return number;
  const auto isAscii = [](char byte) { return (byte & 0x80) == 0; };
  if (text.empty() || isLetter(text[0]) || std::ranges::all_of(text, isAscii)) return std::nullopt;
  return parseNumber(normaliseDigits(text, mark), mark);
}

std::string formatShortest(double number) { return fmt::format("{}", number == 0 ? 0 : number); }

bool isMissingWord(std::string_view text) {
  if (text.empty() || text == "?") return true;
  // "Na" is sodium, and "Nan" is a name.
  if (text.size() < 2 || text.size() > 4 || text == "Na" || text == "Nan") return false;
  const std::string word = toLowerCase(text);
  return word == "na" || word == "n/a" || word == "#n/a" || word == "nan" || word == "null";
}

bool isCalendarDate(std::string_view text) {
  const Words marks = {"-", "/", ". ", ".", ", ", " "};
  const DatePart first = takeDatePart(text);
  if (!dropPrefix(text, marks)) return false;
  const DatePart second = takeDatePart(text);
  if (!dropPrefix(text, marks)) return false;
  const DatePart third = takeDatePart(text);
  if (!text.empty() && !dropPrefix(text, {"T", " ", ", "})) return false;
  const auto isDay = [](DatePart month, DatePart day) {
    return month.value >= 1 && month.value <= 12 && day.value >= 1 && day.value <= 31;
  };
  if (first.digits == 4) return isDay(second, third);
  return (third.digits == 2 || third.digits == 4) && (isDay(first, second) || isDay(second, first));
}

std::string_view trimWhitespace(std::string_view text) {
  const Words blanks = {" ", "\t", noBreakSpace, narrowSpace, "\u200b", "\u3000", "\ufeff"};
  const auto isVisible = [](char character) { return character > ' ' && character <= '~'; };
  while (!text.empty() && !isVisible(text.front()) && dropPrefix(text, blanks)) {
  }
  while (!text.empty() && !isVisible(text.back()) && dropSuffix(text, blanks)) {
  }
  return text;
}

std::string toLowerCase(std::string_view text) {
  std::string lower(text);
  for (std::size_t i = 0; i < lower.size(); ++i) {
    if (isLetter(lower[i])) lower[i] |= ' ';
    if ((lower[i] & 0xe0) != 0xc0 || i + 1 == lower.size()) continue;
    // In each of these alphabets, a small letter comes 32 code points after its capital.
    const char32_t point = (lower[i] & 0x1f) << 6 | (lower[i + 1] & 0x3f);
    const bool capital = (point >= U'À' && point <= U'Þ' && point != U'×') ||
                         (point >= U'Α' && point <= U'Ω') || (point >= U'А' && point <= U'Я');
    if (!capital) continue;
    lower[i] = static_cast<char>(0xc0 | (point + 32) >> 6);
    lower[++i] = static_cast<char>(0x80 | ((point + 32) & 0x3f));
  }
  return lower;
}

std::string quoteText(std::string_view text) {
  std::size_t length = 60;
  if (text.size() <= length) return fmt::format("\"{}\"", text);
  while (length > 0 && (text[length] & 0xc0) == 0x80) --length;
  return fmt::format("\"{}…\"", text.substr(0, length));
}

bool needsApostrophe(std::string_view text) {
  // Text that only looks guarded is guarded too, so that taking one apostrophe off restores it.
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
  if (text.empty()) return false;
  if (isMissingWord(text) || text[0] == '\t' || text[0] == '\r' || text[0] == '\n') return true;
  text = trimWhitespace(text);
  if (text == "+" || text == "-") return false;
  std::string_view rest = text;
  return dropPrefix(rest, {"=", "+", "-", "@", "＝", "＋", "－", "＠"}) && !parsePlainNumber(text);
}

std::string_view stripApostrophe(std::string_view text) {
  return text.starts_with('\'') && needsApostrophe(text) ? text.substr(1) : text;
}

}  // namespace formicarium
