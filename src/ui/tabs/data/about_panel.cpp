// The Data tab's details.
#include <fmt/format.h>

#include "base/text_format.hpp"
#include "ui/tabs/data/column_panel.hpp"
#include "ui/tabs/data/panels.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr int columnsListed = 6;

void drawDescription(Panel& panel, const DataSet& data) {
  panel.addHeading(data.title, "What the rows are, and where they come from.");
  if (!data.about.empty()) panel.addParagraph(data.about);
  panel.addGap(4);
  if (!data.credit.empty()) panel.addNote("Credit: " + data.credit);
  if (!data.origin.empty()) panel.addNote("Source: " + data.origin);
  if (!data.note.empty()) panel.addNote("Note: " + data.note);
  if (!data.basedOn.empty()) {
    panel.addGap(6);
    panel.addWarning(
        "You have changed how this set is read, so it counts as your own table. A link does not hold the "
        "changes; saved work does.");
  }
  panel.addGap();
}

void drawSuspectColumns(Panel& panel, const DataTabContext& context) {
  const TableMetadata& metadata = context.metadata;
  if (metadata.outline.warnings.empty()) return;
  panel.addHeading("Check these", "Things in the table that could make a result look better than it is.");
  for (const Diagnostic& warning : std::span(metadata.outline.warnings)
                                       .first(std::min(getSize(metadata.outline.warnings), columnsListed))) {
    panel.addWarning(warning.message);
    panel.addGap(4);
  }
  int offered = 0;
  for (const auto& [index, column] : metadata.suspect) {
    const bool leak = column.likelyLeak && column.role == Role::feature;
    const bool group = column.suggestedGroup && !metadata.outline.groupColumn;
    if ((!leak && !group) || ++offered > columnsListed) continue;
    const WidgetInfo fix{fmt::format("fix.{}", index + 1),
                         fmt::format("{} “{}”", leak ? "Ignore" : "Group the rows by", column.name)};
    if (drawButton(panel.allocateRow(28), fix, ButtonStyle::link))
      context.setRole({index}, leak ? Role::ignored : Role::group);
  }
  panel.addGap();
}

void drawIgnored(Panel& panel, const DataTabContext& context) {
  const TableMetadata& metadata = context.metadata;
  if (metadata.ignoredCount == 0) return;
  panel.addHeading("Ignored columns", "No method sees these. Exports of the whole table keep them.",
                   formatInteger(metadata.ignoredCount));
  const int listed = std::min(getSize(metadata.ignored), columnsListed);
  for (const auto& [index, column] : std::span(metadata.ignored).first(listed)) {
    Rect row = panel.allocateRow(24);
    if (drawButton(row.cutRight(44),
                   {fmt::format("use.{}", index + 1), "Use it", "Makes “" + column.name + "” a feature."},
                   ButtonStyle::link))
      context.setRole({index}, Role::feature);
    drawText(row, column.name, {Font::bold});
    mirrorText(fmt::format("ignored.{}", index + 1), row, column.name);
    panel.addNote(column.roleReason);
  }
  if (metadata.ignoredCount > listed)
    panel.addNote(fmt::format("And {} more.", formatInteger(metadata.ignoredCount - listed)));
  panel.addGap();
}

void drawFamily(Panel& panel, const WidgetInfo& family, const std::vector<std::string>& sentences) {
  if (drawDisclosure(panel.allocateRow(28), family, isSectionExpanded(family.id, true)))
    toggleSection(family.id);
  if (!isSectionExpanded(family.id, true)) return;
  for (const std::string& sentence : sentences) panel.addParagraph(sentence, {Font::note});
  panel.addGap(4);
}

void drawPreparation(Panel& panel, const Preparation* preparation) {
  panel.addHeading(
      "What preparation does",
      "Each family of methods works on its own copy of the table. This is at the default settings.");
  if (!preparation) return panel.addNote("Working it out…");

  drawFamily(panel, {"preparation.categorical", "For clustering by modes"}, preparation->categorical);
  drawFamily(panel, {"preparation.means", "For clustering by means"}, preparation->means);
  drawFamily(panel, {"preparation.selection", "For selecting features"}, preparation->selection);
}

}  // namespace

void drawAbout(Panel& panel, const DataTabContext& context) {
  if (const ColumnSummary* summary = context.loader.getSummary(context.selection.inspected))
    drawColumnDetails(panel, context, *summary);
  drawDescription(panel, context.data);
  drawSuspectColumns(panel, context);
  drawIgnored(panel, context);
  // With no column selected, this is the legend of the small histograms.
  if (const ColumnSummary* classes = context.loader.getClassSummary();
      classes && context.selection.inspected < 0) {
    panel.addHeading("Classes",
                     "The rows in each class. The small histograms over the columns use these colours.");
    drawColumnFigure(panel, "classes", *classes, context.metadata.outline);
  }
  drawPreparation(panel, context.loader.getPreparation());
}

}  // namespace formicarium::ui
