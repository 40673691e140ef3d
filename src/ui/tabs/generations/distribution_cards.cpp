#include "ui/tabs/generations/distribution_cards.hpp"

#include <fmt/format.h>

#include <numeric>

#include "ui/tabs/generations/card.hpp"
#include "ui/tabs/generations/sections.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float minCellWidth = 40;
constexpr float minLabelWidth = 96;
constexpr float cardPadding = 24;
constexpr int maxLevelCount = 16;

/// The clusters on the current page.
struct ClusterRange {
  const ClusterPager& pager;
  std::span<const int> colours;

  int getEnd() const { return pager.first + pager.count; }
};

struct ShareTable {
  std::span<const std::string> levels;
  const Matrix<double>& shares;     ///< Clusters × levels.
  std::span<const double> overall;  ///< May be empty.
  std::span<const int> counts;      ///< By cluster: its rows that have a value. May be empty.
};

struct Quartiles {
  int cluster = -1;  ///< Negative for the whole table.
  double lower = 0;
  double median = 0;
  double upper = 0;
};

/// Returns the indices of the `maxLevelCount` levels with the largest shares, ascending.
std::vector<int> selectLevels(const ShareTable& table) {
  std::vector<int> levels(table.levels.size());
  std::iota(levels.begin(), levels.end(), 0);
  if (getSize(levels) <= maxLevelCount) return levels;
  std::vector<double> maxShares(levels.size());
  for (int i = 0; i < getSize(table.shares.values); ++i)
    maxShares[i % levels.size()] = std::max(maxShares[i % levels.size()], table.shares.values[i]);
  levels.clear();
  while (getSize(levels) < maxLevelCount) {
    const auto largest = std::ranges::max_element(maxShares);
    const auto level = static_cast<int>(largest - maxShares.begin());
    levels.insert(std::ranges::lower_bound(levels, level), level);
    *largest = -1;
  }
  return levels;
}

void drawShare(Rect cell, const std::string& text, double share, Colour colour) {
  cell = Rect::fromCentre(cell.centre(), {cell.width() - 3, 19});
  fillBox(cell, getTheme().viewBackground, 2);
  if (share >= 0.005) drawFraction(cell, share, applyAlpha(colour, 0.5F));
  drawTextAt(cell.centre(), text,
             {Font::note, share < 0.005 ? getTheme().muted : getTheme().text, Align::centre});
}

void drawLevel(Rect row, float cellWidth, const ShareTable& table, int level, ClusterRange clusters) {
  const Rect whole = row;
  std::string description = table.levels[level] + ":";
  const Rect overallCell = row.cutRight(table.overall.empty() ? 0 : cellWidth);
  const Rect label = row.cutLeft(row.width() - cellWidth * static_cast<float>(clusters.pager.count));
  drawParagraph({label.left, label.top + 2, label.right - 4, label.bottom}, table.levels[level],
                {Font::note});
  for (int cluster = clusters.pager.first; cluster < clusters.getEnd(); ++cluster) {
    const double share = table.shares[cluster][level];
    const std::string text = !table.counts.empty() && table.counts[cluster] == 0 ? "–" : formatPercent(share);
    drawShare(row.cutLeft(cellWidth), text, share, getSeriesColour(clusters.colours[cluster]));
    description += fmt::format(" {} in cluster {};", text, cluster + 1);
  }
  if (!table.overall.empty())
    drawShare(overallCell, formatPercent(table.overall[level]), table.overall[level], getTheme().faint);
  mirrorText("level", whole, description);
}

void addShareTable(Card& card, const ShareTable& table, ClusterRange clusters) {
  const auto cellCount = static_cast<float>(clusters.pager.count + (table.overall.empty() ? 0 : 1));
  const float cellWidth = std::clamp(card.getWidth() * 0.6F / cellCount, minCellWidth, 96.F);
  const float labelWidth = card.getWidth() - cellWidth * cellCount;
  card.addRow(22, [&](Rect row) {
    row.cutLeft(labelWidth);
    for (int cluster = clusters.pager.first; cluster < clusters.getEnd(); ++cluster)
      drawClusterLabel(Rect::fromCentre(row.cutLeft(cellWidth).centre(), {26, 20}), cluster,
                       clusters.colours[cluster]);
    if (!table.overall.empty()) drawText(row, "all", {Font::note, getTheme().muted, Align::centre});
  });
  const std::vector<int> levels = selectLevels(table);
  for (const int level : levels) {
    const float height = measureParagraphHeight(table.levels[level], labelWidth - 5, Font::note);
    card.addRow(std::max(height + 4, 22.F),
                [&](Rect row) { drawLevel(row, cellWidth, table, level, clusters); });
  }
  if (const int hiddenCount = getSize(table.levels) - getSize(levels); hiddenCount > 0)
    card.addParagraph("level.more", fmt::format("And {}.", formatCount(hiddenCount, "rarer value")),
                      {Font::note, getTheme().muted});
}

std::string formatQuartiles(const Quartiles& quartiles) {
  return fmt::format("{} ({} to {})", formatValue(quartiles.median), formatValue(quartiles.lower),
                     formatValue(quartiles.upper));
}

/// Draws each interquartile range on a shared axis.
void addQuartiles(Card& card, std::span<const Quartiles> lines, ClusterRange clusters) {
  double minValue = INFINITY, maxValue = -INFINITY;
  float textWidth = 0;
  for (const Quartiles& line : lines) {
    minValue = std::min(minValue, line.lower);
    maxValue = std::max(maxValue, line.upper);
    textWidth = std::max(textWidth, measureTextWidth(formatQuartiles(line), Font::note) + 12);
  }
  card.addRow(20, [](Rect row) {
    drawText(row, "median (middle half)", {Font::tiny, getTheme().muted, Align::right});
  });
  for (const Quartiles& line : lines) {
    if (line.cluster >= 0 && (line.cluster < clusters.pager.first || line.cluster >= clusters.getEnd()))
      continue;
    card.addRow(22, [&](Rect row) {
      const bool overall = line.cluster < 0;
      mirrorText("quartiles", row,
                 (overall ? "All: " : fmt::format("Cluster {}: ", line.cluster + 1)) + formatQuartiles(line));
      if (overall) {
        drawText(row.cutLeft(40), "all", {Font::note, getTheme().muted});
      } else {
        drawClusterLabel(row.cutLeft(40), line.cluster, clusters.colours[line.cluster]);
      }
      drawText(row.cutRight(textWidth), formatQuartiles(line), {Font::note, getTheme().text, Align::right});
      if (row.width() < 20) return;
      const auto toX = [&](double value) {
        const double fraction = maxValue > minValue ? (value - minValue) / (maxValue - minValue) : 0.5;
        return interpolate(row.left, row.right, static_cast<float>(fraction));
      };
      const Colour colour = overall ? getTheme().faint : getSeriesColour(clusters.colours[line.cluster]);
      fillBox(Rect::fromCentre(row.centre(), {row.width(), 1}), getTheme().line);
      fillBox({toX(line.lower) - 1, row.top + 5, toX(line.upper) + 1, row.bottom - 5},
              applyAlpha(colour, 0.6F), 2);
      fillBox(Rect::fromCentre({toX(line.median), row.centre().y}, {2, 16}), getTheme().text);
    });
  }
}

std::vector<Quartiles> getQuartiles(const ColumnProfile& profile) {
  std::vector<Quartiles> lines;
  for (int i = 0; i < getSize(profile.summaries); ++i) {
    const NumberSummary& summary = profile.summaries[i];
    const bool overall = i == getSize(profile.counts);
    if (overall ? !lines.empty() : profile.counts[i] > 0)
      lines.push_back({overall ? -1 : i, summary.lowerQuartile, summary.median, summary.upperQuartile});
  }
  return lines;
}

}  // namespace

void ClusterPager::handleInput(Rect& row, const std::string& id, int k, int fitting) {
  count = std::clamp(fitting, 1, k);
  if (count < k) {
    if (drawIconButton(row.cutRight(28), {id + ".later", "Later clusters", "", first + count >= k},
                       Icon::forward))
      first += count;
    if (drawIconButton(row.cutRight(28), {id + ".earlier", "Earlier clusters", "", first == 0}, Icon::back))
      first -= count;
  }
  first = std::clamp(first, 0, k - count);
}

void ColumnLimit::drawButton(Panel& panel, int columnCount) {
  if (columnCount <= limit_) return;
  const std::string label = fmt::format("Show more columns ({} left)", formatInteger(columnCount - limit_));
  if (ui::drawButton(panel.allocateRow(32), {"columns.more", label}, ButtonStyle::link)) limit_ += increment;
}

std::string formatColumnTitle(const ColumnProfile& profile) {
  return profile.descriptive ? profile.column + " (descriptive: not used to cluster)" : profile.column;
}

void DistributionCards::drawHeading(Panel& panel, const std::string& title, const std::string& note, int k,
                                    int extraColumns) {
  Rect row = panel.allocateRow(28);
  const auto cellCount = static_cast<int>((panel.getWidth() - cardPadding - minLabelWidth) / minCellWidth);
  pager_.handleInput(row, "distributions", k, cellCount - extraColumns);
  mirrorText("distributions", drawText(row, title, {Font::heading}), title);
  panel.addNote(note);
  panel.addGap(6);
}

void DistributionCards::drawProfiles(Panel& panel, std::span<const ColumnProfile> profiles,
                                     std::span<const int> colours) {
  drawHeading(
      panel, "Each column, by cluster",
      "The columns that differ most come first. A percentage is of the cluster's rows that have a value.",
      getSize(colours), 1);
  for (const ColumnProfile& profile : profiles.first(limit_.clamp(getSize(profiles)))) {
    Card::draw(panel, getTheme().panelBackground, [&](Card& card) {
      card.addParagraph("column.title", formatColumnTitle(profile), {Font::bold});
      if (!profile.summaries.empty()) return addQuartiles(card, getQuartiles(profile), {pager_, colours});
      addShareTable(card, {profile.levels, profile.shares, profile.overall, profile.counts},
                    {pager_, colours});
    });
  }
  limit_.drawButton(panel, getSize(profiles));
}

void DistributionCards::drawCentres(Panel& panel, const CentreDescription& centre,
                                    std::span<const CentreDistribution> distributions,
                                    std::span<const int> colours) {
  drawHeading(panel, centre.title, centre.help, getSize(colours), 0);
  for (const CentreDistribution& distribution : distributions.first(limit_.clamp(getSize(distributions)))) {
    std::vector<Quartiles> lines;
    for (int cluster = 0; cluster < distribution.quartiles.rows; ++cluster) {
      const std::span<const double> quartiles = distribution.quartiles[cluster];
      lines.push_back({cluster, quartiles[0], quartiles[1], quartiles[2]});
    }
    Card::draw(panel, getTheme().panelBackground, [&](Card& card) {
      card.addParagraph("distribution.title", distribution.column, {Font::bold});
      if (!lines.empty()) return addQuartiles(card, lines, {pager_, colours});
      addShareTable(card, {distribution.levels, distribution.shares}, {pager_, colours});
    });
  }
  limit_.drawButton(panel, getSize(distributions));
}

}  // namespace formicarium::ui
