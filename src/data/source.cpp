#include "data/source.hpp"

#include "data/column_conversion.hpp"
#include "data/dictionary.hpp"

namespace formicarium {

const TableSource* getSource(const Table& table) { return table.notes ? table.notes->source.get() : nullptr; }

std::vector<double> getSourceRowNumbers(const Table& table) {
  const TableSource* source = getSource(table);
  if (!source || source->body.format == FileFormat::arff) return {};
  // A quoted cell may span several lines, which a spreadsheet shows as one row.
  int rowNumber = source->body.firstLine - 1;
  for (Tokenizer rows(source->preamble, source->body.format, source->body.separator); rows.readNextRow();) {
    rowNumber -= rows.getNextLineNumber() - rows.getLineNumber() - 1;
  }
  std::vector<double> rowNumbers;
  bool hasBlankRows = false;
  Tokenizer rows = source->body.makeTokenizer();
  for (int expectedLine = rows.getNextLineNumber(); rows.readNextRow();
       expectedLine = rows.getNextLineNumber()) {
    const int blankRowCount = rows.getLineNumber() - expectedLine;
    hasBlankRows |= blankRowCount > 0;
    rowNumber += blankRowCount + 1;
    rowNumbers.push_back(rowNumber);
  }
  if (!hasBlankRows) rowNumbers.clear();
  return rowNumbers;
}

Column copyWithDeclaredValues(const Table& table, int columnIndex) {
  Column column = table.columns[columnIndex];
  if (hasNumericLevels(column)) makeNumeric(column);
  const TableSource* source = getSource(table);
  if (!source || source->declaredValues.empty() || column.type != ColumnType::categorical) return column;
  Dictionary values;
  for (const std::string& value : source->declaredValues[columnIndex]) values.add(value);
  std::vector<std::int32_t> newCodes;
  for (const std::string& category : column.categories) newCodes.push_back(values.add(category));
  for (std::int32_t& code : column.codes) {
    if (code != Column::missingCode) code = newCodes[code];
  }
  column.categories = std::move(values).takeTexts();
  return column;
}

}  // namespace formicarium
