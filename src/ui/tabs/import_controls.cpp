#include "ui/tabs/import_controls.hpp"

#include <fmt/format.h>

#include <charconv>
#include <magic_enum/magic_enum.hpp>

#include "ui/state/commands.hpp"

namespace formicarium::ui {
namespace {

struct ImportOption {
  std::string option;
  std::string label;
  std::string help;
  std::vector<Choice> choices;  ///< Empty for a text field.
};

const std::vector<ImportOption>& listImportOptions() {
  static const std::vector<ImportOption> all{
      {"format",
       "Format",
       "How the file is laid out.",
       {{"delimited", "CSV or TSV"}, {"c45", "C4.5"}, {"arff", "ARFF"}}},
      {"encoding",
       "Encoding",
       "How the file's bytes stand for letters. Change it if names look garbled.",
       {{"utf-8", "UTF-8"},
        {"utf-16le", "UTF-16"},
        {"windows-1252", "Western (Windows-1252)"},
        {"windows-1250", "Central European (Windows-1250)"},
        {"windows-1251", "Cyrillic (Windows-1251)"},
        {"windows-1253", "Greek (Windows-1253)"},
        {"windows-1254", "Turkish (Windows-1254)"},
        {"windows-1255", "Hebrew (Windows-1255)"},
        {"windows-1256", "Arabic, Persian (Windows-1256)"},
        {"gb18030", "Chinese (GB 18030)"},
        {"big5", "Chinese (Big5)"},
        {"shift_jis", "Japanese (Shift JIS)"},
        {"euc-kr", "Korean (EUC-KR)"},
        {"macintosh", "Western (Mac)"}}},
      {"separator",
       "Separator",
       "What stands between two cells.",
       {{"comma", "Comma"},
        {"semicolon", "Semicolon"},
        {"tab", "Tab"},
        {"bar", "Bar"},
        {"spaces", "Spaces"}}},
      {"decimal",
       "Decimals",
       "The mark before a number's fraction.",
       {{"point", "Point: 2.5"}, {"comma", "Comma: 2,5"}}},
      {"header",
       "Header",
       "Whether the first row names the columns.",
       {{"yes", "First row"}, {"no", "None"}}},
      {"skipLines", "Skip lines", "How many lines of titles stand above the table."},
      {"noteRows", "Note rows", "How many rows of units or questions stand under the header."},
      {"totals",
       "Last line",
       "Whether the last line holds totals, which are left out.",
       {{"no", "A row"}, {"yes", "Totals"}}},
      {"transpose",
       "Transpose",
       "Whether each line of the file is a column of the table, as when genes are rows and samples columns.",
       {{"no", "No"}, {"yes", "Rows to columns"}}},
      {"padRows",
       "Short rows",
       "Whether a row with too few cells ends in missing cells.",
       {{"no", "An error"}, {"yes", "End in missing"}}},
      {"missing", "Missing",
       "More words that stand for a missing value in every column, with semicolons between them. An empty "
       "cell, ?, NA, N/A, "
       "NaN and null always do."},
      {"keepCase",
       "Yes and yes",
       "Whether words that differ only in their capitals are one category.",
       {{"no", "The same"}, {"yes", "Different"}}}};
  return all;
}

template <class Enum>
std::string getEnumName(std::optional<Enum> value) {
  return value ? std::string(magic_enum::enum_name(*value)) : "";
}

/// Returns an empty string for an option that is inferred.
std::string getOptionValue(const ReadOptions& options, std::string_view option) {
  if (option == "format") return getEnumName(options.format);
  if (option == "encoding") return options.encoding.empty() ? "utf-8" : options.encoding;
  if (option == "separator") return getEnumName(options.separator);
  if (option == "decimal") return getEnumName(options.decimal);
  if (option == "header") return !options.header ? "" : *options.header ? "yes" : "no";
  if (option == "skipLines") return options.skipLines ? std::to_string(*options.skipLines) : "";
  if (option == "noteRows") return std::to_string(options.noteRows.value_or(0));
  if (option == "totals") return options.totals.value_or(false) ? "yes" : "no";
  if (option == "keepCase") return options.keepCase ? "yes" : "no";
  if (option == "transpose") return options.transpose.value_or(false) ? "yes" : "no";
  if (option == "padRows") return options.padRows.value_or(false) ? "yes" : "no";
  return joinMarkers(options.missing);
}

/// An empty field means that the count is inferred. Shows a notice and returns false if the text is not a
/// number.
bool parseCount(std::string_view text, std::optional<int>& count) {
  count.reset();
  if (text.empty()) return true;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count.emplace());
  if (error == std::errc{} && end == text.data() + text.size()) return true;
  showNotice(fmt::format("A number of lines must be a whole number, not \"{}\".", text));
  return false;
}

/// True if the file's own format determines `option`.
bool isFixedByFormat(std::string_view option, const ReadOptions& options, std::span<const Guess> guesses) {
  const auto isGuessed = [&](std::string_view name) {
    return std::ranges::count(guesses, name, &Guess::option) > 0;
  };
  if (isGuessed("sheet") || !options.sheet.empty())
    return option == "format" || option == "encoding" || option == "separator" || option == "padRows";
  const bool isArff = std::ranges::any_of(
      guesses, [](const Guess& guess) { return guess.option == "format" && guess.value == "arff"; });
  return isArff && !isGuessed(option) && option != "encoding";
}

}  // namespace

std::vector<std::string> splitMarkers(std::string_view text) {
  std::vector<std::string> textParts;
  for (std::size_t at = 0; (at = text.find_first_not_of("; ", at)) != std::string_view::npos;) {
    const std::string_view word = text.substr(at, text.find(';', at) - at);
    textParts.emplace_back(word.substr(0, word.find_last_not_of(' ') + 1));
    at += word.size();
  }
  return textParts;
}

std::string joinMarkers(std::span<const std::string> markers) {
  std::string text;
  for (const std::string& marker : markers) text += (text.empty() ? "" : "; ") + marker;
  return text;
}

std::optional<ReadOptions> applyImportChoice(ReadOptions options, const ImportChoice& importChoice) {
  const std::string_view option = importChoice.option;
  const std::string_view value = importChoice.value;
  if (option == "decimal") options.decimal = magic_enum::enum_cast<DecimalMark>(value);
  if (option == "missing") options.missing = splitMarkers(value);
  if (option == "keepCase") options.keepCase = value == "yes";
  if (option == "totals") options.totals = value == "yes";
  if (option == "padRows") options.padRows = value == "yes";
  if (option == "noteRows" && !parseCount(value, options.noteRows)) return std::nullopt;
  if (option == "decimal" || option == "missing" || option == "keepCase" || option == "totals" ||
      option == "padRows" || option == "noteRows")
    return options;

  if (option == "format") options.format = magic_enum::enum_cast<FileFormat>(value);
  if (option == "encoding") options.encoding = value;
  if (option == "separator") options.separator = magic_enum::enum_cast<Separator>(value);
  if (option == "header") options.header = value == "yes";
  if (option == "transpose") options.transpose = value == "yes";
  if (option == "skipLines" && !parseCount(value, options.skipLines)) return std::nullopt;
  // These options rename the columns, which invalidates column choices stored by name.
  options.numeric = options.categorical = options.ordinal = options.multiSelect = {};
  options.ignore = options.features = options.describe = {};
  options.columnOptions = {};
  options.classColumn = options.groupColumn = {};
  return options;
}

Rect drawLabelledRow(Panel& panel, const WidgetInfo& name) {
  Rect row = panel.allocateRow(35).inset(0, 2);
  const Rect label = row.cutLeft(80);
  drawText(label, name.label, {Font::note, getTheme().muted});
  showHelpTooltip(label, name.help);
  return row;
}

std::optional<ImportChoice> drawImportControls(Panel& panel, const std::string& prefix,
                                               const ReadOptions& options, std::span<const Guess> guesses) {
  std::optional<ImportChoice> result;
  for (const ImportOption& decision : listImportOptions()) {
    const auto guess = std::ranges::find(guesses, decision.option, &Guess::option);
    const bool guessed = guess != guesses.end();
    if (isFixedByFormat(decision.option, options, guesses)) continue;
    const std::string value = guessed ? guess->value : getOptionValue(options, decision.option);
    const WidgetInfo name{prefix + "." + decision.option, decision.label,
                          decision.help + (guessed ? " " + guess->reason : "")};
    const Rect box = drawLabelledRow(panel, name);
    const auto entered = decision.choices.empty()
                             ? drawField(box, name, value)
                             : drawDropdown(box, name, decision.choices, value.empty() ? "Guess" : value);
    if (entered && *entered != value) result = ImportChoice{decision.option, *entered};
  }
  return result;
}

}  // namespace formicarium::ui
