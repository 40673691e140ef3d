#include "data/read/column_builder.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "base/text_format.hpp"
#include "data/cells.hpp"
#include "data/columns.hpp"
#include "data/dictionary.hpp"
#include "data/read/categories.hpp"
#include "data/read/limits.hpp"
#include "data/read/ordinal.hpp"

namespace formicarium {
namespace {

/// Collects one column. It parses the cells as numbers until one fails to parse.
struct ColumnCollector {
  enum class Mode { numbers, texts, idle };

  Mode mode = Mode::numbers;
  const MissingWords* missing = nullptr;
  bool hasText = false;
  bool hasMissingWord = false;  ///< Among numbers, a missing cell that is not blank.
  bool hasNa = false;
  std::vector<double> numbers;
  std::vector<std::int32_t> codes;
  Dictionary spellings;
};

class ColumnBuilder {
 public:
  ColumnBuilder(const TableBody& body, const RowShaper& shape, const ReadOptions& options)
      : body_(body), shape_(shape), options_(options) {}

  /// Gives up to `rows` rows to the collectors, and returns their lines.
  std::vector<int> readRows(std::span<ColumnCollector> collectors, int rows,
                            const ReadProgress& progress) const {
    for (ColumnCollector& collector : collectors) {
      if (collector.mode == ColumnCollector::Mode::numbers) collector.numbers.reserve(rows);
      if (collector.mode == ColumnCollector::Mode::texts) collector.codes.reserve(rows);
    }
    const int rowsPerReport = 1 + 500'000 / getSize(collectors);
    std::vector<int> lines;
    for (Tokenizer tokenizer = body_.makeTokenizer(); getSize(lines) < rows && tokenizer.readNextRow();) {
      const Token* cell = shape_(tokenizer).data();
      for (ColumnCollector& collector : collectors) add(collector, (cell++)->text);
      lines.push_back(tokenizer.getLineNumber());
      if (progress && getSize(lines) % rowsPerReport == 0) {
        progress(1 - static_cast<double>(tokenizer.getRemainingText().size()) /
                         static_cast<double>(body_.text.size()));
      }
    }
    return lines;
  }

 private:
  void add(ColumnCollector& collector, std::string_view text) const {
    if (collector.mode == ColumnCollector::Mode::texts) {
      collector.codes.push_back(collector.spellings.add(text));
    } else if (collector.mode == ColumnCollector::Mode::numbers) {
      collector.numbers.push_back(parseCell(text, collector));
    }
  }

  double parseCell(std::string_view text, ColumnCollector& collector) const {
    if (collector.missing && collector.missing->contains(text, body_.decimal)) {
      collector.hasMissingWord = true;
      return NAN;
    }
    if (text.size() == 1 && isDigit(text[0])) return text[0] - '0';
    if (const auto number = parsePlainNumber(text, body_.decimal)) return *number;
    if (const auto number = parseCellNumber(text, body_.decimal, options_)) return *number;
    text = trimWhitespace(text);
    if (isMissingWord(text)) {
      collector.hasMissingWord |= !text.empty();
      collector.hasNa |= text == "NA";
    } else {
      collector.hasText = true;
      collector.mode = ColumnCollector::Mode::idle;
    }
    return NAN;
  }

  const TableBody& body_;
  const RowShaper& shape_;
  const ReadOptions& options_;
};

/// At most as many as the rows, and far quicker to count: the lines that start with a value, unless quotation
/// marks could join them.
int estimateMinRowCount(std::string_view text) {
  int rows = 0;
  int quotes = 0;
  for (std::size_t i = 1; i < text.size(); ++i) {
    const bool starts = text[i - 1] == '\n';
    const bool value = text[i] > ',' && text[i] != ';' && text[i] != '|';
    rows += static_cast<int>(starts) & static_cast<int>(value);
    quotes |= static_cast<int>(text[i - 1] == '"');
  }
  return quotes == 0 ? rows : 0;
}

/// At least as many as the rows. Refuses a table that is past a limit, before any of it is stored.
int estimateRowCapacity(const TableBody& body, int columns) {
  if (columns > maxColumns) {
    throwInputError("tooManyColumns", "The file has {} columns, and the limit is {}. Keep fewer columns.",
                    formatInteger(columns), formatInteger(maxColumns));
  }
  const int maxCount = std::min(maxRows, maxCells / columns);
  const int lines = lineCount(body.text);
  if (lines <= maxCount) return lines;
  int rows = estimateMinRowCount(body.text) > maxCount ? lines : 0;
  for (Tokenizer tokenizer = body.makeTokenizer(); rows <= maxCount && tokenizer.readNextRow();) ++rows;
  if (rows <= maxCount) return rows;
  if (maxCount == maxRows)
    throwInputError("tooManyRows", "The file has more than the limit of {} rows. Keep a sample of them.",
                    formatInteger(maxCount));
  throwInputError(
      "tooManyCells",
      "With {} columns, the limit of {} cells allows {} rows, and the file has more. Keep fewer rows or "
      "columns.",
      formatInteger(columns), formatInteger(maxCells), formatInteger(maxCount));
}

/// `options.columnOptions` merged by column index.
std::vector<ColumnOptions> resolveColumnOptions(std::span<const std::string> names,
                                                const ReadOptions& options) {
  std::vector<ColumnOptions> resolved(names.size());
  for (const ColumnOptions& given : options.columnOptions) {
    for (const int c : findColumns(names, {&given.column, 1})) {
      if (!given.levels.empty()) resolved[c].levels = given.levels;
      if (given.keep) resolved[c].keep = given.keep;
      resolved[c].missing.insert(resolved[c].missing.end(), given.missing.begin(), given.missing.end());
    }
  }
  return resolved;
}

}  // namespace

void applyChosenTypes(std::span<const std::string> names, ReadDiagnostics& notes) {
  const auto applyType = [&](ColumnType type, std::span<const std::string> references) {
    for (const int c : findColumns(names, references)) {
      ColumnDiagnostics& column = notes.columns[c];
      column.type = type;
      column.declared = true;
      column.date = false;
      column.typeReason = chosenByUser;
    }
  };
  for (const ColumnOptions& given : notes.options.columnOptions) {
    if (!given.levels.empty()) applyType(ColumnType::ordinal, {&given.column, 1});
  }
  applyType(ColumnType::numeric, notes.options.numeric);
  applyType(ColumnType::categorical, notes.options.categorical);
  applyType(ColumnType::ordinal, notes.options.ordinal);
  applyType(ColumnType::multi_select, notes.options.multiSelect);
}

BuiltTable fillColumns(const TableBody& body, std::span<const std::string> names, const RowShaper& shape,
                       ReadDiagnostics& notes, const ReadProgress& progress) {
  const int capacity = estimateRowCapacity(body, getSize(names));
  const std::vector<ColumnOptions> columnOptions = resolveColumnOptions(names, notes.options);
  const ColumnBuilder filler(body, shape, notes.options);
  std::deque<MissingWords> missingWords(1);  // The first applies to every column.
  missingWords[0].add(notes.options.missing);
  std::vector<ColumnCollector> collectors(names.size());
  for (int c = 0; c < getSize(names); ++c) {
    if (!missingWords[0].empty()) collectors[c].missing = &missingWords[0];
    if (columnOptions[c].missing.empty()) continue;
    missingWords.emplace_back(missingWords[0]).add(columnOptions[c].missing);
    collectors[c].missing = &missingWords.back();
  }

  // The first rows reveal nearly every text column, so that few files need a second pass.
  filler.readRows(collectors, std::min(capacity, 1 + std::min(200, 50'000 / getSize(names))), {});
  for (int c = 0; c < getSize(names); ++c) {
    const ColumnType type = notes.columns[c].type;
    const bool isText =
        collectors[c].hasText || type == ColumnType::categorical || type == ColumnType::multi_select;
    collectors[c] = {.mode = isText ? ColumnCollector::Mode::texts : ColumnCollector::Mode::numbers,
                     .missing = collectors[c].missing};
  }
  BuiltTable filled{.lines = filler.readRows(collectors, capacity, progress)};
  filled.table.rows = getSize(filled.lines);
  if (std::ranges::any_of(collectors, &ColumnCollector::hasText)) {
    for (ColumnCollector& collector : collectors) {
      collector.mode = collector.hasText ? ColumnCollector::Mode::texts : ColumnCollector::Mode::idle;
      if (collector.hasText) collector.numbers = std::vector<double>();
    }
    filler.readRows(collectors, filled.table.rows, {});
  }

  const bool fileUsesNa = std::ranges::any_of(collectors, [](const ColumnCollector& collector) {
    return collector.hasNa && collector.codes.empty();
  });
  for (int c = 0; c < getSize(names); ++c) {
    ColumnCollector& collector = collectors[c];
    Column& column = filled.table.columns.emplace_back(
        Column{.name = names[c],
               .type = collector.codes.empty() ? ColumnType::numeric : ColumnType::categorical,
               .numbers = std::move(collector.numbers),
               .codes = std::move(collector.codes),
               .categories = std::move(collector.spellings).takeTexts()});
    inferColumnType(column, notes.columns[c],
                    {notes, columnOptions[c], collector.missing ? *collector.missing : missingWords[0],
                     body.decimal, filled.lines, collector.hasMissingWord, fileUsesNa});
  }
  if (notes.named && !usesVersion1Rules(notes.options)) inferNumericScales(filled.table, notes);
  return filled;
}

}  // namespace formicarium
