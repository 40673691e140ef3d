#include "ui/tabs/data/data_grid.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "base/text_format.hpp"
#include "ui/platform/input.hpp"
#include "ui/platform/window.hpp"
#include "ui/tabs/data/histogram.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float rowHeight = 26;
constexpr float minColumnWidth = 138;
constexpr float maxColumnWidth = 220;
constexpr float headingHeight = 116;
/// These apply to a table with long names, such as survey questions, which get two lines.
constexpr float minLongNameColumnWidth = 190;
constexpr float secondLineHeight = 14;
constexpr float barWidth = 16;
constexpr float padding = 9;

bool hasLongNames(const TableMetadata& metadata) {
  const auto sample = std::span(metadata.names).first(std::min(getSize(metadata.names), 50));
  return std::ranges::any_of(sample, [](const std::string& name) { return name.size() > 32; });
}

std::string formatMissing(int count) {
  return count == 0 ? "none missing" : formatInteger(count) + " missing";
}

std::string formatHeadingHelp(const ColumnInfo& column) {
  return fmt::format("{}\n{} {}", column.name, column.typeReason, column.roleReason);
}

void drawSummary(Rect box, const ColumnSummary& summary, int classes) {
  const ColumnInfo& column = summary.column;
  const Theme& t = getTheme();
  Rect kind = box.cutTop(19);
  const bool special = column.role == Role::class_ || column.role == Role::group;
  kind.left = drawText(kind, fmt::format("{} · ", getTypeLabel(column.type)), {Font::note, t.muted}).right;
  kind.right += padding - 2;
  if (column.likelyLeak && column.role == Role::feature) {
    drawText(kind, "leak?", {Font::noteBold, t.warning});
  } else {
    drawText(kind, getTypeLabel(column.role),
             {column.role == Role::feature ? Font::note : Font::noteBold, special ? t.accent : t.muted});
  }
  drawText(box.cutBottom(20), formatMissing(column.missing),
           {Font::tiny, column.missing > 0 ? t.warning : t.muted});
  box.cutTop(5);
  drawSmallHistogram(box, summary.histogram, classes, column.role == Role::ignored);
}

/// Returns true on a click.
bool drawHeading(Rect box, const TableLoader& loader, int index, bool selected) {
  const TableMetadata& metadata = *loader.getMetadata();
  const std::string& name = metadata.names[index];
  const ColumnSummary* summary = loader.getSummary(index);
  Control control{.id = fmt::format("column.{}", index + 1),
                  .role = ControlRole::toggle,
                  .label = name,
                  .selected = selected,
                  .box = box};
  if (summary) {
    const ColumnInfo& column = summary->column;
    control.label += fmt::format(": {}, {}, {}", getTypeLabel(column.type), getTypeLabel(column.role),
                                 formatMissing(column.missing));
    control.help = formatHeadingHelp(column);
  }
  const Interaction interaction = registerControl(std::move(control));
  if (selected || interaction.hovered)
    fillBox(box, selected ? getTheme().accentBackground : getTheme().viewBackground);
  box = box.inset(padding, 4);
  const bool twoLines = hasLongNames(metadata);
  Rect title = box.cutTop(twoLines ? 26 + secondLineHeight : 26);
  const Rect tick = Rect::fromCentre(title.cutRight(15).cutTop(26).centre(), {15, 15});
  if (selected) {
    fillBox(tick, getTheme().accent, 4);
    drawIcon(tick.centre(), Icon::check, getTheme().panelBackground, 0.8F);
  } else {
    strokeBox(tick, interaction.hovered ? getTheme().accent : getTheme().faint, 4);
  }
  title.cutRight(4);
  const bool ignored = summary && summary->column.role == Role::ignored;
  const Colour colour = ignored ? getTheme().muted : getTheme().text;
  if (twoLines) {
    title.cutTop(3);
    drawParagraph(title, name, {Font::noteBold, colour});
  } else {
    drawText(title, name, {Font::bold, colour});
  }
  if (summary) drawSummary(box, *summary, getSize(metadata.outline.classes));
  return interaction.clicked;
}

void drawCell(Rect box, const std::string& text, const ColumnInfo* column,
              std::span<const std::string> classes) {
  const Align align = column && column->type == ColumnType::numeric ? Align::right : Align::left;
  if (text.empty()) fillBox(box.inset(1), getTheme().warningBackground);
  box = box.inset(padding, 0);
  if (text.empty()) {
    drawText(box, "?", {Font::note, getTheme().warning, align});
    return;
  }
  if (column && column->role == Role::class_) {
    const auto coloured = classes.first(std::min(getSize(classes), Histogram::maxClasses));
    const int series = static_cast<int>(std::ranges::find(coloured, text) - coloured.begin());
    drawMarker(box.cutLeft(16).centre() - Vec(3, 0), 4, series,
               series < getSize(coloured) ? getSeriesColour(series) : getTheme().faint);
  }
  drawText(box, text,
           {Font::note, column && column->role == Role::ignored ? getTheme().muted : getTheme().text, align});
  if (isPointerOver(box) && measureTextWidth(text, Font::note) > box.width())
    showHelpTooltip(box, std::string_view(text).substr(0, 600));
}

}  // namespace

IndexRange DataGrid::Scroll::getVisibleRange(double from) const {
  const int first = static_cast<int>(std::clamp(from, 0.0, getMaxPosition()));
  return {first, std::min(size, static_cast<int>(std::ceil(std::clamp(from, 0.0, getMaxPosition()) + span))) -
                     first};
}

void DataGrid::Scroll::drawBar(Rect track, bool upright) {
  if (getMaxPosition() <= 0) return;
  // A vertical slider counts from the bottom, so that the arrow keys scroll in their own direction.
  const double steps = std::ceil(getMaxPosition());
  const auto asSlider = [&](double value) { return upright ? steps - value : value; };
  const Interaction interaction =
      registerControl({.id = upright ? "sheet.down" : "sheet.across",
                       .role = ControlRole::slider,
                       .label = upright ? "First row in view" : "First column in view",
                       .text = formatInteger(getVisibleRange(position).first + 1),
                       .value = asSlider(std::ceil(position)),
                       .steps = steps,
                       .box = track});
  const auto along = [&](Vec point) { return upright ? point.y : point.x; };
  const float freeSpace = along(track.size());
  const float thumb =
      std::min(freeSpace / 2 + freeSpace / 3, std::max(36.F, freeSpace * static_cast<float>(span / size)));
  const auto thumbStart = [&] {
    return along(track.min()) + (freeSpace - thumb) * static_cast<float>(position / getMaxPosition());
  };

  if (interaction.held && ImGui::IsMouseClicked(0)) {
    dragOffset = along(ImGui::GetMousePos()) - thumbStart();
    if (dragOffset < 0 || dragOffset > thumb) dragOffset = thumb / 2;
  }
  if (interaction.held)
    position = getMaxPosition() * (along(ImGui::GetMousePos()) - dragOffset - along(track.min())) /
               (freeSpace - thumb);
  if (interaction.entered)
    position = asSlider(static_cast<int>(std::strtol(interaction.entered->c_str(), nullptr, 10)));
  position = std::clamp(position, 0.0, getMaxPosition());
  const float start = thumbStart();
  const Rect knob = upright ? Rect{track.left, start, track.right, start + thumb}
                            : Rect{start, track.top, start + thumb, track.bottom};
  fillBox(knob.inset(4), interaction.hovered || interaction.held ? getTheme().muted : getTheme().faint, 4);
}

void DataGrid::handleKeys() {
  if (frameDrawn_ + 1 != ImGui::GetFrameCount()) return;
  const auto step = [](std::string_view on, std::string_view back) {
    return consumeKey(on) - consumeKey(back);
  };
  rowScroll_.position += step("ArrowDown", "ArrowUp") +
                         step("PageDown", "PageUp") * std::max(1.0, std::floor(rowScroll_.span)) +
                         step("End", "Home") * rowScroll_.getMaxPosition();
  columnScroll_.position +=
      step("ArrowRight", "ArrowLeft") +
      step("Shift+ArrowRight", "Shift+ArrowLeft") * std::max(1.0, std::floor(columnScroll_.span));
}

void DataGrid::drawHeadings(Rect box, const TableLoader& loader, ColumnSelection& selection) const {
  const Clip clip(box);
  for (int c = getVisibleColumns().first; c < getVisibleColumns().end(); ++c) {
    const Rect position =
        Rect::fromCorner({box.left + columnScroll_.getOffset(c, columnScroll_.position), box.top},
                         {columnScroll_.pitch, box.height()});
    if (drawHeading(position, loader, c, selection.columns.contains(c))) selection.toggleColumn(c);
    fillBox({position.right - 1, position.top, position.right, position.bottom}, getTheme().line);
  }
}

void DataGrid::drawRows(Rect gutter, Rect box, const TableLoader& loader, const ColumnSelection& selection,
                        double top) const {
  const IndexRange shown = rowScroll_.getVisibleRange(top);
  const auto getRowIn = [&](Rect strip, int row) {
    return Rect::fromCorner({strip.left, strip.top + rowScroll_.getOffset(row, top)},
                            {strip.width(), rowHeight});
  };
  {
    const Clip clip(gutter);
    for (int r = shown.first; r < shown.end(); ++r)
      drawText(getRowIn(gutter, r).inset(padding, 0), formatInteger(r + 1),
               {Font::note, getTheme().muted, Align::right});
  }
  const Clip clip(box);
  for (int c = getVisibleColumns().first; c < getVisibleColumns().end(); ++c) {
    Rect strip = Rect::fromCorner({box.left + columnScroll_.getOffset(c, columnScroll_.position), box.top},
                                  {columnScroll_.pitch, box.height()});
    strip.bottom = std::min(strip.bottom, getRowIn(strip, shown.end()).top);
    if (selection.columns.contains(c)) fillBox(strip, applyAlpha(getTheme().accentBackground, 0.6F));
    const ColumnSummary* summary = loader.getSummary(c);
    for (int r = shown.first; r < shown.end(); ++r) {
      Rect cell = getRowIn(strip, r);
      if (const std::string* text = loader.getCell(r, c))
        drawCell(cell, *text, summary ? &summary->column : nullptr, loader.getMetadata()->outline.classes);
      fillBox(cell.cutBottom(1), applyAlpha(getTheme().line, 0.6F));
    }
    fillBox(strip.cutRight(1), getTheme().line);
  }
}

/// Publishes the visible rows for screen readers once scrolling has stopped.
void DataGrid::mirrorRows(Rect box, const TableLoader& loader) {
  const double position = rowScroll_.position + columnScroll_.position;
  if (std::exchange(lastIndex_, position) != position) {
    requestFrame();
  } else {
    mirroredText_.clear();
    for (int r = getVisibleRows().first; r < getVisibleRows().end(); ++r) {
      mirroredText_ += fmt::format("Row {}:", r + 1);
      for (int c = getVisibleColumns().first; c < getVisibleColumns().end(); ++c) {
        if (const std::string* text = loader.getCell(r, c))
          mirroredText_.append(" ").append(text->empty() ? "missing" : *text).append(";");
      }
      mirroredText_ += '\n';
    }
  }
  mirrorText("sheet.cells", box, mirroredText_);
}

void DataGrid::draw(Rect box, const TableLoader& loader, ColumnSelection& selection) {
  const TableSummary& summary = loader.getMetadata()->outline;
  frameDrawn_ = ImGui::GetFrameCount();
  fillBox(box, getTheme().panelBackground);
  fillBox(box.cutTop(1), getTheme().line);
  const float gutterWidth =
      std::ceil(measureTextWidth(formatInteger(std::max(summary.rows, 100)), Font::note)) + 2 * padding + 2;
  const float freeSpace = box.width() - gutterWidth - barWidth;
  const bool twoLines = hasLongNames(*loader.getMetadata());
  const float pitch = std::clamp(std::floor(freeSpace / static_cast<float>(summary.columnCount)),
                                 twoLines ? minLongNameColumnWidth : minColumnWidth, maxColumnWidth);
  Rect lowBar = box.cutBottom(pitch * static_cast<float>(summary.columnCount) > freeSpace ? barWidth : 0);
  Rect headings = box.cutTop(twoLines ? headingHeight + secondLineHeight : headingHeight);
  fillBox(box.cutTop(1), getTheme().faint);
  const Rect sideBar = box.cutRight(barWidth);
  const Vec moved = consumeScroll({box.left, headings.top, box.right, box.bottom});
  const Rect gutter = box.cutLeft(gutterWidth);
  headings.left = lowBar.left = box.left;
  headings.right = lowBar.right = box.right;
  if (box.empty()) return;
  rowScroll_ = {rowScroll_.position + moved.y / rowHeight, box.height() / rowHeight, summary.rows, rowHeight};
  columnScroll_ = {columnScroll_.position + moved.x / pitch, box.width() / pitch, summary.columnCount, pitch};
  for (Scroll* scroll : {&rowScroll_, &columnScroll_})
    scroll->position = std::clamp(scroll->position, 0.0, scroll->getMaxPosition());
  rowScroll_.drawBar(sideBar, true);
  columnScroll_.drawBar(lowBar, false);

  // After a long jump the loaded rows stay visible until the new ones arrive, to avoid a blank grid.
  const IndexRange held = loader.getLoadedRows();
  const double top = held.count < rowScroll_.span
                         ? rowScroll_.position
                         : std::clamp<double>(rowScroll_.position, held.first, held.end() - rowScroll_.span);
  fillBox({box.left - 1, headings.top, box.left,
           std::min(box.bottom, box.top + rowScroll_.getOffset(summary.rows, top))},
          getTheme().line);
  drawHeadings(headings, loader, selection);
  drawRows(gutter, box, loader, selection, top);
  mirrorRows(box, loader);
}

}  // namespace formicarium::ui
