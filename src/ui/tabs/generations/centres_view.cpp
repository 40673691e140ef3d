#include "ui/tabs/generations/centres_view.hpp"

#include <fmt/format.h>

#include "ui/tabs/generations/sections.hpp"
#include "ui/widgets/animation.hpp"
#include "ui/widgets/breakpoints.hpp"
#include "ui/widgets/figure.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float matrixRow = 25;

bool canDrag(const GenerationsViewState& state) {
  return state.settings.contains("centres") && state.frame.map.columns.x >= 0;
}

float getMatrixHeight(const GenerationsViewState& state) {
  return matrixRow * static_cast<float>(state.scene.k + 2);
}

/// Draws clusters as rows and data rows as columns. Each column's `winner` is highlighted.
void drawMatrix(Rect box, const GenerationsViewState& state, bool distances) {
  const ClusteringViewData& shown = state.frame.shown;
  const Matrix<double>& values = distances ? shown.distances : shown.memberships;
  const char* title = !distances ? "Memberships" : state.scene.centre.distanceTitle.c_str();
  const bool scaled =
      distances && state.settings.contains("scale") && state.settings.getText("scale") != "none";
  const Rect whole = box;
  const Rect heading =
      drawText(box.cutTop(matrixRow), scaled ? "Squared distances (z-scores)" : title, {Font::bold});
  showHelpTooltip(heading, distances ? "From each row to each centre as it stands now; the least is tinted."
                                     : "How much of each row each cluster holds, as of the last Assign.");
  const float width = (box.width() - 36) / static_cast<float>(state.scene.rows);
  std::string textParts = title;
  for (int cluster = -1; cluster < state.scene.k; ++cluster) {
    Rect line = box.cutTop(matrixRow);
    const Rect label = line.cutLeft(36);
    if (cluster >= 0) drawClusterLabel(label, cluster, shown.colours[cluster]);
    if (cluster >= 0) textParts += fmt::format(". Cluster {}:", cluster + 1);
    for (int row = 0; row < state.scene.rows; ++row) {
      const Rect cell = line.cutLeft(width).inset(1);
      const bool known = cluster >= 0 && values.rows > 0 && !state.answerHidden;
      const double value = known ? values[row][cluster] : 0;
      const bool winner =
          known && value == (distances ? std::ranges::min(values[row]) : std::ranges::max(values[row]));
      const std::string text = cluster < 0 ? state.scene.mapNames[row]
                               : !known    ? (state.answerHidden ? "?" : "–")
                                           : formatNumbers({&value, 1});
      if (cluster >= 0)
        fillBox(
            cell,
            winner ? applyAlpha(getSeriesColour(shown.colours[cluster]), 0.3F) : getTheme().panelBackground,
            4);
      drawText(cell, text,
               {winner || cluster < 0 ? Font::noteBold : Font::note, getTheme().text, Align::centre});
      textParts += " " + text;
    }
  }
  mirrorText(distances ? "distances" : "memberships", whole, textParts);
}

/// Cuts the matrices from `box`: beside the map if it is wide enough, and otherwise below it.
void drawMatrices(Rect& box, const GenerationsViewState& state) {
  const float height = getMatrixHeight(state);
  const float requested = std::max(36 + 50.F * static_cast<float>(state.scene.rows), 220.F);
  if (box.width() - requested >= 340) {
    Rect side = box.cutRight(requested);
    box.cutRight(22);
    side.cutTop(14);
    drawMatrix(side.cutTop(height), state, true);
    side.cutTop(14);
    return drawMatrix(side.cutTop(height), state, false);
  }
  Rect under = box.cutBottom(height);
  if (under.width() < 2 * requested - 110)
    return drawMatrix(under, state, state.phase != ClusterPhase::assign);
  drawMatrix(under.cutLeft(under.width() / 2 - 5), state, true);
  under.cutLeft(10);
  drawMatrix(under, state, false);
}

}  // namespace

Setup removeStartSettings(Setup setup) {
  setup.settings.erase("centres");
  setup.settings.erase("start-rows");
  return setup;
}

void CentresView::setStartSetting(const char* setting, const std::string& value) {
  Setup setup = removeStartSettings(tab_.getSetup());
  if (!value.empty()) setup.settings[setting] = value;
  tab_.setSetup(setup);
}

void CentresView::drawTools(Rect row, const GenerationsViewState& state) {
  const bool narrow = isNarrow(row.width());
  if (state.settings.contains("start-rows")) {
    const WidgetInfo pick{"pick-rows",
                          picked_  ? "Cancel"
                          : narrow ? "Pick rows"
                                   : "Pick starting rows",
                          "Click one row of the map for each cluster, and the run starts again from those."};
    if (drawButton(row.cutRight(measureTextWidth(pick.label) + 2), pick, ButtonStyle::link))
      picked_ = picked_ ? std::nullopt : std::optional(std::vector<int>{});
    row.cutRight(16);
    const WidgetInfo reset{"reset-start", narrow ? "Reset" : "Reset the start",
                           "Lets the method choose its own start again."};
    const bool given = tab_.getSetup() != removeStartSettings(tab_.getSetup());
    if (given && drawButton(row.cutRight(measureTextWidth(reset.label) + 2), reset, ButtonStyle::link))
      setStartSetting("centres", "");
    row.cutRight(8);
  }
  const float width = std::min(row.width() / 2 - 4, 190.F);
  const Rect across = row.cutLeft(width);
  row.cutLeft(8);
  drawMapColumnSelector(across, row.cutLeft(width), state.scene, state.frame.map.columns, selection_.map);
}

void CentresView::drawPicks(const MapRenderer& map, const GenerationsViewState& state) {
  std::vector<int>& picked = *picked_;
  for (int cluster = 0; cluster < getSize(picked); ++cluster) {
    const auto dot =
        std::ranges::lower_bound(state.scene.mapRows, picked[cluster]) - state.scene.mapRows.begin();
    map.drawCentre(cluster, map.getDotPosition(static_cast<int>(dot)));
  }
  const std::optional<int> row = map.handleRowHover();
  if (row && std::ranges::count(picked, *row) == 0) picked.push_back(*row);
  if (getSize(picked) < state.scene.k) return;
  std::string rows;
  for (const int each : picked) rows += fmt::format("{}{}", rows.empty() ? "" : ",", each + 1);
  setStartSetting("start-rows", rows);
  picked_.reset();
}

void CentresView::dragCentres(const MapRenderer& map, const GenerationsViewState& state) {
  for (int cluster = 0; cluster < state.scene.k; ++cluster) {
    const Interaction interaction =
        registerControl({.id = fmt::format("centre.{}", cluster + 1),
                         .label = fmt::format("Centre {}", cluster + 1),
                         .help = "Drag it, or type Starting centres under More settings.",
                         .box = Rect::fromCentre(map.getCentrePosition(cluster), {32, 32})});
    if (!interaction.held || !ImGui::IsMouseDragging(0, 4)) continue;
    const Vec pointer = ImGui::GetMousePos();
    drag_ = {cluster,
             {std::clamp(pointer.x, map.getArea().left, map.getArea().right),
              std::clamp(pointer.y, map.getArea().top, map.getArea().bottom)}};
  }
  if (!drag_ || ImGui::IsMouseDown(0)) return;
  Matrix<double> means = state.frame.shown.means;
  const Vec dropped = map.toData(drag_->place);
  means[drag_->cluster][state.frame.map.columns.y] = dropped.y;
  means[drag_->cluster][state.frame.map.columns.x] = dropped.x;
  std::string text;
  for (int i = 0; i < getSize(means.values); ++i)
    text += fmt::format("{}{:.6g}", i == 0 ? "" : i % means.columns == 0 ? ";" : ",", means.values[i]);
  setStartSetting("centres", text);
  drag_.reset();
}

std::string CentresView::formatLegend(const GenerationsViewState& state) const {
  const GenerationScene& scene = state.scene;
  if (picked_)
    return fmt::format("Click the row on which cluster {} of {} should start.", picked_->size() + 1, scene.k);
  std::string text = fmt::format("Numbered: a {}", scene.centre.noun);
  if (state.phase == ClusterPhase::assign || state.phase == ClusterPhase::move)
    text += " · Ringed: changed cluster";
  if (scene.fuzzy) text += " · Pale: shared";
  if (getSize(scene.mapRows) < scene.rows)
    text += fmt::format(" · {} of {} rows", formatInteger(getSize(scene.mapRows)), formatInteger(scene.rows));
  if (scene.columns.size() > 2)
    text += fmt::format(" · Distances use all {} columns", formatInteger(getSize(scene.columns)));
  if (isSavingFigure() || !state.settings.contains("centres")) return text;
  return text + (canDrag(state) ? " · Drag a centre to start from there"
                                : " · Choose two columns to drag the centres");
}

void CentresView::drawMap(Rect box, const GenerationsViewState& state) {
  const std::string text = formatLegend(state);
  const Font font = box.width() < 740 ? Font::tiny : Font::note;
  const Rect footer = box.cutBottom(box.width() < 620 ? 36 : 24);
  drawParagraph(footer.inset(0, 2), text,
                {picked_ ? Font::noteBold : font, picked_ ? getTheme().accent : getTheme().muted});
  if (state.frame.shown.distances.rows > 0) drawMatrices(box, state);
  const MapRenderer map(box, state.scene, state.frame.map, state.frame.shownBefore, state.frame.shown,
                        applyEasing(state.animationProgress), true);
  map.drawAxes();
  map.drawRows(!picked_);
  if (picked_) return drawPicks(map, state);
  map.drawTrails();
  if (canDrag(state) && !isSavingFigure()) dragCentres(map, state);
  for (int cluster = 0; cluster < state.scene.k; ++cluster)
    map.drawCentre(cluster,
                   drag_ && drag_->cluster == cluster ? drag_->place : map.getCentrePosition(cluster));
  if (selection_.row) map.markRow(*selection_.row);
  if (const std::optional<int> row = map.handleRowHover()) selection_.row = row;
}

bool CentresView::draw(Rect box, const GenerationsViewState& state) {
  const float margin = getContentMargin(box.width());
  drawTools(box.cutTop(40).inset(margin, 4), state);
  drawFigure({"map", "The data map", formatDescription(state)}, box, [&](Rect whole) {
    fillBox(whole, getTheme().viewBackground, isSavingFigure() ? 8 : 0);
    drawMap(whole.inset(margin, 2), state);
  });
  return picked_ || drag_;
}

}  // namespace formicarium::ui
