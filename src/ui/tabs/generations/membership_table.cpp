#include <fmt/format.h>

#include "ui/platform/window.hpp"
#include "ui/tabs/generations/inspector.hpp"
#include "ui/tabs/generations/sections.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float rowHeight = 24;
constexpr float minMembershipWidth = 42;
/// Rows are fetched in blocks, with one extra block on each side as prefetch.
constexpr int block = 48;

}  // namespace

void MembershipTable::drawHeader(Rect row, const Widths& widths, const ClusteringViewData& viewData) {
  const auto sorter = [&](int key, const std::string& label, float width) {
    Rect cell = row.cutLeft(width);
    const bool sorted = key == key_;
    const Interaction interaction =
        registerControl({.id = fmt::format("members.sort.{}", key),
                         .label = "Sort by " + label,
                         .help = "Sorts the rows by this column; a second click reverses them.",
                         .selected = sorted,
                         .box = cell});
    if (interaction.hovered || sorted) fillBox(cell, getTheme().accentBackground, 5);
    if (sorted)
      drawText(cell.inset(3, 0), descending_ ? "↓" : "↑", {Font::tiny, getTheme().accent, Align::right});
    if (key >= firstMembership) {
      drawClusterLabel(cell.inset(2, 0), key - firstMembership, viewData.colours[key - firstMembership]);
    } else {
      drawText(cell.inset(5, 0), label, {Font::note, sorted ? getTheme().accent : getTheme().muted});
    }
    if (!interaction.clicked) return;
    descending_ = sorted ? !descending_ : key >= firstMembership;
    key_ = key;
    top_ = 0;
  };
  sorter(byRow, "Row", widths.name);
  if (widths.className > 0) sorter(byClass, "Class", widths.className);
  sorter(byCluster, "Cluster", widths.cluster);
  for (int cluster = pager_.first; cluster < pager_.first + pager_.count; ++cluster)
    sorter(firstMembership + cluster, fmt::format("membership of cluster {}", cluster + 1),
           widths.membership);
}

void MembershipTable::drawRow(Rect row, const Widths& widths, const MemberPage& page, int line,
                              const GenerationScene& scene, const ClusteringViewData& viewData) const {
  drawText(row.cutLeft(widths.name).inset(5, 0), page.names[line], {Font::note});
  const Rect className = row.cutLeft(widths.className).inset(5, 0);
  if (page.classes[line] >= 0 && widths.className > 0)
    drawText(className, scene.classes[page.classes[line]], {Font::note, getTheme().muted});
  drawClusterLabel(row.cutLeft(widths.cluster).inset(5, 0), page.labels[line],
                   viewData.colours[page.labels[line]]);
  for (int cluster = pager_.first; cluster < pager_.first + pager_.count; ++cluster) {
    const Rect cell = row.cutLeft(widths.membership).inset(1, 1.5F);
    const double fraction = page.memberships[line][cluster];
    fillBox(cell,
            applyAlpha(getSeriesColour(viewData.colours[cluster]), 0.45F * static_cast<float>(fraction)), 4);
    drawText(cell, fmt::format("{:.2f}", fraction),
             {Font::note, fraction < 0.005 ? getTheme().muted : getTheme().text, Align::centre});
  }
}

void MembershipTable::draw(Rect box, WorkerClient& client, const ClusteringRef& ref,
                           const GenerationScene& scene, const ClusteringViewData& viewData,
                           SelectionState& selection) {
  Widths widths{scene.rows < 1000 ? 66.F : 88.F, scene.classes.empty() ? 0.F : 76.F, 62, 0};
  const float freeSpace = box.width() - widths.name - widths.className - widths.cluster;
  Rect title = box.cutTop(28);
  pager_.handleInput(title, "members", scene.k, static_cast<int>(freeSpace / minMembershipWidth));
  widths.membership = std::min(freeSpace / static_cast<float>(pager_.count), 64.F);
  const float spareWidth = freeSpace - widths.membership * static_cast<float>(pager_.count);
  const float classShare = scene.classes.empty() ? 0 : 0.5F;
  widths.className += classShare * spareWidth;
  widths.name += (1 - classShare) * spareWidth;
  showHelpTooltip(drawText(title, "Memberships", {Font::heading}),
                  "How much of each row each cluster holds; click a row for the arithmetic.");
  drawHeader(box.cutTop(rowHeight), widths, viewData);

  Rect footer = box.cutBottom(30);
  const int visible = std::clamp(static_cast<int>(box.height() / rowHeight), 1, scene.rows);
  const int lowest = scene.rows - visible;
  box.bottom = box.top + rowHeight * static_cast<float>(visible);
  if (lowest > 0) {
    const int shown = std::min(static_cast<int>(std::lround(top_)), lowest);
    const std::string position = fmt::format("{}–{} of {}", formatInteger(shown + 1),
                                             formatInteger(shown + visible), formatInteger(scene.rows));
    drawText(footer.cutRight(3 * measureTextWidth(formatInteger(scene.rows), Font::note) + 40), position,
             {Font::note, getTheme().muted, Align::right});
    if (const auto top = drawSlider(footer, {"members.scroll", "Rows in view"}, static_cast<float>(shown),
                                    lowest, position))
      top_ = *top;
    top_ += consumeScroll(box).y / rowHeight;
  }
  top_ = std::clamp<double>(top_, 0, lowest);

  const int first = static_cast<int>(top_);
  pages_.get(client, {ref, key_, descending_, std::max(first / block - 1, 0) * block, 3 * block + visible});
  const MemberPage* page = pages_.getLatest().get();
  const Clip clip(box);
  for (int position = first; page && position <= first + visible; ++position) {
    const int line = position - page->first;
    if (line < 0 || line >= getSize(page->rows)) continue;
    const Rect row = Rect::fromCorner(box.min() + Vec(0, rowHeight * static_cast<float>(position - top_)),
                                      {box.width(), rowHeight});
    const int label = page->labels[line];
    const Interaction interaction =
        registerControl({.id = fmt::format("members.line.{}", position - first + 1),
                         .label = fmt::format("{}: cluster {}, membership {:.2f}", page->names[line],
                                              label + 1, page->memberships[line][label]),
                         .box = row});
    if (interaction.hovered || selection.row == page->rows[line])
      fillBox(row, getTheme().accentBackground, 5);
    drawRow(row, widths, *page, line, scene, viewData);
    if (interaction.clicked) selection.row = page->rows[line];
  }
}

}  // namespace formicarium::ui
