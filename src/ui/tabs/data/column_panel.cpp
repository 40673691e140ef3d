#include "ui/tabs/data/column_panel.hpp"

#include <fmt/format.h>

#include "base/text_format.hpp"
#include "ui/tabs/data/histogram.hpp"
#include "ui/tabs/import_controls.hpp"
#include "ui/widgets/figure.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr int maxListedLevels = 30;

std::string formatStatistics(const ColumnSummary& summary) {
  const ColumnInfo& column = summary.column;
  std::string text = column.type == ColumnType::multi_select
                         ? formatCount(getSize(column.levels), "option") + ", of which a row may have several"
                         : formatCount(summary.distinct, "distinct value");
  if (column.type == ColumnType::numeric && summary.low && summary.mean && summary.high)
    text += fmt::format(" from {:.8g} to {:.8g}, with mean {}", *summary.low, *summary.high,
                        formatNumber(*summary.mean, 4));
  return fmt::format("{}; {} missing.", text, formatInteger(column.missing));
}

/// Draws the row of `levels[index]`. Returns the offset by which the user moved it: -1, 0 or 1.
int drawLevelRow(Rect row, std::span<const std::string> levels, int index) {
  const std::string id = fmt::format("level.{}", index + 1);
  const WidgetInfo down{id + ".down", "↓", fmt::format("Moves “{}” down the list.", levels[index]),
                        index + 1 == getSize(levels)};
  const WidgetInfo up{id + ".up", "↑", fmt::format("Moves “{}” up the list.", levels[index]), index == 0};
  const Rect downBox = row.cutRight(34);
  row.cutRight(4);
  const Rect upBox = row.cutRight(34);
  row.cutRight(6);
  mirrorText(id, row, levels[index]);
  drawText(row.cutLeft(22), formatInteger(index + 1), {Font::note, getTheme().muted});
  drawText(row, levels[index], {Font::note});
  const bool movedUp = drawButton(upBox, up);
  return static_cast<int>(drawButton(downBox, down)) - static_cast<int>(movedUp);
}

void drawLevelOrder(Panel& panel, const DataTabContext& context, const ColumnInfo& column) {
  panel.addHeading("Order, lowest first", "Levels that are near in this order count as more alike.");
  // The options include a pending change, so that a click during a read builds on the previous click.
  const ReadOptions options = context.getOptions();
  const ColumnOptions* specified = findColumnOptions(options, column.name);
  std::vector<std::string> levels =
      specified && !specified->levels.empty() ? specified->levels : column.levels;
  const std::vector<std::string> shown = levels;
  for (int i = 0; i < std::min(getSize(shown), maxListedLevels); ++i) {
    const int target = i + drawLevelRow(panel.allocateRow(30).inset(0, 2), shown, i);
    if (target != i && target >= 0 && target < getSize(levels)) std::swap(levels[i], levels[target]);
  }
  if (getSize(shown) > maxListedLevels)
    panel.addNote(fmt::format("And {} more.", formatInteger(getSize(shown) - maxListedLevels)));
  if (drawButton(panel.allocateRow(28), {"levels.reverse", "Reverse the order"}, ButtonStyle::link))
    std::ranges::reverse(levels);
  if (levels != shown) context.reviseOptions(applyLevels(options, column.name, std::move(levels)));
  panel.addGap(6);
}

void drawMissingCodes(Panel& panel, const DataTabContext& context, const ColumnInfo& column) {
  const ReadOptions options = context.getOptions();
  const ColumnOptions* specified = findColumnOptions(options, column.name);
  const std::string codes = specified ? joinMarkers(specified->missing) : "";
  const int selectedCount = getSize(context.selection.columns);
  panel.addNote(selectedCount > 1
                    ? fmt::format("Missing codes, for the {} selected columns", formatInteger(selectedCount))
                    : "Missing codes of this column");
  const WidgetInfo info{"column.missing", "Missing codes",
                        "Values that stand for no answer, such as -99, with semicolons between them."};
  if (const auto entered = drawField(panel.allocateRow(36).inset(0, 3), info, codes);
      entered && *entered != codes)
    context.reviseOptions(
        applyMissingCodes(options, context.metadata, context.selection.columns, splitMarkers(*entered)));
  panel.addGap();
}

}  // namespace

void drawColumnFigure(Panel& panel, const char* id, const ColumnSummary& summary,
                      const TableSummary& outline) {
  const Histogram& histogram = summary.histogram;
  const bool isClass = summary.column.role == Role::class_;
  const Rect box =
      panel.allocateRow(measureHistogramHeight(histogram, outline.classes, panel.getWidth()) + 6).inset(0, 3);
  drawFigure({id, "Histogram of " + summary.column.name,
              outline.classColumn && !isClass ? "Rows by value and by " + *outline.classColumn + "."
                                              : "Rows by value."},
             box, [&](Rect position) { drawHistogram(position, histogram, outline.classes); });
  mirrorText(std::string(id) + ".bins", box, formatHistogram(histogram));
  panel.addGap();
}

void drawColumnDetails(Panel& panel, const DataTabContext& context, const ColumnSummary& summary) {
  const ColumnInfo& column = summary.column;
  // A heading has one line, and a name may be a whole survey question.
  if (measureTextWidth(column.name, Font::heading) < panel.getWidth() - 30) {
    panel.addHeading(column.name, "The column that you selected last.");
  } else {
    panel.addParagraph(column.name, {Font::bold});
    panel.addGap(4);
  }
  panel.addParagraph(formatStatistics(summary), {Font::note});
  panel.addNote(fmt::format("Type: {}. {}\nRole: {}. {}", getTypeLabel(column.type), column.typeReason,
                            getTypeLabel(column.role), column.roleReason));
  drawColumnFigure(panel, "histogram", summary, context.metadata.outline);
  if (column.type == ColumnType::ordinal) drawLevelOrder(panel, context, column);
  drawMissingCodes(panel, context, column);
}

}  // namespace formicarium::ui
