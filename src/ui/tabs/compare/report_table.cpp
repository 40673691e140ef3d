#include <fmt/format.h>

#include <numeric>

#include "base/matrix.hpp"
#include "ui/tabs/compare/report_view.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/figure.hpp"
#include "ui/widgets/shapes.hpp"

namespace formicarium::ui {
namespace {

using study::Mark;
using study::ReportCell;
using study::ReportTable;

constexpr float firstLine = 20;
constexpr float smallLine = 14;
constexpr float betweenParts = 14;

/// Formats the text under a cell's value: "±2.1 (3)".
std::string formatDetail(const ReportCell& cell) {
  std::string text = cell.spread.empty() ? "" : "±" + cell.spread;
  if (!cell.rank.empty()) text += fmt::format("{}({})", text.empty() ? "" : " ", cell.rank);
  return text;
}

std::string formatPublished(const ReportCell& cell) {
  return cell.published.empty() ? "" : "[" + cell.published + "]";
}

std::string formatCell(const ReportCell& cell) {
  std::string text = cell.text.empty() ? "not run yet" : cell.text;
  if (!cell.spread.empty()) text += " ± " + cell.spread;
  if (cell.mark == Mark::pending && !cell.text.empty()) text += " so far";
  if (!cell.rank.empty()) text += ", rank " + cell.rank;
  if (!cell.published.empty()) text += "; published: " + cell.published;
  return text + (cell.remark.empty() ? "." : ". " + cell.remark);
}

void drawMark(Rect box, Mark mark) {
  if (mark == Mark::best || mark == Mark::tied)
    fillBox(box, applyAlpha(getTheme().accent, mark == Mark::best ? 0.16F : 0.07F), 5);
  if (mark == Mark::best) strokeBox(box, getTheme().accent, 5, 2);
  if (mark == Mark::tied) strokeBox(box, applyAlpha(getTheme().accent, 0.4F), 5);
  if (mark == Mark::failed) fillBox(box, getTheme().warningBackground, 5);
}

/// The layout of a table at one font size.
class TableView {
 public:
  TableView(const ReportTable& table, bool compact, float width)
      : table_(&table),
        headingFont_(compact ? Font::tiny : Font::note),
        font_(compact ? Font::note : Font::body) {
    const float padding = compact ? 3 : 12;
    for (int column = 0; column < getSize(table.headings); ++column) {
      float needed = column == 0 ? measureTextWidth(table.headings[0], headingFont_)
                                 : measureWidestWord(table.headings[column]);
      for (const std::vector<ReportCell>& row : table.rows) {
        const ReportCell& cell = row[column];
        needed = std::max({needed, measureTextWidth(cell.text, compact ? Font::noteBold : Font::bold),
                           measureTextWidth(formatPublished(cell), Font::tiny)});
        // Space for the detail is reserved, so that the layout does not shift as results arrive.
        if (cell.mark == Mark::pending || !cell.rank.empty()) needed = std::max(needed, 44.F);
        if (cell.rank.empty()) needed = std::max(needed, measureTextWidth(formatDetail(cell), Font::tiny));
      }
      widths_.push_back(std::min(needed + padding, width * 0.5F));
    }
    splitColumns(width);
  }

  bool hasOnePart() const { return parts_.size() <= 1; }

  float getHeight() const {
    float rows = 0;
    for (const std::vector<ReportCell>& row : table_->rows) rows += measureLines(row).getHeight();
    float sum = -betweenParts;
    for (const Part& part : parts_) sum += measureHeadingHeight(part) + rows + betweenParts;
    return std::max(sum, 0.F);
  }

  void draw(Rect box, const std::string& id) const {
    for (int at = 0; at < getSize(parts_); ++at) {
      drawHeadings(box.cutTop(measureHeadingHeight(parts_[at])), parts_[at]);
      for (int index = 0; index < getSize(table_->rows); ++index) {
        const Rect row = box.cutTop(measureLines(table_->rows[index]).getHeight());
        if (!isSavingFigure())
          mirrorText(fmt::format("{}.row.{}.{}", id, at, index), row, formatAccessibleRow(index, parts_[at]));
        if (row.overlaps(getClipBox())) drawRow(row, index, parts_[at]);
      }
      box.cutTop(betweenParts);
    }
  }

 private:
  /// The columns that are drawn after the first, and their minimum width.
  struct Part {
    int first;
    int end;
    float least;
  };

  /// The lines under a row's values.
  struct Lines {
    bool detail = false;
    bool published = false;

    float getHeight() const {
      return firstLine + (detail || published ? 9.F : 6.F) + (detail ? smallLine : 0) +
             (published ? smallLine : 0);
    }
  };

  static Lines measureLines(const std::vector<ReportCell>& row) {
    Lines lines;
    for (const ReportCell& cell : row) {
      lines.detail |= cell.mark == Mark::pending || !cell.spread.empty() || !cell.rank.empty();
      lines.published |= !cell.published.empty();
    }
    return lines;
  }

  /// Splits the columns evenly into the fewest parts that fit.
  void splitColumns(float width) {
    const int columns = getSize(widths_) - 1;
    int each = columns;
    while (each > 1 && !canFit(each, width)) --each;
    const int count = columns == 0 ? 0 : (columns + each - 1) / each;
    for (int part = 0; part < count; ++part) {
      const int first = 1 + columns * part / count;
      const int end = 1 + columns * (part + 1) / count;
      parts_.push_back({first, end, computeEvenWidth(first, end, width - widths_[0])});
    }
  }

  /// Returns the equal share of `freeSpace` per column, after subtracting the columns that need more.
  float computeEvenWidth(int first, int end, float freeSpace) const {
    std::vector<float> needs(widths_.begin() + first, widths_.begin() + end);
    std::ranges::sort(needs);
    for (; needs.size() > 1 && needs.back() * static_cast<float>(needs.size()) > freeSpace; needs.pop_back())
      freeSpace -= needs.back();
    return freeSpace / static_cast<float>(needs.size());
  }

  float getColumnWidth(const Part& part, int column) const { return std::max(widths_[column], part.least); }

  float measureWidestWord(std::string_view text) const {
    float widest = 0;
    while (!text.empty()) {
      const std::string_view word = text.substr(0, text.find(' '));
      widest = std::max(widest, measureTextWidth(word, headingFont_) + 1);
      text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
    return widest;
  }

  float sumWidths(int first, int end) const {
    return std::accumulate(widths_.begin() + first, widths_.begin() + end, widths_[0]);
  }

  bool canFit(int columns, float width) const {
    for (int first = 1; first + columns <= getSize(widths_); ++first) {
      if (sumWidths(first, first + columns) > width) return false;
    }
    return true;
  }

  std::vector<std::string_view> wrapHeading(int column, const Part& part) const {
    const std::string& heading = table_->headings[column];
    return wrapText(heading, std::max(getColumnWidth(part, column) - 10, measureWidestWord(heading)),
                    headingFont_);
  }

  float measureHeadingHeight(const Part& part) const {
    std::size_t maxCount = 1;
    for (int column = part.first; column < part.end; ++column)
      maxCount = std::max(maxCount, wrapHeading(column, part).size());
    return (getLineHeight(headingFont_) - 2) * static_cast<float>(maxCount) + 6;
  }

  void drawHeadings(Rect row, const Part& part) const {
    const float line = getLineHeight(headingFont_) - 2;
    fillBox(row.cutBottom(1), getTheme().faint);
    row.cutBottom(4);
    drawText(row.cutLeft(widths_[0]).cutBottom(line), table_->headings[0], {headingFont_, getTheme().muted});
    for (int column = part.first; column < part.end; ++column) {
      Rect box = row.cutLeft(getColumnWidth(part, column));
      const std::vector<std::string_view> lines = wrapHeading(column, part);
      for (auto text = lines.rbegin(); text != lines.rend(); ++text)
        drawText(box.cutBottom(line), *text, {headingFont_, getTheme().muted, Align::centre});
    }
  }

  std::string formatAccessibleRow(int index, const Part& part) const {
    const std::vector<ReportCell>& cells = table_->rows[index];
    std::string text = cells[0].text + ".";
    for (int column = part.first; column < part.end; ++column)
      text += fmt::format(" {}: {}", table_->headings[column], formatCell(cells[column]));
    return text;
  }

  void drawRow(Rect row, int index, const Part& part) const {
    const std::vector<ReportCell>& cells = table_->rows[index];
    const bool detailed = measureLines(cells).detail;
    const int footFrom = getSize(table_->rows) - table_->footRows;
    fillBox(row.cutBottom(1),
            index + 1 == footFrom && table_->footRows > 0 ? getTheme().faint : getTheme().line);
    const Font bold = font_ == Font::body ? Font::bold : Font::noteBold;
    drawText(row.cutLeft(widths_[0]).inset(0, 2.5F).cutTop(firstLine), cells[0].text,
             {index >= footFrom ? bold : font_});
    for (int column = part.first; column < part.end; ++column) {
      const ReportCell& cell = cells[column];
      const Rect whole = row.cutLeft(getColumnWidth(part, column));
      drawMark(whole.inset(1.5F, 1.5F), cell.mark);
      if (isPointerOver(whole) && (!cell.remark.empty() || !cell.published.empty() || !cell.spread.empty())) {
        showTooltip(whole, formatCell(cell), fmt::format("{}, {}", table_->headings[column], cells[0].text));
      }
      Rect box = whole.inset(0, 2.5F);
      const Colour colour = cell.mark == Mark::failed    ? getTheme().warning
                            : cell.mark == Mark::pending ? getTheme().muted
                                                         : getTheme().text;
      drawText(box.cutTop(firstLine), cell.text.empty() && cell.mark == Mark::pending ? "–" : cell.text,
               {cell.mark == Mark::best ? bold : font_, colour, Align::centre});
      const TextStyle small{Font::tiny, getTheme().muted, Align::centre};
      if (detailed) drawFitting(box.cutTop(smallLine), cell, small);
      drawText(box.cutTop(smallLine), formatPublished(cell),
               {Font::tiny, ensureContrast(getTheme().pheromone), Align::centre});
    }
  }

  /// The rank is omitted if it does not fit beside the deviation; the tooltip has both.
  static void drawFitting(Rect box, const ReportCell& cell, const TextStyle& style) {
    const std::string detail = formatDetail(cell);
    drawText(box,
             measureTextWidth(detail, style.font) <= box.width() - 6 ? detail
                                                                     : formatDetail({.spread = cell.spread}),
             style);
  }

  const ReportTable* table_;
  Font headingFont_;
  Font font_;
  std::vector<float> widths_;
  std::vector<Part> parts_;
};

TableView fitTable(const ReportTable& table, float width) {
  const TableView isWide(table, false, width);
  return isWide.hasOnePart() ? isWide : TableView(table, true, width);
}

/// A legend entry: a swatch of its mark, or its symbol.
struct LegendEntry {
  Mark mark;
  std::string ReportCell::* part;
  const char* sign;
  const char* label;
  const char* help;
};

constexpr LegendEntry legendEntries[] = {
    {Mark::best, nullptr, "", "best", "The best mean among those compared, whether or not its lead is real."},
    {Mark::tied, nullptr, "", "cannot be told from the best",
     "A test at the 5% level finds no difference between this and the best."},
    {Mark::none, &ReportCell::spread, "±", "standard deviation",
     "How much the figure varies between splits or runs."},
    {Mark::none, &ReportCell::rank, "( )", "rank",
     "The method's place on this data set; methods that tie share their mean place."},
    {Mark::none, &ReportCell::published, "[ ]", "as published",
     "The figure that the paper prints, which was not measured here."}};

bool usesLegendEntry(const ReportTable& table, const LegendEntry& entry) {
  for (const std::vector<ReportCell>& row : table.rows) {
    for (const ReportCell& cell : row) {
      if (entry.part != nullptr ? !(cell.*entry.part).empty() : cell.mark == entry.mark) return true;
    }
  }
  return false;
}

float getSymbolWidth(const LegendEntry& entry) {
  return 5 + (entry.part != nullptr ? measureTextWidth(entry.sign, Font::note) : 16);
}

/// Returns the legend entries of `table`, wrapped at `width` and positioned from the origin.
std::vector<std::pair<const LegendEntry*, Rect>> layOutLegend(const ReportTable& table, float width) {
  std::vector<std::pair<const LegendEntry*, Rect>> key;
  Vec cursor(0, 6);
  for (const LegendEntry& entry : legendEntries) {
    if (!usesLegendEntry(table, entry)) continue;
    const float needed = getSymbolWidth(entry) + measureTextWidth(entry.label, Font::note) + 1;
    if (cursor.x + needed > width) cursor = {0, cursor.y + 22};
    key.emplace_back(&entry, Rect::fromCorner(cursor, {needed, 22}));
    cursor.x += needed + 15;
  }
  return key;
}

void drawLegendEntry(Rect box, const LegendEntry& entry) {
  showHelpTooltip(box, entry.help);
  const Rect swatch = box.cutLeft(getSymbolWidth(entry));
  drawMark(Rect::fromCorner(swatch.min() + Vec(0, 4), {16, 14}), entry.mark);
  drawText(swatch, entry.sign,
           {Font::note,
            entry.part == &ReportCell::published ? ensureContrast(getTheme().pheromone) : getTheme().text});
  drawText(box, entry.label, {Font::note, getTheme().muted});
}

}  // namespace

float reportTableHeight(const ReportTable& table, float width, bool withLegend) {
  const auto key = layOutLegend(table, width);
  return fitTable(table, width).getHeight() + (withLegend && !key.empty() ? key.back().second.bottom : 0);
}

void drawReportTable(Rect box, const ReportTable& table, const std::string& id, bool withLegend) {
  const TableView view = fitTable(table, box.width());
  view.draw(box.cutTop(view.getHeight()), id);
  if (!withLegend) return;
  for (const auto& [entry, position] : layOutLegend(table, box.width()))
    drawLegendEntry(position.translate(box.min()), *entry);
}

}  // namespace formicarium::ui
