#include "data/read.hpp"

#include "data/read/arff.hpp"
#include "data/read/delimited.hpp"
#include "data/read/roles.hpp"
#include "data/source.hpp"

namespace formicarium {
namespace {

Table finishTable(Table table, ReadDiagnostics notes) {
  assignRoles(table, notes);
  table.notes = std::make_shared<const ReadDiagnostics>(std::move(notes));
  return table;
}

}  // namespace

Table readTable(std::string_view text, const ReadOptions& options, const ReadProgress& progress) {
  return readTable(std::vector<std::uint8_t>(text.begin(), text.end()), options, progress);
}

Table readTable(std::vector<std::uint8_t> bytes, const ReadOptions& options, const ReadProgress& progress,
                WorkbookInfo workbook) {
  const auto source = std::make_shared<TableSource>(TableSource{.bytes = std::move(bytes)});
  std::string_view text(reinterpret_cast<const char*>(source->bytes.data()), source->bytes.size());
  constexpr std::string_view byteOrderMark = "\ufeff";
  if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
  if (const std::size_t at = text.find('\0'); at != std::string_view::npos) {
    throwInputError(
        "binaryFile",
        "Line {} holds a NUL character, so this is not plain text. Save it as CSV in UTF-8 or, if it is "
        "UTF-16, choose the encoding utf-16le.",
        lineCount(text.substr(0, at)));
  }
  ReadDiagnostics notes{.options = options, .workbook = std::move(workbook), .source = source};
  if (!notes.workbook.sheets.empty()) {
    notes.layout.push_back({"sheet", "Sheet", notes.workbook.sheet,
                            options.sheet.empty() ? "It is the first sheet with a table." : chosenByUser});
  }
  notes.arff = options.format ? options.format == FileFormat::arff : isArff(text);
  if (notes.arff && options.transpose == true)
    throwInputError("transposedArff", "An ARFF file declares its columns, so it cannot be transposed.");
  Table table = notes.arff ? readArff(text, notes, progress) : readDelimited(text, notes, progress);
  return finishTable(std::move(table), std::move(notes));
}

Table reassignRoles(Table table, const ReadOptions& options) {
  ReadDiagnostics notes = *table.notes;
  if (!differOnlyInRoles(notes.options, options)) {
    throwInputError(
        "rereadRequired",
        "Only roles can be changed in an open table. Open the file again to change how it is read.");
  }
  notes.options = options;
  return finishTable(std::move(table), std::move(notes));
}

}  // namespace formicarium
