// The calculation for the current step: one pick, one walk or one deposit.
#include <fmt/format.h>

#include "base/matrix.hpp"
#include "ui/tabs/ants/panels.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr int rowsShown = 5;
constexpr float rowHeight = 26;

struct Heading {
  std::string text;
  std::string help;
  float width;
};

struct Row {
  int feature;
  std::vector<std::string> cells;
  std::optional<double> bar;  ///< From 0 to 1, drawn in the last column.
  bool marked = false;
};

/// The height is always `rowsShown` rows, so that the sections below do not move.
void drawRows(Panel& panel, const AntsViewState& state, const std::vector<Heading>& headings,
              const std::vector<Row>& rows) {
  Rect top = panel.allocateRow(24);
  for (int column = getSize(headings) - 1; column >= 0; --column) {
    const Rect cell = top.cutRight(headings[column].width);
    drawText(cell, headings[column].text, {Font::note, getTheme().muted, Align::right});
    showHelpTooltip(cell, headings[column].help);
  }
  Rect body = panel.allocateRow(rowsShown * rowHeight);
  const Rect whole = body;
  std::string spoken;
  for (const Row& row : rows) {
    Rect line = body.cutTop(rowHeight);
    if (row.marked) fillBox(line.inset(-8, 0), getTheme().accentBackground, 6);
    spoken += state.getLabel(row.feature);
    for (int column = 0; column < getSize(headings); ++column)
      spoken += fmt::format(", {} {}", headings[column].text, row.cells[column]);
    spoken += row.marked ? ", picked. " : ". ";
    for (int column = getSize(headings) - 1; column >= 0; --column) {
      Rect cell = line.cutRight(headings[column].width);
      drawText(cell, row.cells[column], {Font::body, getTheme().text, Align::right});
      if (!row.bar || column + 1 != getSize(headings)) continue;
      cell = Rect{cell.left + 10, cell.top, cell.right - 42, cell.bottom}.inset(0, 7);
      fillBox(cell.cutLeft(std::max(1.5F, cell.width() * static_cast<float>(*row.bar))), getTheme().accent,
              2);
    }
    const std::string& label = state.getLabel(row.feature);
    drawText(line, label, {measureTextWidth(label, Font::bold) > line.width() ? Font::noteBold : Font::bold});
    showHelpTooltip(line, state.scene.names[row.feature]);
  }
  mirrorText("arithmetic", whole, spoken);
}

void drawFixedNote(Panel& panel, const char* id, const std::string& text) {
  const Rect box = panel.allocateRow(2 * getLineHeight(Font::note) + 2);
  drawParagraph(box, text, {Font::note, getTheme().muted});
  mirrorText(id, box, text);
}

std::string describeChoice(const AntsViewState& state, const Pick& pick) {
  const double q0 = state.frame->terms.q0;
  const std::string among =
      state.frame->terms.walksGroups
          ? fmt::format("{} in {}.", formatCount(pick.candidateCount, "candidate"),
                        getGroupName(state.scene, state.scene.groupByFeature[pick.feature]))
          : formatCount(pick.candidateCount, "candidate") + ".";
  if (q0 == 0) return among + " Greediness q0 is 0, so the ant always spins the wheel.";
  return fmt::format("{} q = {:.2f} is {} q0 = {:.2f}: {}.", among, pick.q, pick.greedy ? "within" : "above",
                     q0, pick.greedy ? "take the top one, without a spin" : "spin the wheel");
}

void drawPickExplanation(Panel& panel, const AntsViewState& state) {
  const ColonyTerms& terms = state.frame->terms;
  const Pick& pick = state.frame->picks[state.pick - 1];
  drawFixedNote(panel, "why", describeChoice(state, pick));
  std::vector<Heading> headings{{"Pherom.", "Pheromone τ: what earlier ants left on this feature.", 56}};
  if (!terms.relevance.empty())
    headings.push_back(
        {"Relev.", fmt::format("Relevance: its {}, scaled from 0 to 1.", terms.relevance), 46});
  if (!terms.redundancy.empty())
    headings.push_back({"Redund.", fmt::format("Redundancy: its {}.", terms.redundancy), 58});
  headings.push_back({"Share", "Its share of the wheel: the chance of being picked if the ant spins.",
                      panel.getWidth() > 300 ? 86.F : 62.F});
  std::vector<Row> rows;
  for (const Candidate& candidate : pick.candidates) {
    Row row{candidate.feature,
            {formatNumber(candidate.pheromone)},
            candidate.share / std::max(pick.candidates[0].share, 0.5),
            candidate.feature == pick.feature};
    if (candidate.pheromone < 0.01) row.cells[0] = "<0.01";
    if (!terms.relevance.empty()) row.cells.push_back(fmt::format("{:.2f}", candidate.relevance));
    if (!terms.redundancy.empty()) row.cells.push_back(fmt::format("{:.2f}", candidate.redundancy));
    row.cells.push_back(formatPercent(candidate.share));
    if (getSize(rows) < rowsShown) {
      rows.push_back(std::move(row));
    } else if (row.marked) {
      rows.back() = std::move(row);
    }
  }
  drawRows(panel, state, headings, rows);
  panel.addGap(4);
  drawFixedNote(panel, "share",
                pick.allAtFloor ? "Every heuristic η was at its floor, so the shares follow pheromone alone."
                                : terms.share);
}

void drawWalk(Panel& panel, const AntsViewState& state) {
  const ColonyFrame& frame = *state.frame;
  const Walk& walk = state.getWalk();
  const auto greedy = std::ranges::count(frame.picks, true, &Pick::greedy);
  drawFixedNote(panel, "why",
                fmt::format("{}: {} greedy, and {} by the wheel.", formatCount(getSize(walk.picks), "pick"),
                            greedy, getSize(walk.picks) - greedy));
  std::string path;
  for (const int feature : walk.picks) path += (path.empty() ? "" : " → ") + state.getLabel(feature);
  const Rect box = panel.allocateRow(28 + rowsShown * rowHeight);
  drawParagraph(box, path, {Font::bold});
  mirrorText("arithmetic", box, path);
  const std::string leaves = walk.deposit > 0
                                 ? fmt::format("It will leave {} on each pick.", formatNumber(walk.deposit))
                                 : "It will leave no pheromone.";
  drawFixedNote(panel, "share",
                frame.terms.quality.empty() ? leaves
                                            : fmt::format("{} {}. {}", capitalise(frame.terms.quality),
                                                          formatNumber(walk.quality), leaves));
}

void drawDeposit(Panel& panel, const AntsViewState& state) {
  const ColonyFrame& frame = *state.frame;
  const double keptFraction = 1 - frame.terms.evaporation;
  drawFixedNote(panel, "why",
                fmt::format("Each feature keeps {} of its pheromone, and gains what the ants leave on it.",
                            formatPercent(keptFraction)));
  AntsViewState settled = state;
  settled.animationProgress = 1;
  std::vector<Row> rows;
  for (const int feature : settled.rankByPheromone(rowsShown)) {
    const double before = frame.before[feature], after = frame.after[feature];
    const double added = after - keptFraction * before;
    rows.push_back({feature,
                    {formatNumber(before), formatNumber(keptFraction * before),
                     added < 1e-9 * after ? "0" : formatNumber(added), formatNumber(after)}});
  }
  drawRows(panel, state,
           {{"Before", "Its pheromone during the walks.", 46},
            {"Kept", "What is left after evaporation.", 48},
            {"Added", "What this iteration's ants left on it.", 50},
            {"After", "What the next iteration's ants will find.", 48}},
           rows);
  panel.addGap(4);
  drawFixedNote(panel, "share", fmt::format("after = {:.3g} × before + added", keptFraction));
}

}  // namespace

std::optional<int> drawIterationSection(Panel& panel, const AntsViewState& state) {
  const char* title = state.phase == AntsPhase::pick ? "Why this pick?"
                      : state.isFollowingAnt()       ? "The whole walk"
                                                     : "Evaporate, then deposit";
  panel.addHeading(title, "The arithmetic behind the step on the stage.");
  std::optional<int> chosen;
  if (state.isFollowingAnt()) {
    const int ants = getSize(state.frame->walks);
    Rect stepper = panel.allocateRow(0).translate({8, 0});
    stepper.top -= 28;
    stepper = stepper.cutRight(112);
    if (drawIconButton(stepper.cutLeft(28), {"ant.previous", "Follow the previous ant"}, Icon::back))
      chosen = (state.ant + ants - 1) % ants;
    if (drawIconButton(stepper.cutRight(28), {"ant.next", "Follow the next ant"}, Icon::forward))
      chosen = (state.ant + 1) % ants;
    drawText(stepper, fmt::format("Ant {}", state.ant + 1), {Font::bold, getTheme().accent, Align::centre});
  }
  (state.phase == AntsPhase::pick ? drawPickExplanation
   : state.isFollowingAnt()       ? drawWalk
                                  : drawDeposit)(panel, state);
  return chosen;
}

}  // namespace formicarium::ui
