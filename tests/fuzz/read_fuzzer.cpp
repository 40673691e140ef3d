// Feeds the readers any bytes. They may refuse, but what they accept must be a sound table, which can be
// described, given other roles, and written and read back. Run it with tests/fuzz/run.sh.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <numeric>

#include "data/columns.hpp"
#include "data/dictionary.hpp"
#include "data/read.hpp"
#include "data/source.hpp"
#include "data/summary.hpp"
#include "data/write.hpp"

using namespace formicarium;

namespace {

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "Not true: %s\n", what);
  std::abort();
}

/// Most of the first byte's values leave everything to be guessed.
ReadOptions makeOptions(std::uint8_t byte) {
  ReadOptions options;
  if (byte < 5) options.separator = static_cast<Separator>(byte);
  if (byte >= 5 && byte < 8) options.format = static_cast<FileFormat>(byte - 5);
  if (byte == 8 || byte == 9) options.header = byte == 8;
  if (byte == 10) options.decimal = DecimalMark::comma;
  if (byte == 11) options.skipLines = 1;
  if (byte == 12) options.missing = {"x", "1"};
  if (byte == 13) options.categorical = {"1-2"};
  if (byte == 14) options.numeric = {"1"};
  if (byte == 15) options.groupColumn = "1";
  if (byte == 16) options.totals = true;
  if (byte == 17) options.noteRows = 2;
  if (byte == 18) options.transpose = true;
  if (byte == 19) options.padRows = true;
  if (byte == 20) options.ordinal = {"1-2"};
  if (byte == 21) options.multiSelect = {"1-2"};
  if (byte == 22) options.columnOptions = {{"1", {"a", "1", "b"}, {"x"}, {{"", "NA"}}}};
  if (byte == 23) options.rulesVersion = 1;
  if (byte == 24) options.describe = {"2"};
  return options;
}

void checkShape(const Table& table) {
  require(table.rows > 0 && !table.columns.empty(), "a table has cells");
  Dictionary names;
  for (int c = 0; c < getSize(table.columns); ++c) {
    const Column& column = table.columns[c];
    require(names.add(column.name) == c, "names are unique");
    const bool numeric = column.type == ColumnType::numeric;
    require(getSize(column.numbers) == (hasNumbers(column) ? table.rows : 0),
            "a numeric or ordinal column has a number for each row");
    require(getSize(column.codes) == (numeric ? 0 : table.rows),
            "a categorical column has a code for each row");
    for (const double number : column.numbers) require(!std::isinf(number), "numbers are finite");
    require(column.optionFlags.size() == column.categories.size() * column.options.size(),
            "each category has a flag for each option");
    const bool isInRowOrder = column.type != ColumnType::ordinal && column.checkedText.empty();
    int seen = 0;
    for (const int code : column.codes) {
      require(code >= Column::missingCode && code < getSize(column.categories), "codes are in range");
      require(!isInRowOrder || code <= seen, "categories are in the order of the rows");
      seen += code == seen ? 1 : 0;
    }
    require(!isInRowOrder || seen == getSize(column.categories), "each category has a row");
    summariseColumn(table, c);
  }
  summariseTable(table);
}

void checkRoundTrip(const Table& table) {
  std::vector<const Column*> columns;
  for (const Column& column : table.columns) columns.push_back(&column);
  std::vector<int> rows(table.rows);
  std::iota(rows.begin(), rows.end(), 0);
  const OutputTable output{columns, rows, getSource(table), getSize(columns)};
  writeCsv(output, [](std::string_view) {});
  std::string arff;
  writeArff(output, [&](std::string_view chunk) { arff += chunk; });
  const Table again = readTable(arff, {.classColumn = "none"});
  require(again.rows == table.rows, "ARFF keeps the row count");
  for (int c = 0; c < getSize(table.columns); ++c) {
    require(again.columns[c].name == table.columns[c].name, "ARFF keeps each name");
    for (int row = 0; row < table.rows; ++row)
      require(formatCell(again.columns[c], row) == formatCell(table.columns[c], row), "ARFF keeps each cell");
  }
}

/// An empty table if the text has another error.
Table readWithRemedy(std::string_view text, const Remedy& remedy) {
  try {
    return readTable(text, remedy.options);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  if (size == 0) return 0;
  ReadOptions options = makeOptions(bytes[0]);
  const std::string_view text(reinterpret_cast<const char*>(bytes) + 1, size - 1);
  Table table;
  try {
    table = readTable(text, options);
    options.classColumn = "1";
    checkShape(reassignRoles(table, options));
  } catch (const ReadError& error) {
    if (table.columns.empty()) table = readWithRemedy(text, error.remedies[size % error.remedies.size()]);
    if (table.columns.empty()) return 0;
  } catch (const InputError&) {
    if (table.columns.empty()) return 0;
  }
  checkShape(table);
  checkRoundTrip(table);
  return 0;
}
