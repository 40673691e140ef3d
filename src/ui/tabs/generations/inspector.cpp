#include "ui/tabs/generations/inspector.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "ui/tabs/generations/card.hpp"
#include "ui/tabs/generations/sections.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float rowHeight = 23;
constexpr int maxCategories = 12;
constexpr int maxClustersListed = 40;

/// Draws right-aligned cells of `width`; `first` gets the remaining width.
Rect drawCells(Rect line, std::initializer_list<std::string> cells, float width, const TextStyle& style) {
  const Rect first = line.cutLeft(line.width() - width * static_cast<float>(cells.size()));
  for (const std::string& cell : cells)
    drawText(line.cutLeft(width), cell, {style.font, style.colour, Align::right});
  return first;
}

/// Formats each column's contribution to the row's distance from one centre.
std::string formatDistance(const GenerationScene& scene, const RowArithmetic& sums, int cluster) {
  constexpr int maxParts = 8;
  std::vector<std::string> parts;
  int left = 0;
  for (int i = 0; i < sums.parts.columns; ++i) {
    // The last part of a probabilistic distance, the cluster's weight, is listed first.
    const int j = scene.centre.probabilistic ? (i + sums.parts.columns - 1) % sums.parts.columns : i;
    const double part = sums.parts[cluster][j];
    if (part == 0 && scene.centre.countsMismatches) continue;
    if (getSize(parts) == maxParts) {
      ++left;
    } else {
      parts.push_back(part == 1 && scene.centre.countsMismatches
                          ? sums.columns[j]
                          : fmt::format("{} ({:.3g})", sums.columns[j], part));
    }
  }
  if (left > 0) parts.push_back(formatCount(left, "other"));
  if (parts.empty()) return fmt::format("It equals {} {}.", scene.centre.noun, cluster + 1);
  return fmt::format("Its distance of {:.4g} from {} {} comes from {}.", sums.distances[cluster],
                     scene.centre.noun, cluster + 1, formatList(parts));
}

void drawArithmetic(Panel& panel, const GenerationScene& scene, const RowArithmetic& sums,
                    const ClusteringViewData& viewData) {
  const TextStyle muted{Font::note, getTheme().muted};
  const bool fuzzy = scene.fuzzy;
  const float width = (panel.getWidth() - 44) / 3;
  const Rect header = panel.allocateRow(rowHeight);
  drawText(drawCells(header, {"distance", fuzzy ? "term" : "", "membership"}, width, muted), "cluster",
           muted);
  showHelpTooltip(
      header, scene.centre.probabilistic
                  ? "A term is exp(least distance − distance), and a membership is its share of their sum."
              : fuzzy ? "A term is (least distance / distance) to the power 1/(α − 1), and a membership is "
                        "its share of their sum."
                      : "The nearest centre takes the whole row.");
  for (int cluster = 0; cluster < std::min(scene.k, maxClustersListed); ++cluster) {
    const Rect line = panel.allocateRow(rowHeight);
    const std::string distance = fmt::format("{:.4g}", sums.distances[cluster]);
    const std::string fraction = fmt::format("{:.3f}", sums.computed[cluster]);
    const bool largest = sums.computed[cluster] == std::ranges::max(sums.computed);
    drawClusterLabel(drawCells(line, {distance, fuzzy ? formatNumber(sums.terms[cluster]) : "", fraction},
                               width, {largest ? Font::noteBold : Font::note}),
                     cluster, viewData.colours[cluster]);
    mirrorText("row.cluster", line,
               fmt::format("Cluster {}: distance {}, membership {}", cluster + 1, distance, fraction));
  }
  const auto describe = [&](const std::string& text) {
    panel.addGap(4);
    panel.addNote(text);
  };
  // Only the two nearest clusters are expanded; the table lists all of them.
  const auto findNearestExcept = [&](int skipped) {
    int nearest = -1;
    for (int l = 0; l < scene.k; ++l) {
      if (l != skipped && (nearest < 0 || sums.distances[l] < sums.distances[nearest])) nearest = l;
    }
    return nearest;
  };
  const int nearest = findNearestExcept(-1), second = findNearestExcept(nearest);
  describe(formatDistance(scene, sums, nearest));
  if (second >= 0) describe(formatDistance(scene, sums, second));
  if (fuzzy && second >= 0) describe(sums.lines[second]);
  for (const std::string& remark : std::span(sums.lines).subspan(scene.k)) describe(remark);
}

}  // namespace

const ClusteringDetail* Inspector::fetchDetail(const ClusteringRef& ref) {
  detailUpToDate_ = details_.get(client_, {ref, selection_.map}) != nullptr;
  return details_.getLatest().get();
}

const RowDetail* Inspector::fetchRow(const ClusteringRef& ref) {
  return rows_.get(client_, {ref, *selection_.row}).get();
}

void Inspector::drawVote(Panel& panel, const ClusteringRef& ref, const ClusteringViewData& viewData) {
  const auto vote = votes_.get(client_, {ref, opened_->cluster, opened_->column});
  if (!vote) return;
  // Many categories are truncated to those with the largest weights; few keep their order.
  std::vector<double> heaviest = vote->weights;
  std::ranges::sort(heaviest);
  const double minValue = heaviest[std::max(getSize(heaviest) - maxCategories, 0)];
  const int lines = std::min(getSize(heaviest), maxCategories);
  Rect card = panel.allocateRow(rowHeight * static_cast<float>(lines + 1) + 14).inset(0, 2);
  fillBox(card, getTheme().panelBackground, 8);
  card = card.inset(10, 5);
  const TextStyle muted{Font::note, getTheme().muted};
  showHelpTooltip(
      card,
      "A mode takes the category with the most weight: the sum of membership to the power α over its rows.");
  drawText(drawCells(card.cutTop(rowHeight), {"rows", "weight"}, 60, muted),
           fmt::format("In cluster {}", opened_->cluster + 1), muted);
  for (int category = 0; category < getSize(heaviest) && card.height() > rowHeight / 2; ++category) {
    const double weight = vote->weights[category];
    if (weight < minValue || (weight == minValue && minValue == 0 && getSize(heaviest) > lines)) continue;
    const Rect line = card.cutTop(rowHeight);
    const TextStyle style{category == vote->mode ? Font::noteBold : Font::note};
    Rect label =
        drawCells(line, {formatInteger(vote->rows[category]), fmt::format("{:.2f}", weight)}, 60, style);
    drawFraction(
        label.cutRight(label.width() * 0.4F).inset(0, 7), heaviest.back() > 0 ? weight / heaviest.back() : 0,
        category == vote->mode ? getSeriesColour(viewData.colours[opened_->cluster]) : getTheme().faint);
    drawText(label, vote->categories[category], style);
    mirrorText("vote", line,
               fmt::format("{}: {}, weight {:.2f}", vote->categories[category],
                           formatCount(vote->rows[category], "row"), weight));
  }
}

void Inspector::drawCentreEntries(Panel& panel, const ClusteringDetail& detail, int column,
                                  float labelWidth) {
  const TextStyle labelStyle{Font::note, getTheme().muted};
  const bool labelFits = measureTextWidth(scene_.columns[column], Font::note) < labelWidth - 4;
  if (!labelFits) panel.addParagraph(scene_.columns[column], labelStyle);
  const float width = (panel.getWidth() - labelWidth) / static_cast<float>(pager_.count);
  float height = rowHeight;
  for (int l = pager_.first; l < pager_.first + pager_.count; ++l)
    height = std::max(height, measureParagraphHeight(detail.centres[l][column], width - 7, Font::note) + 5);
  Rect line = panel.allocateRow(height);
  if (!line.overlaps(getClipBox().inset(-2 * rowHeight))) return;
  const Rect label = line.cutLeft(labelWidth);
  if (labelFits) drawParagraph(label.inset(0, 2), scene_.columns[column], labelStyle);
  for (int l = pager_.first; l < pager_.first + pager_.count; ++l) {
    const Rect cell = line.cutLeft(width);
    const bool open = opened_ && opened_->cluster == l && opened_->column == column;
    const Interaction interaction =
        registerControl({.id = fmt::format("mode.{}.{}", l + 1, column + 1),
                         .role = scene_.centre.hasVotes ? ControlRole::toggle : ControlRole::text,
                         .label = fmt::format("{} of cluster {}: {}", scene_.columns[column], l + 1,
                                              detail.centres[l][column]),
                         .selected = open,
                         .box = cell});
    if (interaction.hovered || open) fillBox(cell, getTheme().accentBackground, 5);
    drawParagraph(cell.inset(3, 2), detail.centres[l][column],
                  {Font::note, open ? getTheme().accent : getTheme().text});
    if (interaction.clicked) opened_ = open ? std::nullopt : std::optional(ModeEntryIndex{l, column});
  }
}

void Inspector::drawCentres(Panel& panel, const ClusteringRef& ref, const ClusteringDetail& detail) {
  if (scene_.centre.probabilistic)
    return distributions_.drawCentres(panel, scene_.centre, detail.distributions, detail.viewData.colours);
  const float labelWidth = std::clamp(panel.getWidth() - 110.F * static_cast<float>(scene_.k),
                                      std::min(panel.getWidth() * 0.28F, 150.F), 280.F);
  Rect title = panel.allocateRow(28);
  pager_.handleInput(title, "centres", scene_.k, static_cast<int>((panel.getWidth() - labelWidth) / 62));
  const Rect heading = drawText(title, scene_.centre.title, {Font::heading});
  showHelpTooltip(heading, scene_.centre.help);
  title.left = heading.right + 10;
  if (scene_.centre.hasVotes) drawText(title, "Click one for its counts", {Font::note, getTheme().muted});
  const float width = (panel.getWidth() - labelWidth) / static_cast<float>(pager_.count);
  Rect header = panel.allocateRow(rowHeight);
  header.cutLeft(labelWidth);
  for (int l = pager_.first; l < pager_.first + pager_.count; ++l)
    drawClusterLabel(header.cutLeft(width).inset(3, 0), l, detail.viewData.colours[l]);
  for (int column = 0; column < columnLimit_.clamp(detail.centres.columns); ++column) {
    drawCentreEntries(panel, detail, column, labelWidth);
    if (opened_ && opened_->column == column) drawVote(panel, ref, detail.viewData);
  }
  columnLimit_.drawButton(panel, detail.centres.columns);
}

void Inspector::drawTables(Rect box, const ClusteringRef& ref, const ClusteringDetail& detail) {
  const bool both = box.width() >= 700;
  const float margin = both ? 22 : 12;
  if (!both) {
    static const std::vector<Choice> tables{{"clusters", "Clusters"}, {"rows", "Rows"}};
    if (const auto picked = drawSegments(box.cutTop(34).inset(margin, 3), {"table", "Table"}, tables,
                                         showingRows_ ? "rows" : "clusters"))
      showingRows_ = *picked == "rows";
  }
  if (both || showingRows_) {
    Rect rows = both ? box.cutRight(box.width() * 0.5F) : box;
    rows = {rows.left + (both ? 6 : margin), rows.top + 4, rows.right - margin, rows.bottom - 4};
    drawMembers(rows, ref, detail);
  }
  if (!both && showingRows_) return;
  Panel panel("clusters", box, {margin, 4});
  drawCentres(panel, ref, detail);
}

void Inspector::drawAmbiguousRows(Panel& panel, const ClusteringDetail& detail) {
  if (detail.ambiguous.empty()) return;
  panel.addHeading("Most ambiguous rows",
                   scene_.fuzzy
                       ? "The rows whose two largest memberships are closest, with the gap between those."
                       : "The rows that are most nearly as close to a second centre; the gap is 1 less the "
                         "ratio of the two distances.");
  for (int i = 0; i < getSize(detail.ambiguous); ++i) {
    const AmbiguousRow& row = detail.ambiguous[i];
    Rect line = panel.allocateRow(rowHeight);
    const std::string gap = fmt::format("gap {:.2f}", row.margin);
    const Interaction interaction =
        registerControl({.id = fmt::format("ambiguous.{}", i + 1),
                         .label = fmt::format("{}: cluster {} or {}, {}", detail.ambiguousNames[i],
                                              row.cluster + 1, row.runnerUp + 1, gap),
                         .box = line});
    if (interaction.hovered) fillBox(line.inset(-4, 0), getTheme().accentBackground, 5);
    drawText(line.cutRight(70), gap, {Font::note, getTheme().muted, Align::right});
    drawClusterLabel(line.cutRight(36), row.runnerUp, detail.viewData.colours[row.runnerUp]);
    drawText(line.cutRight(22), "or", {Font::note, getTheme().muted});
    drawClusterLabel(line.cutRight(36), row.cluster, detail.viewData.colours[row.cluster]);
    drawText(line, detail.ambiguousNames[i], {Font::note, getTheme().accent});
    if (interaction.clicked) selection_.row = row.row;
  }
}

void Inspector::drawRow(Panel& panel, const ClusteringRef& ref, const ClusteringViewData& viewData) {
  const int row = *selection_.row;
  fetchRow(ref);
  const RowDetail* detail = rows_.getLatest().get();
  Rect title = panel.allocateRow(30);
  if (drawIconButton(title.cutRight(30), {"row.close", "Close this row"}, Icon::close))
    selection_.row.reset();
  if (drawIconButton(title.cutRight(30), {"row.next", "Next row", "", row + 1 == scene_.rows}, Icon::forward))
    selection_.row = row + 1;
  if (drawIconButton(title.cutRight(30), {"row.previous", "Previous row", "", row == 0}, Icon::back))
    selection_.row = row - 1;
  if (!detail) return;
  mirrorText("row.name", drawText(title, detail->name, {Font::heading}), detail->name);
  if (!detail->className.empty()) panel.addNote("Its true class is " + detail->className + ".");
  drawArithmetic(panel, scene_, detail->arithmetic, viewData);
}

}  // namespace formicarium::ui
