#include "data/read/arff.hpp"

#include <algorithm>
#include <utility>

#include "base/text_format.hpp"
#include "data/cells.hpp"
#include "data/column_conversion.hpp"
#include "data/columns.hpp"
#include "data/dictionary.hpp"
#include "data/read/limits.hpp"
#include "data/source.hpp"

namespace formicarium {
namespace {

struct Attribute {
  bool nominal = false;
  Dictionary values;
  std::string omitted;  ///< What a sparse row means by leaving it out.
};

struct Header {
  std::vector<std::string> names;
  std::vector<Attribute> attributes;
};

void readAttribute(std::span<const Token> cells, int line, Header& header, ReadDiagnostics& notes) {
  if (cells.size() < 3)
    throwInputError("arffIncompleteAttribute", "Line {}: an @attribute needs a name and a type.", line);
  if (getSize(header.names) == maxColumns) {
    throwInputError("tooManyArffColumns",
                    "The file has more than the limit of {} columns. Keep fewer columns.",
                    formatInteger(maxColumns));
  }
  header.names.emplace_back(cells[1].text);
  Attribute& attribute = header.attributes.emplace_back();
  ColumnDiagnostics& column = notes.columns.emplace_back(ColumnDiagnostics{
      .type = ColumnType::categorical, .declared = true, .typeReason = "The file declares it."});
  const std::string type = toLowerCase(cells[2].text);
  if (cells[2].is("{")) {
    if (!cells.back().is("}"))
      throwInputError("arffUnclosedValues", "Line {}: the values of {} need a closing brace.", line,
                      quoteText(cells[1].text));
    attribute.nominal = true;
    const auto values = cells.subspan(3, cells.size() - 4);
    for (const Token& value : values) {
      if (attribute.values.add(value.text) == getSize(column.declaredLevels))
        column.declaredLevels.emplace_back(value.text);
    }
    if (!values.empty()) attribute.omitted = values[0].text;
  } else if (type == "numeric" || type == "real" || type == "integer") {
    column.type = ColumnType::numeric;
    attribute.omitted = "0";
  } else if (type == "string" || type == "date") {
    column.date = type == "date";
  } else {
    throwInputError(
        "arffUnknownType",
        "Line {}: {} has the type {}. Use numeric, string, date or a list of values in braces, and put a "
        "name "
        "with spaces in quotation marks.",
        line, quoteText(cells[1].text), quoteText(cells[2].text));
  }
}

/// Reads up to and including @data.
Header readHeader(Tokenizer& rows, ReadDiagnostics& notes) {
  Header header;
  while (rows.readNextRow()) {
    const std::string keyword = toLowerCase(trimWhitespace(rows.getTokens()[0].text));
    if (keyword == "@attribute") {
      readAttribute(rows.getTokens(), rows.getLineNumber(), header, notes);
    } else if (keyword == "@data") {
      if (header.names.empty())
        throwInputError("arffNoAttributes", "Line {}: @data comes before any @attribute.",
                        rows.getLineNumber());
      if (rows.getTokens().size() > 1)
        throwInputError("arffRowOnDataLine", "Line {}: start the rows on the line after @data.",
                        rows.getLineNumber());
      makeNamesUnique(header.names);
      return header;
    } else if (keyword != "@relation") {
      throwInputError("arffUnexpectedKeyword", "Line {}: expected @relation, @attribute or @data, not {}.",
                      rows.getLineNumber(), quoteText(rows.getTokens()[0].text));
    }
  }
  throwInputError("arffNoData", "The file ends at line {} with no @data section.",
                  std::max(1, rows.getNextLineNumber() - 1));
}

/// Makes dense and sparse rows alike.
class ArffRows {
 public:
  explicit ArffRows(const Header& header) : header_(header), row_(header.names.size()) {}

  std::span<const Token> operator()(const Tokenizer& rows) {
    const std::span<const Token> cells = stripWeight(rows.getTokens(), rows.getLineNumber());
    if (cells[0].is("{")) {
      expandSparseRow(cells, rows.getLineNumber());
    } else if (cells.size() == row_.size()) {
      std::ranges::copy(cells, row_.begin());
    } else {
      throwInputError(
          "arffRaggedRow",
          "Line {} has {}, but the file declares {}. Write ? for a missing value, and put a value with "
          "spaces "
          "in quotation marks.",
          rows.getLineNumber(), formatCount(getSize(cells), "value"),
          formatCount(getSize(row_), "attribute"));
    }
    for (Token& cell : row_) {
      if (cell.is("?")) cell.text = {};
    }
    return row_;
  }

 private:
  static std::span<const Token> stripWeight(std::span<const Token> cells, int line) {
    if (cells.size() < 4 || !cells.back().is("}") || !cells[cells.size() - 3].is("{")) return cells;
    const std::string_view weight = cells[cells.size() - 2].text;
    if (parsePlainNumber(weight) != 1) {
      throwInputError(
          "arffWeightedRow",
          "Line {} gives its row the weight {}, and every row counts once here. Take the weights out.", line,
          quoteText(weight));
    }
    return cells.first(cells.size() - 3);
  }

  void expandSparseRow(std::span<const Token> cells, int line) {
    if (cells.size() % 2 != 0 || !cells.back().is("}")) {
      throwInputError("arffInvalidSparseRow",
                      "Line {}: a sparse row is pairs of an index and a value, between braces.", line);
    }
    for (std::size_t c = 0; c < row_.size(); ++c) row_[c] = {header_.attributes[c].omitted, true};
    double previous = -1;
    for (std::size_t i = 1; i + 1 < cells.size(); i += 2) {
      const double index = parsePlainNumber(cells[i].text).value_or(-1);
      if (index <= previous || index >= getSize(row_) || index != std::floor(index)) {
        throwInputError(
            "arffInvalidSparseIndex",
            "Line {}: the indices of a sparse row must rise from 0 to at most {}, and {} does not.", line,
            row_.size() - 1, quoteText(cells[i].text));
      }
      row_[static_cast<std::size_t>(index)] = cells[i + 1];
      previous = index;
    }
  }

  const Header& header_;
  std::vector<Token> row_;
};

void requireDeclaredValues(const Column& column, const Attribute& attribute, std::span<const int> lines) {
  for (int code = 0; attribute.nominal && !hasNumericLevels(column) && code < getSize(column.categories);
       ++code) {
    if (attribute.values.find(column.categories[code]) != Dictionary::absent) continue;
    throwInputError(
        "arffUndeclaredValue",
        "Line {}, column {}: {} is not among the values that its @attribute lists. Correct it, or add it "
        "there.",
        lines[std::ranges::find(column.codes, code) - column.codes.begin()], quoteText(column.name),
        quoteText(column.categories[code]));
  }
}

}  // namespace

bool isArff(std::string_view text) {
  for (;; text = skipToLine(text, 2)) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (!text.starts_with('%')) break;
  }
  const std::string keyword =
      toLowerCase(text.substr(0, std::min<std::size_t>(text.find_first_of(" \t\r\n"), 12)));
  return keyword == "@relation" || keyword == "@attribute";
}

Table readArff(std::string_view text, ReadDiagnostics& notes, const ReadProgress& progress) {
  notes.layout.push_back(
      {"format", "Format", "arff", notes.options.format ? chosenByUser : "It starts with @relation."});
  Tokenizer rows = TableBody{.text = text, .format = FileFormat::arff}.makeTokenizer();
  Header header = readHeader(rows, notes);
  const TableBody body{
      .text = rows.getRemainingText(), .firstLine = rows.getNextLineNumber(), .format = FileFormat::arff};
  if (!rows.readNextRow())
    throwInputError("arffNoRows", "There are no rows below @data, on line {}.", body.firstLine - 1);
  applyChosenTypes(header.names, notes);
  BuiltTable filled = fillColumns(body, header.names, ArffRows(header), notes, progress);
  for (int c = 0; c < getSize(header.names); ++c) {
    requireDeclaredValues(filled.table.columns[c], header.attributes[c], filled.lines);
    notes.source->declaredValues.push_back(std::exchange(notes.columns[c].declaredLevels, {}));
  }
  notes.source->body = body;
  return std::move(filled.table);
}

}  // namespace formicarium
