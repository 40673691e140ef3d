#include "data/text_columns.hpp"

#include <map>

#include "base/error.hpp"
#include "base/matrix.hpp"
#include "base/text_format.hpp"
#include "data/cells.hpp"

namespace formicarium {

Table makeTextTable(const std::vector<TextColumn>& columns) {
  Table table{.rows = columns.empty() ? 0 : getSize(columns[0].cells)};
  for (const TextColumn& given : columns) {
    if (getSize(given.cells) != table.rows)
      throwInputError("columnLengthMismatch", "The new rows' columns differ in length, at \"{}\".",
                      given.name);
    Column& column = table.columns.emplace_back(Column{.name = given.name, .type = ColumnType::categorical});
    std::map<std::string, int> codes;
    for (const std::string& cell : given.cells) {
      const std::string text(trimWhitespace(cell));
      if (isMissingWord(text)) {
        column.codes.push_back(Column::missingCode);
        continue;
      }
      const auto [entry, isNew] = codes.emplace(text, getSize(codes));
      if (isNew) column.categories.push_back(text);
      column.codes.push_back(entry->second);
    }
  }
  return table;
}

}  // namespace formicarium
