// The Data tab's controls.
#include <fmt/format.h>

#include <charconv>
#include <magic_enum/magic_enum.hpp>

#include "base/text_format.hpp"
#include "ui/state/commands.hpp"
#include "ui/tabs/data/panels.hpp"
#include "ui/tabs/import_controls.hpp"
#include "ui/tabs/services.hpp"

namespace formicarium::ui {
namespace {

/// A column dropdown lists this many columns from each end. The others are selected through their headings.
constexpr int columnsListedPerEnd = 40;

/// Draws a field that shows `hint` and is cleared after each entry.
std::optional<std::string> drawCommandField(Rect box, const WidgetInfo& name, std::string_view hint) {
  auto entered = drawField(box, name, "");
  drawText(box.inset(11, 0), hint, {.colour = getTheme().muted});
  return entered && !entered->empty() ? entered : std::nullopt;
}

void drawSearchFields(Rect row, const DataTabContext& context) {
  const WidgetInfo goTo{"sheet.row", "Go to row", "Type a row's number."};
  if (auto text = drawCommandField(row.cutRight(96), goTo, "Go to row")) {
    std::erase(*text, ',');
    int number = 0;
    std::from_chars(text->data(), text->data() + text->size(), number);
    const int rows = context.metadata.outline.rows;
    if (number >= 1 && number <= rows) {
      context.grid.showRow(number - 1);
    } else {
      showNotice(fmt::format("There is no row \"{}\". They go from 1 to {}.", *text, formatInteger(rows)));
    }
  }
  row.cutRight(8);
  const WidgetInfo find{"sheet.find", "Select columns",
                        "Type part of a name, a column's number, or a range such as 3-10."};
  if (const auto text = drawCommandField(row, find, "Select: a name, or 3-10")) {
    auto found = findMatchingColumns(context.metadata.names, *text);
    if (found.empty()) showNotice(fmt::format("No column matches \"{}\".", *text));
    context.selectColumns(std::move(found));
  }
}

void drawColumnChoices(Rect& row, const DataTabContext& context) {
  const std::set<int>& columns = context.selection.columns;
  const ColumnSummary* only = columns.size() == 1 ? context.loader.getSummary(*columns.begin()) : nullptr;
  std::vector<Choice> roles{{"feature", "Feature"}, {"descriptive", "Descriptive"}, {"ignored", "Ignored"}};
  if (columns.size() == 1) roles.insert(roles.end(), {{"class_", "Class"}, {"group", "Group"}});
  const WidgetInfo role{"columns.role", "Role",
                        "The methods use features, and are judged against the class. A descriptive column "
                        "describes the clusters but does not form them. Rows with the same group "
                        "stay on one side of every split."};
  if (const auto picked = drawDropdown(row.cutRight(118), role, roles,
                                       only ? magic_enum::enum_name(only->column.role) : "Role"))
    context.setRole(columns, *magic_enum::enum_cast<Role>(*picked));
  row.cutRight(8);
  static const std::vector<Choice> types{{"numeric", "Numbers"},
                                         {"categorical", "Categories"},
                                         {"ordinal", "Ordinal"},
                                         {"multi_select", "Multi-select"}};
  const WidgetInfo type{
      "columns.type", "Type",
      "Numbers have an order and distances; categories are only equal or not. An ordinal column has ordered "
      "levels, such as never, sometimes, often. A multi-select cell lists several options."};
  if (const auto picked = drawDropdown(row.cutRight(124), type, types,
                                       only ? magic_enum::enum_name(only->column.type) : "Type"))
    context.reviseOptions(applyType(context.getOptions(), context.metadata, columns,
                                    *magic_enum::enum_cast<ColumnType>(*picked)));
  row.cutRight(8);
}

void drawSelection(Rect row, const DataTabContext& context) {
  const int count = getSize(context.selection.columns);
  if (count > 0) drawColumnChoices(row, context);
  const WidgetInfo all{
      "columns.all", count > 0 ? fmt::format("{} selected", formatInteger(count)) : "Select all",
      "Selects every column, or none. A choice for several columns spares the class and the group."};
  if (drawCheckbox(row.cutLeft(std::min(row.width(), measureTextWidth(all.label) + 30)), all, count > 0))
    context.selectColumns(count > 0
                              ? std::set<int>{}
                              : findMatchingColumns(context.metadata.names,
                                                    fmt::format("1-{}", context.metadata.names.size())));
  row.cutLeft(10);
  const char* hint = "or click headings, to change type or role";
  if (count == 0 && measureTextWidth(hint, Font::note) < row.width())
    drawText(row, hint, {Font::note, getTheme().muted});
}

/// The dropdown for the one column that has `role`. Its choices' ids are column numbers.
void drawSpecialColumn(Panel& panel, const DataTabContext& context, const WidgetInfo& name, Role role,
                       const std::optional<std::string>& columnName) {
  const std::vector<std::string>& names = context.metadata.names;
  const int current = context.metadata.findColumn(columnName);
  std::vector<Choice> choices{{"0", "None"}};
  for (int c = 0; c < getSize(names); ++c) {
    if (c < columnsListedPerEnd || c >= getSize(names) - columnsListedPerEnd || c == current ||
        c == context.selection.inspected)
      choices.push_back({std::to_string(c + 1), names[c]});
  }
  const auto picked = drawDropdown(drawLabelledRow(panel, name), name, choices, std::to_string(current + 1));
  const int column = picked ? std::stoi(*picked) - 1 : current;
  if (column == current) return;
  if (column >= 0) return context.setRole({column}, role);
  ReadOptions options = context.getOptions();
  (role == Role::class_ ? options.classColumn : options.groupColumn) = role == Role::class_ ? "none" : "";
  context.reviseOptions(options);
}

/// The choices' ids are sheet numbers from 1.
void drawSheetDropdown(Panel& panel, const DataTabContext& context) {
  const TableSummary& summary = context.metadata.outline;
  const auto guess = std::ranges::find(summary.guesses, "sheet", &Guess::option);
  const std::string& currentName = guess != summary.guesses.end() ? guess->value : summary.options.sheet;
  std::vector<Choice> choices;
  std::string current;
  for (const std::string& sheet : summary.sheets) {
    choices.push_back({std::to_string(choices.size() + 1), sheet});
    if (sheet == currentName) current = choices.back().id;
  }
  const WidgetInfo info{"read.sheet", "Sheet",
                        "The workbook's sheet to read. Another sheet resets your choices."};
  const auto picked = drawDropdown(drawLabelledRow(panel, info), info, choices, current);
  if (picked && *picked != current) context.reviseOptions({.sheet = summary.sheets[std::stoi(*picked) - 1]});
}

}  // namespace

ReadOptions DataTabContext::getOptions() const { return browser::call<service::GetReadOptions>(data.id); }

void DataTabContext::reviseOptions(const ReadOptions& requested) const {
  startService<service::ReviseReadOptions>(
      {data.id, requested, loader.hasMetadata() && differOnlyInRoles(metadata.outline.options, requested)});
}

void DataTabContext::selectColumns(std::set<int> columns) const {
  selection.inspected = columns.empty() ? -1 : *columns.begin();
  selection.columns = std::move(columns);
  if (selection.inspected >= 0) grid.showColumn(selection.inspected);
}

void drawToolbar(Rect& area, const DataTabContext& context) {
  const bool oneRow = area.width() >= 700;
  Rect bar = area.cutTop(oneRow ? 50 : 90).inset(12, 9);
  const Rect searchBox = oneRow ? bar.cutRight(290) : bar.cutBottom(32);
  if (oneRow) bar.cutRight(8);
  drawSelection(bar.cutTop(32), context);
  drawSearchFields(searchBox, context);
}

void drawInferredOptions(Panel& panel, const DataTabContext& context) {
  const TableSummary& summary = context.metadata.outline;
  panel.addHeading("How it was read",
                   "Each of these is a guess until you choose. Point at one for the reason.");
  if (!summary.sheets.empty()) drawSheetDropdown(panel, context);
  drawSpecialColumn(panel, context,
                    {"read.class", "Class",
                     "The column that results are judged against, and that features should predict. "
                     "Clustering needs none."},
                    Role::class_, summary.classColumn);
  const auto guess = std::ranges::find(summary.guesses, "classColumn", &Guess::option);
  if (guess != summary.guesses.end()) panel.addNote(guess->reason);
  panel.addGap(4);
  drawSpecialColumn(
      panel, context,
      {"read.group", "Group", "A patient or a site, say, whose rows must stay on one side of every split."},
      Role::group, summary.groupColumn);
  if (const auto importChoice = drawImportControls(panel, "read", summary.options, summary.guesses)) {
    if (const auto options = applyImportChoice(context.getOptions(), *importChoice))
      context.reviseOptions(*options);
  }
}

std::string formatPersistence(const DataSet& data) {
  if (!data.own) return "";
  const auto persistence = browser::call<service::GetPersistence>(data.id);
  return persistence.writes > 0 ? "saving"
         : persistence.failed   ? "failed"
         : persistence.kept     ? "computer"
                                : "tab";
}

void drawPersistenceControls(Panel& panel, const DataSet& data) {
  const auto persistence = browser::call<service::GetPersistence>(data.id);
  const WidgetInfo keep{"own.keep", "Keep on this computer",
                        "Whoever opens this page in this browser will find the table, until it is closed."};
  if (drawToggle(panel.allocateRow(32), keep, persistence.kept))
    startService<service::SetPersistence>(PersistenceRequest{data.id, !persistence.kept});
  if (persistence.failed) {
    panel.addWarning(
        "This browser would not store the table, so a reload will close it. Export your work to keep it.");
  } else {
    panel.addNote(persistence.kept ? "It stays until you close it here."
                                   : "It goes when you close this tab.");
  }
  panel.addGap(8);
  const bool copy = !data.basedOn.empty();
  if (!drawButton(panel.allocateRow(34),
                  {"own.close", copy ? "Undo my changes" : "Close this table",
                   "Removes it from the page and from this browser. Your file is not touched."}))
    return;
  if (findDataSet(data.basedOn)) replaceDataSet(data.id, data.basedOn);
  startService<service::CloseTable>(data.id);
}

}  // namespace formicarium::ui
