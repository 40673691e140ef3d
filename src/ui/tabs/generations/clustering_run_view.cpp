#include "ui/tabs/generations/clustering_run_view.hpp"

#include <fmt/format.h>

#include "ui/platform/input.hpp"
#include "ui/state/cluster_names.hpp"
#include "ui/tabs/generations/population_labels.hpp"
#include "ui/tabs/generations/population_view.hpp"
#include "ui/tabs/generations/sections.hpp"
#include "ui/tabs/generations/strip_renderer.hpp"
#include "ui/widgets/breakpoints.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

enum StepSize { onePhase, oneRound };

/// Modes initialised from random memberships often coincide for the first two rounds.
constexpr int roundsBeforeCollapse = 3;

}  // namespace

ClusteringRunView::ClusteringRunView(RunContext runContext, RunTab& tab, SelectionState& selection)
    : RunView(std::move(runContext)),
      tab_(tab),
      selection_(selection),
      centres_(tab, selection),
      chromosomeInspector_(client, scene_, selection),
      resultInspector_(client, scene_, selection) {
  begin(RecordGenerations{getContext().data.table, getContext().setup.method, getContext().setup.settings},
        scene_);
}

GenerationsViewState ClusteringRunView::makeViewState() const {
  return {.scene = scene_,
          .frame = *frame_,
          .summary = getSummary(),
          .settings = getSettings(),
          .phase = scene_.phases[getKeyframe().phase],
          .round = getKeyframe().round,
          .last = player.isAtEnd(),
          .animationProgress = player.getAnimationProgress(),
          .wholeRound = player.getAnimatedStepSize() == oneRound,
          .answerHidden = tab_.isAnswerHidden()};
}

ClusteringRef ClusteringRunView::getSelectedClustering() const {
  ClusteringRef ref = selection_.chromosome.value_or(
      ClusteringRef{0, scene_.genetic || player.isAtEnd() ? ClusteringKind::best : ClusteringKind::current});
  ref.keyframe = player.getPosition().keyframe;
  return ref;
}

const std::vector<ChromosomeView>& ClusteringRunView::getPopulation(const ClusteringRef& chromosome) const {
  return chromosome.kind == ClusteringKind::parent ? frame_->populations.parents
                                                   : frame_->populations.children;
}

void ClusteringRunView::update() {
  if (selection_.row && *selection_.row >= scene_.rows) selection_.row.reset();
  if (selection_.chromosome && selection_.chromosome->index >= getSize(getPopulation(*selection_.chromosome)))
    selection_.chromosome.reset();
  if (selection_.map != mapLoaded_ && player.isIdle()) player.jumpTo(player.getPosition());
  // Names from saved work have no cost yet; the first completed run binds them to its result.
  if (getSummary().done && !std::exchange(namesBound_, true))
    setClusterNames(getContext().setup, getFinalCost(), getClusterNames());
}

std::vector<std::string> ClusteringRunView::getStepSizes() const {
  const MethodTraits& traits = findMethodSpec(tab_.getSetup().method)->traits;
  if (traits.hasPopulation()) return {"one phase", "one generation"};
  if (!traits.alternating) return {"one move"};
  return {"one half-step", "one iteration"};
}

bool ClusteringRunView::isRoundEnd(int keyframe) const {
  if (getSummary().done && keyframe + 1 == getSize(getSummary().keyframes)) return true;
  // A generation step ends before Replace, where both parents and children are visible.
  return getSummary().keyframes[keyframe].phase == getSize(scene_.phases) - (scene_.genetic ? 2 : 1);
}

bool ClusteringRunView::load(Position& position) {
  position = {position.keyframe};
  const auto frame = frames_.get(client, {position.keyframe, selection_.map});
  if (!frame) return false;
  frame_ = frame;
  mapLoaded_ = selection_.map;
  return true;
}

float ClusteringRunView::getStepSeconds(Position /*position*/, int /*stepSize*/) const {
  return scene_.genetic ? 2 : 1.5F;
}

StepTiming ClusteringRunView::getAutoplayTiming(Position from) const {
  const int slowRounds = scene_.genetic ? 2 : 3;
  const int round = from.keyframe / (getSize(scene_.phases) - 1) + 1;
  if (round == 1) return {onePhase, 4.2F};
  if (round <= slowRounds) return {onePhase, scene_.genetic ? 1.9F : 2.8F};
  const float each = std::min(2.2F, 26 / static_cast<float>(std::max(getSummary().rounds - slowRounds, 1)));
  // A short run without a population shows both half-steps of every iteration.
  if (!scene_.genetic && (each > 2 || scene_.phases.size() == 2)) return {onePhase, std::min(each, 1.6F)};
  return {oneRound, each};
}

void ClusteringRunView::drawCollapse(Rect& box, const ClusteringViewData& viewData) {
  if (viewData.collapse.empty()) return;
  const std::string remedy = scene_.centre.collapseRemedy;
  const WidgetInfo remedyButton{
      "use-" + remedy, "Use " + remedy,
      "Runs our genetic search, whose " + scene_.centre.noun + "s start on real rows and never coincide."};
  const float buttonSpace = remedy.empty() ? 0 : measureButtonWidth(remedyButton.label) + 10;
  const float margin = getContentMargin(box.width());
  const float height =
      measureParagraphHeight(viewData.collapse, box.width() - 2 * margin - 20 - buttonSpace, Font::note);
  Rect strip = box.cutTop(std::max(height, 32.F) + 20).inset(margin, 3);
  fillBox(strip, getTheme().warningBackground, 8);
  strip = strip.inset(10, 7);
  const Rect side = strip.cutRight(buttonSpace);
  drawParagraph(strip.inset(0, (strip.height() - height) / 2), viewData.collapse,
                {Font::note, getTheme().warning});
  mirrorText("collapse", strip, viewData.collapse);
  if (buttonSpace > 0 && drawButton(Rect::fromCentre(side.centre() + Vec(5, 0), {buttonSpace - 10, 32}),
                                    remedyButton, ButtonStyle::primary))
    tab_.useMethod(remedy);
}

void ClusteringRunView::drawChromosome(Rect box) {
  const ClusteringRef shown = getSelectedClustering();
  const std::vector<ChromosomeView>& chromosomes = getPopulation(shown);
  const ChromosomeView& strip = chromosomes[shown.index];
  const float margin = box.width() < 700 ? 12 : 22;
  Rect title = box.cutTop(32).inset(margin, 1);
  const WidgetInfo back{"chromosome.close", isNarrow(box.width()) ? "Back" : "Back to the population"};
  if (drawButton(title.cutRight(measureTextWidth(back.label) + 2), back, ButtonStyle::link) ||
      consumeKey("Escape"))
    return selection_.chromosome.reset();
  title.cutRight(10);
  if (drawIconButton(title.cutRight(30),
                     {"chromosome.next", "Next chromosome", "", shown.index + 1 == getSize(chromosomes)},
                     Icon::forward))
    ++selection_.chromosome->index;
  if (drawIconButton(title.cutRight(30), {"chromosome.previous", "Previous chromosome", "", shown.index == 0},
                     Icon::back))
    --selection_.chromosome->index;
  std::string name =
      fmt::format("{} · cost {}", formatChromosomeName(shown), formatCost(strip.chromosome.cost));
  if (shown.kind == ClusteringKind::child)
    name += fmt::format(" · from parent {}", strip.chromosome.parent + 1);
  if (strip.chromosome.mate >= 0) name += fmt::format(" and mate {}", strip.chromosome.mate + 1);
  mirrorText("chromosome", drawText(title, name, {Font::bold}), name);

  const StripRenderer stripRenderer(scene_);
  stripRenderer.drawClasses(box.cutTop(scene_.classes.empty() ? 2 : 18).inset(margin, 0));
  const Rect band = box.cutTop(std::min(box.height() * 0.12F, 56.F)).inset(margin, 0);
  stripRenderer.draw(band, strip);
  stripRenderer.markMutations(band, strip, 1);
  if (isPointerOver(band)) stripRenderer.describeColumn(band, strip, formatChromosomeName(shown));
  box.cutTop(6);
  if (const ClusteringDetail* detail = chromosomeInspector_.fetchDetail(shown))
    chromosomeInspector_.drawTables(box, shown, *detail);
}

void ClusteringRunView::drawMainView(Rect box) {
  const GenerationsViewState now = makeViewState();
  const bool persistent = now.last || now.round >= roundsBeforeCollapse ||
                          (now.round > 0 && getSummary().results.contains("collapsed"));
  if (persistent && !now.answerHidden) drawCollapse(box, frame_->shown);
  if (selection_.chromosome) return drawChromosome(box);
  if (scene_.genetic) selection_.chromosome = drawPopulationView(box, now);
  if (selection_.chromosome || (!scene_.genetic && centres_.draw(box, now)))
    getContext().playback.playing = false;
}

void ClusteringRunView::drawDistributionSection(Panel& panel) {
  const WidgetInfo header{"centre-distributions", "Centres as distributions"};
  const bool expanded = isSectionExpanded(header.id);
  if (drawDisclosure(panel.allocateRow(30), header, expanded)) toggleSection(header.id);
  if (const ClusteringDetail* detail =
          expanded ? chromosomeInspector_.fetchDetail(getSelectedClustering()) : nullptr)
    chromosomeInspector_.drawCentres(panel, getSelectedClustering(), *detail);
}

void ClusteringRunView::drawDetails(Panel& panel) {
  const ClusteringDetail* detail =
      selection_.chromosome ? chromosomeInspector_.fetchDetail(getSelectedClustering()) : nullptr;
  const ClusteringViewData& viewData = detail ? detail->viewData : frame_->shown;
  if (selection_.row) {
    chromosomeInspector_.drawRow(panel, getSelectedClustering(), viewData);
    panel.addGap();
  }
  if (scene_.genetic) {
    const float height =
        std::clamp(panel.getRemainingHeight() - measureAgreementHeight(scene_) - 340, 170.F, 300.F);
    drawMapSection(panel, detail ? formatChromosomeName(getSelectedClustering()) : "Best so far", height,
                   scene_, detail ? detail->map : frame_->map, viewData, selection_);
    panel.addGap(8);
  }
  if (scene_.centre.probabilistic && !selection_.chromosome) drawDistributionSection(panel);
  if (!scene_.genetic) drawMeansSection(panel, scene_, viewData);
  drawAgreementSection(panel, scene_, viewData);
  panel.addGap(10);
  drawCostSection(panel, makeViewState(), getContext().previousSeries);
  if (!selection_.row && !scene_.genetic &&
      drawButton(panel.allocateRow(30),
                 {"row.open", "Show one row's arithmetic", "Or click any row on the map."},
                 ButtonStyle::link))
    selection_.row = 0;
  drawNotes(panel, frame_->remarks);
}

void ClusteringRunView::drawMainChart(Panel& panel) {
  if (frame_->shown.cost)
    panel.addParagraph((scene_.genetic ? "The best has " : "It has ") + formatConclusion(frame_->shown) +
                       ".");
  panel.addGap(6);
  drawCostSection(panel, makeViewState(), getContext().previousSeries);
}

void ClusteringRunView::drawMapColumnControls(Panel& panel) {
  panel.addGap(4);
  panel.addNote("Data map: across, and up");
  panel.addGap(4);
  const Rect across = panel.allocateRow(32);
  panel.addGap(6);
  drawMapColumnSelector(across, panel.allocateRow(32), scene_, frame_->map.columns, selection_.map);
}

const ClusteringDetail* ClusteringRunView::getResultDetail() {
  const ClusteringDetail* detail = isComputing() ? nullptr : resultInspector_.fetchDetail(getResultRef());
  return detail && detail->viewData.cost ? detail : nullptr;
}

std::string ClusteringRunView::getFinalCost() const {
  const auto found = getSummary().results.find("final cost");
  return found == getSummary().results.end() ? "" : found->second;
}

std::vector<std::string> ClusteringRunView::getClusterNames() const {
  std::vector<std::string> names = ui::getClusterNames(getContext().setup, getFinalCost());
  if (getSize(names) > scene_.k) names.resize(scene_.k);
  return names;
}

void ClusteringRunView::drawResultDetails(Panel& panel) {
  const ClusteringDetail* detail = getResultDetail();
  if (!detail) return;
  selection_.row ? resultInspector_.drawRow(panel, getResultRef(), detail->viewData)
                 : resultInspector_.drawAmbiguousRows(panel, *detail);
  panel.addGap();
  drawMapSection(panel, "The result", 230, scene_, detail->map, detail->viewData, selection_);
  panel.addGap(8);
  drawAgreementSection(panel, scene_, detail->viewData);
}

std::string ClusteringRunView::formatResultCaption() {
  const ClusteringDetail* detail = getResultDetail();
  if (!detail) return {};
  const auto [smallest, largest] = std::ranges::minmax(detail->viewData.sizes);
  return fmt::format(
      "{} has {} of {}{}, with {}.", getSummary().done ? "The result" : "The best clustering before Stop",
      formatCount(scene_.k, "cluster"), smallest < largest ? formatInteger(smallest) + " to " : "",
      formatCount(largest, "row"), formatConclusion(detail->viewData));
}

Facts ClusteringRunView::getResultFacts() {
  const ClusteringDetail* detail = getResultDetail();
  if (!detail || !resultInspector_.isUpToDate()) return {};
  Facts facts = getSummary().results;
  facts["state"] = getSummary().done ? "ended" : "paused";
  facts["k"] = std::to_string(scene_.k);
  facts["best cost"] = formatCost(*detail->viewData.cost);
  if (detail->viewData.ari) {
    facts["corrected Rand"] = formatIndex(*detail->viewData.ari);
    facts["misclassified"] = formatInteger(*detail->viewData.misclassified);
  }
  if (!detail->ambiguous.empty()) {
    facts["most ambiguous"] = detail->ambiguousNames[0];
    facts["most ambiguous gap"] = fmt::format("{:.2f}", detail->ambiguous[0].margin);
  }
  return facts;
}

bool ClusteringRunView::addSelectionFacts(Facts& facts, bool ofResult) {
  if (selection_.chromosome && !ofResult) {
    facts["chromosome"] = formatChromosomeName(getSelectedClustering());
    facts["chromosome cost"] =
        formatCost(getPopulation(getSelectedClustering())[getSelectedClustering().index].chromosome.cost);
  }
  if (!selection_.row) return true;
  const RowDetail* row = ofResult ? resultInspector_.fetchRow(getResultRef())
                                  : chromosomeInspector_.fetchRow(getSelectedClustering());
  if (!row) return false;
  facts["row"] = row->name;
  facts["row distances"] = formatNumbers(row->arithmetic.distances);
  facts["row memberships"] = formatNumbers(row->arithmetic.computed);
  return true;
}

}  // namespace formicarium::ui
