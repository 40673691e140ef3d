#include "ui/tabs/generations/sections.hpp"

#include <fmt/format.h>

#include "ui/tabs/generations/map_renderer.hpp"
#include "ui/widgets/chart.hpp"
#include "ui/widgets/figure.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr int maxLines = 30;

int countLines(const GenerationScene& scene) {
  return std::min(scene.classes.empty() ? scene.k : getSize(scene.classes), maxLines);
}
float getAgreementLineHeight(const GenerationScene& scene) {
  return countLines(scene) <= 5 ? 26 : countLines(scene) <= 10 ? 20 : 14;
}

/// The clusters, in the order of their colours.
std::vector<int> sortByColour(const ClusteringViewData& viewData) {
  std::vector<int> clusters(viewData.colours.size());
  for (int cluster = 0; cluster < getSize(clusters); ++cluster) clusters[viewData.colours[cluster]] = cluster;
  return clusters;
}

void drawConfusionLine(Rect line, float cellWidth, const std::string& name,
                       const ClusteringViewData& viewData, int code) {
  const std::span<const int> counts = viewData.confusion[code];
  const std::vector<int> clusters = sortByColour(viewData);
  const bool small = line.height() < 19 || cellWidth < 26;
  const Rect label = line.cutLeft(line.width() - cellWidth * static_cast<float>(counts.size()));
  drawText({label.left, label.top, label.right - 3, label.bottom}, name, {small ? Font::tiny : Font::note});
  showHelpTooltip(label, name);
  int rows = 0;
  for (const int count : counts) rows += count;
  // Labelling only the cells in which the number fits would emphasise the small counts.
  const bool numbered = measureTextWidth(formatInteger(std::ranges::max(viewData.confusion.values)),
                                         Font::tiny) <= cellWidth + 1;
  for (int colour = 0; colour < getSize(clusters); ++colour) {
    const Rect cell = line.cutLeft(cellWidth);
    const int count = counts[clusters[colour]];
    const float strength = interpolate(0.16F, numbered ? 0.5F : 1,
                                       static_cast<float>(count) / static_cast<float>(std::max(rows, 1)));
    fillBox(cell.inset(small ? 0.5F : 1.5F),
            count > 0 ? applyAlpha(getSeriesColour(colour), strength) : getTheme().viewBackground,
            small ? 0 : 4);
    if (count == 0) continue;
    const std::string text = formatInteger(count);
    const Font font =
        small || measureTextWidth(text, Font::noteBold) > cellWidth - 3 ? Font::tiny : Font::noteBold;
    if (numbered) drawTextAt(cell.centre(), text, {font, getTheme().text, Align::centre});
    if (isPointerOver(cell))
      showTooltip(
          cell,
          fmt::format("{} of its {} in cluster {}", text, formatCount(rows, "row"), clusters[colour] + 1),
          name);
  }
}

void drawConfusion(Rect box, const GenerationScene& scene, const ClusteringViewData& viewData) {
  const float widest = std::max(40.F, measureTextWidth(formatInteger(scene.rows), Font::noteBold) + 14);
  const float cellWidth = std::min((box.width() - 80) / static_cast<float>(scene.k), widest);
  Rect header = box.cutTop(20);
  drawText(header.cutLeft(box.width() - cellWidth * static_cast<float>(scene.k)), "class \\ cluster",
           {Font::tiny, getTheme().muted});
  for (const int cluster : sortByColour(viewData)) {
    const Rect cell = header.cutLeft(cellWidth);
    const int colour = viewData.colours[cluster];
    if (cellWidth >= 34) {
      drawClusterLabel(Rect::fromCentre(cell.centre(), {26, 20}), cluster, colour);
    } else {
      drawMarker(cell.centre(), std::min(cellWidth * 0.33F, 5.F), colour, getSeriesColour(colour));
    }
  }
  const float height = box.height() / static_cast<float>(countLines(scene));
  for (int code = 0; code < countLines(scene); ++code)
    drawConfusionLine(box.cutTop(height), cellWidth, scene.classes[code], viewData, code);
}

void drawSizes(Rect box, const GenerationScene& scene, const ClusteringViewData& viewData) {
  const float height = box.height() / static_cast<float>(countLines(scene));
  const auto largest = static_cast<float>(std::ranges::max(viewData.sizes));
  const std::vector<int> clusters = sortByColour(viewData);
  for (int colour = 0; colour < countLines(scene); ++colour) {
    Rect line = box.cutTop(height);
    const int size = viewData.sizes[clusters[colour]];
    drawClusterLabel(line.cutLeft(40), clusters[colour], colour);
    drawText(line.cutRight(84), formatCount(size, "row"), {Font::note, getTheme().text, Align::right});
    fillBox(line.cutLeft(line.width() * static_cast<float>(size) / largest).inset(0, height * 0.22F),
            getSeriesColour(colour), 3);
  }
}

std::string formatAgreement(const GenerationScene& scene, const ClusteringViewData& viewData) {
  std::string text;
  for (int line = 0; line < countLines(scene); ++line) {
    if (!viewData.ari) {
      text += fmt::format("Cluster {}: {}. ", line + 1, formatCount(viewData.sizes[line], "row"));
      continue;
    }
    text += scene.classes[line] + ":";
    for (int cluster = 0; cluster < scene.k; ++cluster) {
      if (const int count = viewData.confusion[line][cluster])
        text += fmt::format(" {} in cluster {};", count, cluster + 1);
    }
    text += ' ';
  }
  return text;
}

}  // namespace

void drawClusterLabel(Rect box, int cluster, int colour) {
  drawMarker(box.cutLeft(15).centre() - Vec(1, 0), 4.6F, colour, getSeriesColour(colour));
  drawTextAt({box.left + 1, box.centre().y}, std::to_string(cluster + 1), {Font::note, getTheme().muted});
}

void drawMapSection(Panel& panel, std::string_view title, float height, const GenerationScene& scene,
                    const DataMap& map, const ClusteringViewData& viewData, SelectionState& selection) {
  std::string help =
      "Each small shape is a row, paler the more it is shared, and each outlined one a centre; the "
      "cost F counts every column, not just what the map shows.";
  if (getSize(scene.mapRows) < scene.rows)
    help += fmt::format(" It shows a sample of {} rows.", formatInteger(getSize(scene.mapRows)));
  panel.addHeading(title, help, viewData.cost ? "F " + formatCost(*viewData.cost) : "");
  drawFigure({"clustering", std::string(title), help}, panel.allocateRow(height), [&](Rect box) {
    const MapRenderer drawn(box, scene, map, viewData, viewData, 1, false);
    drawn.drawAxes();
    drawn.drawRows();
    for (int cluster = 0; cluster < scene.k; ++cluster)
      drawn.drawCentre(cluster, drawn.getCentrePosition(cluster));
    if (selection.row) drawn.markRow(*selection.row);
    if (const std::optional<int> row = drawn.handleRowHover()) selection.row = row;
  });
}

void drawMeansSection(Panel& panel, const GenerationScene& scene, const ClusteringViewData& viewData) {
  constexpr int maxColumns = 4, maxCentres = 5;
  if (viewData.means.rows == 0 || viewData.means.columns != getSize(scene.columns) ||
      getSize(scene.columns) > maxColumns || scene.k > maxCentres)
    return;
  panel.addHeading("Centres", "Where each centre stands now, in the table's units.");
  const float width = std::min((panel.getWidth() - 30) / static_cast<float>(scene.columns.size()), 80.F);
  for (int cluster = -1; cluster < scene.k; ++cluster) {
    Rect line = panel.allocateRow(22);
    if (cluster >= 0) {
      mirrorText(fmt::format("means.{}", cluster + 1), line,
                 fmt::format("Centre {}: {}", cluster + 1, formatNumbers(viewData.means[cluster])));
      drawClusterLabel(line, cluster, viewData.colours[cluster]);
    }
    line.cutLeft(30);
    for (int j = 0; j < getSize(scene.columns); ++j) {
      const Rect cell = line.cutLeft(width).inset(2, 0);
      if (cluster < 0) {
        drawText(cell, scene.columns[j], {Font::tiny, getTheme().muted, Align::right});
        showHelpTooltip(cell, scene.columns[j]);
      } else {
        drawText(cell, fmt::format("{:.4g}", viewData.means[cluster][j]),
                 {Font::note, getTheme().text, Align::right});
      }
    }
  }
  panel.addGap(10);
}

float measureAgreementHeight(const GenerationScene& scene) {
  return getAgreementLineHeight(scene) * static_cast<float>(countLines(scene)) +
         (scene.classes.empty() ? 0 : 20);
}

void drawAgreementSection(Panel& panel, const GenerationScene& scene, const ClusteringViewData& viewData) {
  const bool classed = !scene.classes.empty();
  const char* help =
      classed ? "The rows of each class in each cluster; the corrected Rand index is 1 for a perfect "
                "match and about 0 by chance."
              : "How many rows each cluster has; this table has no classes to compare them with.";
  panel.addHeading(classed ? "True classes" : "Cluster sizes", help,
                   viewData.ari ? "Corrected Rand " + formatIndex(*viewData.ari) : "");
  if (!viewData.cost) return panel.addNote("No row has been given to a cluster yet.");
  const Rect box = panel.allocateRow(measureAgreementHeight(scene));
  mirrorText("agreement.values", box, formatAgreement(scene, viewData));
  drawFigure({"agreement", classed ? "Clusters against the true classes" : "Cluster sizes", help}, box,
             [&](Rect inner) {
               classed ? drawConfusion(inner, scene, viewData) : drawSizes(inner, scene, viewData);
             });
  const int hidden = (classed ? getSize(scene.classes) : scene.k) - countLines(scene);
  if (hidden > 0) panel.addNote(fmt::format("And {} more.", formatInteger(hidden)));
  if (classed)
    panel.addNote(fmt::format("{} of {} misclassified.", formatInteger(*viewData.misclassified),
                              formatCount(scene.rows, "row")));
  if (classed && scene.classColumn != "class")
    panel.addNote("The classes are the column “" + scene.classColumn + "”.");
}

void drawCostSection(Panel& panel, const GenerationsViewState& state,
                     const std::vector<ChartSeries>& previousSeries) {
  const std::vector<ChartSeries>& series = state.summary.series;
  const bool moves = state.scene.phases.back() == ClusterPhase::move;
  const std::string round = state.scene.genetic ? "generation" : moves ? "move" : "iteration";
  const char* help = state.scene.genetic
                         ? "The lowest cost found so far, and the costs of each generation's survivors."
                     : moves ? "The cost where the search stands, which may rise, and the lowest so far."
                             : "The cost F after each half-step: Assign, then Update.";
  panel.addHeading(
      "Cost by " + round, help,
      state.scene.genetic || !state.frame.shown.cost ? "" : "F " + formatCost(*state.frame.shown.cost));
  const bool unfinished = state.scene.genetic && !state.areChildrenFinal() &&
                          state.phase != ClusterPhase::replace && state.round > 0;
  const double reached = state.round - (unfinished || state.phase == ClusterPhase::assign ? 0.5 : 0);
  const auto partial = [&](const ChartSeries& whole, Colour colour, Stroke stroke) {
    const auto count = static_cast<std::size_t>(std::ranges::upper_bound(whole.x, reached) - whole.x.begin());
    return Curve{whole.name, whole.x, std::span(whole.y).first(count), colour, stroke};
  };
  const ChartSeries& others = series[2].y.empty() ? series[1] : series[2];
  // The axis range doubles as the run advances, so that the early rounds stay readable.
  int inView = state.scene.genetic || moves ? 25 : 10;
  while (inView < state.round) inView *= 2;
  Chart chart{.x = {round, Range{0, std::clamp<double>(state.summary.rounds, 1, inView)}, true}};
  if (!series[0].y.empty())
    chart.y.range = {
        series[0].y.back(),
        std::max(series[0].y.front(), others.y.empty() ? series[0].y.back() : std::ranges::max(others.y))};
  if (!others.y.empty())
    chart.curves.push_back(&others == &series[2]
                               ? partial(others, applyAlpha(getTheme().faint, 0.45F), Stroke::dots)
                               : partial(others, getTheme().muted, Stroke::line));
  if (!previousSeries.empty())
    chart.curves.push_back(
        {"last run", previousSeries[0].x, previousSeries[0].y, getTheme().faint, Stroke::dashed});
  chart.curves.push_back(
      partial(series[0], getTheme().accent,
              series[0].y.size() < 24 && others.y.empty() ? Stroke::lineAndDots : Stroke::line));
  drawFigure({"cost", "Cost by " + round, help},
             panel.allocateRow(std::clamp(panel.getRemainingHeight(), 160.F, 320.F)),
             [&](Rect box) { drawChart(box, chart); });
}

void drawNotes(Panel& panel, const std::vector<ClusterNote>& notes) {
  for (const ClusterNote& note : notes) {
    panel.addGap(6);
    note.kind == ClusterNoteKind::unconverged ? panel.addWarning(note.text) : panel.addNote(note.text);
  }
}

}  // namespace formicarium::ui
