#include "data/read/dialect_sniffer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text_format.hpp"
#include "data/cells.hpp"

namespace formicarium {
namespace {

constexpr std::array separatorNames = {"comma", "semicolon", "tab", "bar", "spaces"};

/// Whether the commas, semicolons and bars all lie inside numbers, as in "1,5 2,5", so that none separates.
bool areCommasDecimal(const FilePreview& preview) {
  for (const PreviewRow& row : preview.rows) {
    for (const std::string& cell : row.cells) {
      if (cell.find_first_of(",;|") == std::string::npos) continue;
      if (!isDigit(cell.front()) && cell.front() != '-') return false;
      if (!isDigit(cell.back()) || !parsePlainNumber(cell, DecimalMark::comma)) return false;
    }
  }
  return true;
}

/// Whether the rows are one named column, which `separator` would wrongly split: "New York" or "1,5" under
/// one word.
bool isOneColumn(const FilePreview& preview, Separator separator) {
  if (preview.rows.empty() || preview.rows[0].cells.size() > 1) return false;
  return std::all_of(preview.rows.begin() + 1, preview.rows.end(), [&](const PreviewRow& row) {
    if (separator == Separator::spaces) {
      return std::ranges::none_of(row.cells,
                                  [](const std::string& cell) { return isDigit(cell.c_str()[0]); });
    }
    return separator == Separator::comma && row.cells.size() <= 2 &&
           parsePlainNumber(fmt::format("{}.{}", row[0], row[1]));
  });
}

/// The separator that gives the most rows one width. In a tie, the one that is rarer inside cells.
FilePreview inferSeparator(TableBody& body) {
  TableBody trial = body;
  FilePreview best;
  for (const Separator separator :
       {Separator::tab, Separator::semicolon, Separator::comma, Separator::bar, Separator::spaces}) {
    trial.separator = separator;
    FilePreview preview = readPreview(trial);
    // Rows that are past the limit must be refused, and not read as one column.
    if (preview.faulty && best.width == 0) body.separator = separator;
    if (preview.width < 2) continue;
    bool better = preview.share > best.share;
    if (separator == Separator::bar) better &= best.share < 0.5;
    if (separator == Separator::spaces && best.width > 0) {
      // Tabs are blanks too, and only win if they line the rows up as well.
      better = body.separator == Separator::tab ? best.share < 0.5 && better
                                                : preview.share >= best.share && areCommasDecimal(preview);
    }
    if (!better) continue;
    best = std::move(preview);
    body.separator = separator;
  }
  if (isOneColumn(best, body.separator) && best.width == 2) {
    body.separator = Separator::semicolon;
    return readPreview(body);
  }
  return best.width > 0 ? best : readPreview(body);
}

bool isC45(const FilePreview& preview) {
  int rows = 0;
  for (const PreviewRow& row : preview.rows) {
    if (row[0].starts_with('|')) continue;
    const std::string_view last = row.cells.back();
    const std::string_view beforeComment = trimWhitespace(last.substr(0, last.find('|')));
    if (beforeComment.size() < 2 || !beforeComment.ends_with('.')) return false;
    ++rows;
  }
  return rows >= 2;
}

/// Whether the rows have one width only if a backslash escapes a comma.
bool hasEscapedCommas(TableBody body, const FilePreview& preview) {
  if (preview.share == 1 || body.text.substr(0, 50'000).find("\\,") == std::string_view::npos) return false;
  body.format = FileFormat::c45;
  return readPreview(body).share == 1;
}

/// The cells that are numbers with only one of the decimal marks, and one that is a different number with
/// each.
struct MarkVotes {
  int point = 0;
  int comma = 0;
  int ambiguousLine = 0;
  std::string ambiguous;
};

MarkVotes countDecimalMarkVotes(const TableBody& body, std::span<const ColumnDiagnostics> columns) {
  constexpr int sufficientVoteCount = 100;
  MarkVotes votes;
  // Where commas separate, one in a number is rare enough not to search the whole file for it.
  int rowsLeft = body.separator == Separator::comma ? 1000 : getSize(body.text);
  for (Tokenizer rows = body.makeTokenizer();
       rowsLeft-- > 0 && votes.point + votes.comma < sufficientVoteCount && rows.readNextRow();) {
    for (const Token& cell : rows.getTokens()) {
      if (std::ranges::none_of(cell.text, [](char mark) { return mark == '.' || mark == ','; })) continue;
      const auto column = &cell - rows.getTokens().data();
      if (column < getSize(columns) && columns[column].type == ColumnType::multi_select) continue;
      const bool point = parseUnicodeNumber(cell.text, DecimalMark::point).has_value();
      const bool comma = parseUnicodeNumber(cell.text, DecimalMark::comma).has_value();
      if (point != comma) ++(point ? votes.point : votes.comma);
      if (point && comma && votes.ambiguous.empty()) {
        votes.ambiguousLine = rows.getLineNumber();
        votes.ambiguous = cell.text;
      }
    }
  }
  return votes;
}

[[noreturn]] void throwAmbiguousDecimalMark(const MarkVotes& votes, const ReadOptions& options) {
  std::vector<Remedy> remedies = {{"The decimal mark is a point", "decimal", "point", options},
                                  {"The decimal mark is a comma", "decimal", "comma", options}};
  remedies[0].options.decimal = DecimalMark::point;
  remedies[1].options.decimal = DecimalMark::comma;
  throw ReadError(
      makeDiagnostic("ambiguousDecimalMark",
                     "Line {}: {} is {} if the decimal mark is a point, and {} if it is a comma. Choose "
                     "the decimal mark.",
                     votes.ambiguousLine, quoteText(votes.ambiguous),
                     *parseUnicodeNumber(votes.ambiguous, DecimalMark::point),
                     *parseUnicodeNumber(votes.ambiguous, DecimalMark::comma)),
      remedies);
}

}  // namespace

FilePreview readPreview(const TableBody& body) {
  FilePreview preview;
  const auto needsMoreRows = [&](const Tokenizer& rows) {
    const std::size_t bytes = body.text.size() - rows.getRemainingText().size();
    return preview.rows.size() < (bytes < 50'000 ? 100U : 8U);
  };
  try {
    // With the wrong separator, a file of any size could be one cell.
    TableBody start = body;
    start.text = body.text.substr(0, 8'000'000);
    for (Tokenizer rows = start.makeTokenizer(); needsMoreRows(rows) && rows.readNextRow();) {
      PreviewRow& row =
          preview.rows.emplace_back(PreviewRow{.line = rows.getLineNumber(),
                                               .extent = countUsedCells(rows.getTokens()),
                                               .isFirstCellQuoted = rows.getTokens()[0].quoted});
      for (const Token& cell : rows.getTokens())
        row.filled += row.cells.emplace_back(trimWhitespace(cell.text)).empty() ? 0 : 1;
    }
  } catch (const InputError&) {
    preview.faulty = true;
  }
  for (const PreviewRow& row : preview.rows) {
    const auto alike = std::ranges::count_if(
        preview.rows, [&](const PreviewRow& other) { return other.cells.size() == row.cells.size(); });
    const double fraction = static_cast<double>(alike) / getSize(preview.rows);
    if (fraction < preview.share || (fraction == preview.share && getSize(row.cells) < preview.width))
      continue;
    preview.share = fraction;
    preview.width = getSize(row.cells);
  }
  return preview;
}

FilePreview chooseSyntax(TableBody& body, ReadDiagnostics& notes) {
  const ReadOptions& options = notes.options;
  body.format = options.format.value_or(FileFormat::delimited);
  body.separator = options.separator.value_or(Separator::comma);
  // A sheet was converted to plain CSV.
  const bool isSheet = !notes.workbook.sheets.empty();
  FilePreview preview = options.separator || isSheet ? readPreview(body) : inferSeparator(body);
  if (!options.format && !isSheet && body.separator == Separator::comma &&
      (isC45(preview) || hasEscapedCommas(body, preview))) {
    body.format = FileFormat::c45;
    preview = readPreview(body);
  }
  const bool c45 = body.format == FileFormat::c45;
  const char* whyFormat =
      c45 ? "Each row ends in a full stop, as C4.5 has it." : "It is plain rows of cells.";
  notes.layout.push_back(
      {"format", "Format", c45 ? "c45" : "delimited", options.format ? chosenByUser : whyFormat});
  notes.layout.push_back(
      {"separator", "Separator", separatorNames[static_cast<int>(body.separator)],
       options.separator ? chosenByUser
                         : fmt::format("It cuts the rows into {}.", formatCount(preview.width, "cell"))});
  return preview;
}

void chooseDecimalMark(TableBody& body, ReadDiagnostics& notes) {
  const char* reason = chosenByUser;
  if (notes.options.decimal) {
    body.decimal = *notes.options.decimal;
  } else {
    const bool semicolons = body.separator == Separator::semicolon;
    const char neededByComma = body.separator == Separator::comma ? '"' : ',';
    const bool isMarkUncertain = semicolons || body.text.find(neededByComma) != std::string_view::npos;
    const MarkVotes votes = isMarkUncertain ? countDecimalMarkVotes(body, notes.columns) : MarkVotes{};
    bool comma = votes.comma > votes.point;
    if (votes.point + votes.comma == 0 && !votes.ambiguous.empty()) {
      // Decimal commas go with semicolons, and decimal points with the other separators.
      comma = votes.ambiguous.find(',') != std::string::npos;
      if (comma != semicolons) throwAmbiguousDecimalMark(votes, notes.options);
    }
    body.decimal = comma ? DecimalMark::comma : DecimalMark::point;
    reason = comma ? "Numbers are written like 28,7." : "Numbers are written like 28.7, or are whole.";
  }
  notes.layout.push_back(
      {"decimal", "Decimal mark", body.decimal == DecimalMark::comma ? "comma" : "point", reason});
}

}  // namespace formicarium
