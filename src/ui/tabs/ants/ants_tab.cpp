#include "ui/tabs/ants/ants_tab.hpp"

#include "base/matrix.hpp"
#include "ui/tabs/ants/graph_view.hpp"
#include "ui/tabs/ants/holdout_view.hpp"
#include "ui/tabs/ants/panels.hpp"
#include "ui/tabs/run_tab.hpp"

namespace formicarium::ui {
namespace {

enum StepSize { onePick, oneWalk, oneIteration };

/// In a `Position`, `part` is the selected ant and `subStep` its pick, or 0 for the whole walk. At the result
/// keyframe, `subStep` 1 is the hold-out view.
class AntsView : public RunView {
 public:
  AntsView(RunContext runContext, Viewport& viewport, float aspect)
      : RunView(std::move(runContext)), viewport_(viewport) {
    const Setup& setup = getContext().setup;
    begin(RecordSelection{getContext().data.table, setup.method, setup.settings, aspect}, scene_);
  }

  void drawMainView(Rect box) override {
    if (isShowingHoldout()) return drawHoldoutView(box, *holdoutJob_, scene_);
    if (const std::optional<int> ant = drawGraphView(box, makeViewState(), viewport_)) selectAnt(*ant);
  }

  void drawDetails(Panel& panel) override {
    const AntsViewState now = makeViewState();
    if (now.phase <= AntsPhase::group) return drawGraphSections(panel, now);
    if (now.selection) {
      if (now.phase == AntsPhase::result) drawConclusion(panel);
      drawSelectedSection(panel, now);
    } else {
      if (const std::optional<int> ant = drawIterationSection(panel, now)) selectAnt(*ant);
      panel.addGap(4);
      drawPheromoneSection(panel, now,
                           std::clamp(static_cast<int>((panel.getRemainingHeight() - 270) / 24), 4, 10));
    }
    panel.addGap();
    if (now.frame) drawQualitySection(panel, now, getSummary(), getContext().previousSeries);
  }

  void drawMainChart(Panel& panel) override {
    const AntsViewState now = makeViewState();
    if (now.phase <= AntsPhase::group) return drawGraphSections(panel, now);
    if (now.phase == AntsPhase::result) return drawConclusion(panel);
    if (!now.frame) return drawSelectedSection(panel, now);
    if (now.frame->terms.quality.empty()) return drawPheromoneSection(panel, now, 8);
    drawQualitySection(panel, now, getSummary(), getContext().previousSeries);
  }

  std::string formatCaption() const override {
    return isShowingHoldout() ? holdoutJob_->formatConclusion() : formatStepCaption(makeViewState());
  }

  Facts getFacts() const override {
    Facts facts = collectFacts(makeViewState());
    if (isShowingHoldout()) facts.merge(holdoutJob_->getFacts());
    return facts;
  }

  std::string getStepName() const override {
    const AntsPhase phase = makeViewState().phase;
    if (phase >= AntsPhase::baselinePick && !scene_.hasAnts) return getMethod().steps.back().name;
    if (phase == AntsPhase::walkEnd && frame_->terms.quality.empty()) return "Walk";
    return phase == AntsPhase::walkEnd   ? "Score"
           : phase == AntsPhase::deposit ? "Deposit"
                                         : RunView::getStepName();
  }

  /// Skips the construction of the graph if `theta` is unchanged.
  Position getInitialPosition(const RunView& previous) const override {
    const auto threshold = [](const RunView& view) {
      return view.getSettings().contains("theta") ? view.getSettings().getText("theta") : "0.6";
    };
    if (previous.getKeyframe().round == 0 || threshold(previous) != threshold(*this)) return {};
    const bool walks = getSettings().contains("iterations") && getSettings().getInteger("iterations") > 0;
    return {static_cast<const AntsView&>(previous).getFirstWalkKeyframe(), 0, walks ? 1 : 0};
  }

  std::vector<std::string> getStepSizes() const override {
    if (!scene_.hasAnts && !scene_.names.empty()) return {"one pick"};
    return {"one pick", "one walk", "one iteration"};
  }

  Position getJumpTarget(int keyframe) const override {
    return {keyframe, player.getPosition().part, isWalk(keyframe) ? 1 : 0};
  }

  std::optional<Position> getNextPosition(Position from, int stepSize) const override {
    if (isWalk(from.keyframe) && stepSize != oneIteration) {
      const bool midWalk = from.subStep > 0;
      if (stepSize == onePick && midWalk)
        return Position{from.keyframe, from.part,
                        from.subStep < getSize(frame_->picks) ? from.subStep + 1 : 0};
      if (stepSize == oneWalk && (midWalk || from.part + 1 < getSize(frame_->walks)))
        return Position{from.keyframe, from.part + !midWalk, 0};
    }
    const int next = from.keyframe + (stepSize == oneIteration && isWalk(from.keyframe + 1) ? 2 : 1);
    if (isResult(from.keyframe) && from.subStep == 0) return Position{from.keyframe, from.part, 1};
    if (next >= getSize(getSummary().keyframes)) return std::nullopt;
    return stepSize == oneWalk ? Position{next, isWalk(next) ? 0 : from.part, 0} : getJumpTarget(next);
  }

  std::optional<Position> getPreviousPosition(Position from, int stepSize) const override {
    if (isResult(from.keyframe) && from.subStep > 0) return Position{from.keyframe, from.part, 0};
    if (isWalk(from.keyframe)) {
      if (stepSize == onePick && from.subStep != 1)
        return Position{from.keyframe, from.part,
                        from.subStep > 0 ? from.subStep - 1 : getSize(frame_->picks)};
      if (stepSize == oneWalk && from.part > 0) return Position{from.keyframe, from.part - 1, 0};
    }
    const int previous = from.keyframe - (stepSize == oneIteration && isWalk(from.keyframe - 1) ? 2 : 1);
    if (previous < 0) return std::nullopt;
    return Position{previous, stepSize == oneWalk && frame_ ? getSize(frame_->walks) - 1 : from.part, 0};
  }

  bool load(Position& position) override {
    const Keyframe keyframe = getSummary().keyframes[position.keyframe];
    const bool result = isResult(position.keyframe);
    if ((result || (keyframe.round > 0 && !scene_.hasAnts)) && !selection_.get(client, {})) return false;
    if (result && !holdoutJob_)
      holdoutJob_.emplace(getContext().data.table, getContext().setup.method, getContext().setup.settings);
    if (!isWalk(position.keyframe)) position.subStep = result && position.subStep > 0 ? 1 : 0;
    if (keyframe.round == 0 || !scene_.hasAnts) {
      position.part = 0;
      return true;
    }
    const auto frame = frames_.get(client, {keyframe.round, position.part});
    if (!frame) return false;
    frame_ = frame;
    position.part = std::min(position.part, getSize(frame->walks) - 1);
    if (!result) position.subStep = std::min(position.subStep, getSize(frame->picks));
    return true;
  }

  float getStepSeconds(Position position, int stepSize) const override {
    if (isResult(position.keyframe) && position.subStep > 0) return 0.1F;
    if (getSummary().keyframes[position.keyframe].round == 0) return 3;
    if (!scene_.hasAnts) return 1.4F;
    return stepSize == onePick ? (position.subStep > 0 ? 1.5F : 2.6F) : 3;
  }

  StepTiming getAutoplayTiming(Position from) const override {
    const Keyframe keyframe = getSummary().keyframes[from.keyframe];
    const auto rest = static_cast<float>(std::max(getSummary().rounds - 2, 1));
    if (from.keyframe + 1 < getFirstWalkKeyframe()) return {onePick, 4.2F};
    if (!scene_.hasAnts) return {onePick, keyframe.round < 3 ? 3 : std::min(1.2F, 12 / rest)};
    if (keyframe.round == 0) return {onePick, 4};
    if (keyframe.round == 1 && isWalk(from.keyframe)) {
      const int picks = getSize(frame_->picks);
      const bool picking = from.subStep > 0 && from.subStep < picks;
      return {onePick, picking ? std::min(2.6F, 15 / static_cast<float>(picks)) : 4};
    }
    if (keyframe.round == getSummary().rounds) return {oneIteration, 3};
    // The first whole iteration is slow; the duration then falls with the square of the round.
    return {oneIteration,
            std::max(5 / static_cast<float>(keyframe.round * keyframe.round), std::min(1.5F, 15 / rest))};
  }

 private:
  SelectionPhase getSelectionPhase(int keyframe) const {
    return static_cast<SelectionPhase>(getSummary().keyframes[keyframe].phase);
  }
  bool isResult(int keyframe) const { return getSelectionPhase(keyframe) == SelectionPhase::result; }
  bool isShowingHoldout() const {
    return isResult(player.getPosition().keyframe) && player.getPosition().subStep > 0;
  }
  int getFirstWalkKeyframe() const { return 2 + getSize(scene_.levels); }

  bool isWalk(int keyframe) const {
    return scene_.hasAnts && keyframe >= getFirstWalkKeyframe() &&
           keyframe < getSize(getSummary().keyframes) &&
           getSelectionPhase(keyframe) == SelectionPhase::walk &&
           (keyframe - getFirstWalkKeyframe()) % 2 == 0;
  }

  AntsPhase getAntsPhase(Position position) const {
    const SelectionPhase phase = getSelectionPhase(position.keyframe);
    if (phase < SelectionPhase::walk) return static_cast<AntsPhase>(phase);
    if (phase == SelectionPhase::result) return AntsPhase::result;
    if (!scene_.hasAnts) return AntsPhase::baselinePick;
    return !isWalk(position.keyframe) ? AntsPhase::deposit
           : position.subStep > 0     ? AntsPhase::pick
                                      : AntsPhase::walkEnd;
  }

  AntsViewState makeViewState() const {
    const Position at = player.getPosition();
    const AntsPhase phase = getAntsPhase(at);
    return {
        .scene = scene_,
        .method = getMethod(),
        .phase = phase,
        .level = at.keyframe - 2,
        .iteration = getKeyframe().round,
        .ant = at.part,
        .pick = at.subStep,
        .frame = phase > AntsPhase::group ? frame_.get() : nullptr,
        .selection = phase >= AntsPhase::baselinePick ? selection_.getLatest().get() : nullptr,
        .peak = frame_
                    ? std::max(std::ranges::max(getSummary().series[2].y), std::ranges::max(frame_->before))
                    : 0,
        .animationProgress = player.getAnimationProgress(),
        .wholeStep = player.getAnimatedStepSize() == (phase == AntsPhase::deposit ? oneIteration : oneWalk)};
  }

  void drawConclusion(Panel& panel) {
    const Position at = player.getPosition();
    if (drawConclusionSection(panel, *holdoutJob_, isShowingHoldout()))
      player.jumpTo({at.keyframe, at.part, 1 - at.subStep});
    if (const std::string& name = getContext().data.classColumn; !name.empty()) {
      panel.addGap(6);
      panel.addNote("The column to predict is “" + name + "”.");
    }
    panel.addGap();
  }

  /// Selects `ant`, and sets the step size to one pick.
  void selectAnt(int ant) {
    const Position at = player.getPosition();
    getContext().playback.autoplay = false;
    getContext().playback.stepSize = onePick;
    player.jumpTo(isWalk(at.keyframe) ? Position{at.keyframe, ant, at.subStep}
                                      : Position{at.keyframe - 1, ant, 1});
  }

  Viewport& viewport_;
  GraphScene scene_;
  CachedRequest<ShowIteration> frames_;
  CachedRequest<ShowSelection> selection_;
  std::shared_ptr<const ColonyFrame> frame_;
  std::optional<HoldoutJob> holdoutJob_;  ///< Created when the result keyframe is first loaded.
};

class AntsTab : public RunTab {
 public:
  AntsTab() : RunTab(Task::select, {"spambase", "gcaco", {{"preset", "teaching"}}}, "rho") {}

  void drawMainView(Rect box) override {
    aspect_ = box.width() / std::max(box.height() - 74, 1.F);
    RunTab::drawMainView(box);
  }

 private:
  std::unique_ptr<RunView> startRun(RunContext context) override {
    if (std::exchange(table_, context.data.table) != context.data.table) viewport_ = {};
    // `aspect_` is unset for the first run, which starts before the main view is drawn.
    const Vec screen = ImGui::GetIO().DisplaySize;
    return std::make_unique<AntsView>(std::move(context), viewport_,
                                      aspect_.value_or(screen.x < 600 ? 0.8F : 1.3F));
  }

  Viewport viewport_;
  std::string table_;
  std::optional<float> aspect_;
};

}  // namespace

std::unique_ptr<Tab> makeAntsTab() { return std::make_unique<AntsTab>(); }

}  // namespace formicarium::ui
