#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "data/read_options.hpp"
#include "data/table.hpp"

// Parsing and formatting of one cell, shared by the readers and the writers.

namespace formicarium {

inline bool isDigit(char character) { return character >= '0' && character <= '9'; }

/// A finite number as a program writes it: "-1.5", "+2", "3e-4".
std::optional<double> parsePlainNumber(std::string_view text, DecimalMark mark = DecimalMark::point);

/// A finite number as a program or a spreadsheet writes it: also "1,234.5", "1 234", "−3", "$5" and "12%",
/// which is 0.12.
std::optional<double> parseNumber(std::string_view text, DecimalMark mark);

/// `text` with Persian, Arabic-Indic, Devanagari and full-width digits and signs replaced by ASCII. Their
/// decimal separator becomes `mark`.
std::string normaliseDigits(std::string_view text, DecimalMark mark);

/// Like `parseNumber`, but also accepts the digits that `normaliseDigits` replaces.
std::optional<double> parseUnicodeNumber(std::string_view text, DecimalMark mark);

/// The shortest text that reads back as `number`.
std::string formatShortest(double number);

/// Whether `text` is empty, `?`, `NA`, `N/A`, `#N/A`, `NaN` or `null`.
bool isMissingWord(std::string_view text);

/// Whether `text` is a date in any common field order, with an optional time.
bool isCalendarDate(std::string_view text);

/// Removes leading and trailing whitespace, including no-break spaces.
std::string_view trimWhitespace(std::string_view text);

/// Converts the letters of ASCII, Latin-1, Greek and Cyrillic.
std::string toLowerCase(std::string_view text);

/// `text` in quotation marks for a message, truncated to 60 bytes.
std::string quoteText(std::string_view text);

/// Whether a CSV file needs an apostrophe before `text`, so that it is parsed as neither a formula nor a
/// missing value.
bool needsApostrophe(std::string_view text);

/// Removes the apostrophe that `needsApostrophe` requires.
std::string_view stripApostrophe(std::string_view text);

}  // namespace formicarium
