#include "ui/tabs/run_tab.hpp"

#include <fmt/format.h>

#include "ui/platform/window.hpp"
#include "ui/state/commands.hpp"
#include "ui/tabs/class_choice.hpp"
#include "ui/tabs/data_set_picker.hpp"
#include "ui/tabs/export_menu.hpp"
#include "ui/tabs/method_panel.hpp"
#include "ui/tabs/playback_controls.hpp"
#include "ui/tabs/setting_controls.hpp"
#include "ui/widgets/action_buttons.hpp"
#include "ui/widgets/animation.hpp"
#include "ui/widgets/breakpoints.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

/// How long the previous run stays visible after a restart, and the delay before progress is shown.
constexpr double progressDelayMs = 300;

Font getCaptionFont(float width) { return isNarrow(width) ? Font::body : Font::caption; }
float getCaptionHeight(float width) {
  // On a phone, a lesson's text replaces the caption.
  if (isNarrow(width) && getState().lesson) return 0;
  return (width < 480 ? 4.F : width < 720 ? 3.F : 2.F) * getLineHeight(getCaptionFont(width));
}

const char* getPlaybackStateName(const RunView& view, const Playback& playback) {
  if (playback.playing) return "moving";
  if (view.player.isSeeking() || view.isComputing()) return "working";
  return !view.player.isIdle() ? "moving" : view.player.isAtEnd() ? "ended" : "paused";
}

/// A selection method that fails on a table without a class asks for one. Unsupervised methods run.
bool isAwaitingClass(const RunView& view) {
  return view.getFailure() && view.getMethod().task == Task::select &&
         view.getContext().data.classColumn.empty();
}

}  // namespace

RunTab::RunTab(Task task, Setup initial, std::string projectedSetting)
    : task_(task),
      initial_(std::move(initial)),
      projectedSetting_(std::move(projectedSetting)),
      setup_(initial_) {
  playback_.playing = !isMotionReduced();
}

void RunTab::setSetup(const Setup& setup) {
  stale_ = stale_ || setup != setup_;
  setup_ = setup;
  requestFrame();
}

void RunTab::useMethod(const std::string& id) {
  Setup next{setup_.data, id};
  for (const SettingSpec& setting : findMethodSpec(id)->settings) {
    const bool shared = setting.id == "seed" || setting.id == "k" || setting.id == "size";
    if (shared && setup_.settings.contains(setting.id))
      next.settings[setting.id] = setup_.settings[setting.id];
  }
  setSetup(next);
}

void RunTab::useDataSet(const std::string& id) {
  if (id == setup_.data) return;
  const DataSet& data = *findDataSet(id);
  Setup next{id, setup_.method, setup_.settings};
  if (data.own && std::exchange(awaitsUserTable_, false)) return setSetup(next);
  if (data.own) return setSetup({id, getState().catalogue.getDefaultMethod(task_, data)});
  // These settings are specific to the previous table.
  for (const SettingSpec& setting : findMethodSpec(next.method)->settings) {
    if (setting.id == "k" || setting.id == "size" || setting.kind == SettingKind::text)
      next.settings.erase(setting.id);
  }
  setSetup(next);
}

void RunTab::restart() {
  const DataSet& data = *findDataSet(setup_.data);
  const RunView* previous = getLiveView();
  const bool sameTable = previous && previous->getContext().data.table == data.table;
  if (!sameTable || previous->getContext().setup.method != setup_.method) {
    previousSeries_.clear();
  } else if (logged_) {
    previousSeries_ = previous->getSummary().series;
  }
  // Playback that stopped at the end, not by the user's pause, resumes with the new run.
  if (previous && previous->player.isAtEnd() && !linkedPosition_) playback_.playing = !isMotionReduced();
  starting_ =
      startRun({fmt::format("run {}", static_cast<int>(task_)), setup_, data, playback_, previousSeries_});
  const Position initialPosition = sameTable ? starting_->getInitialPosition(*previous) : Position{};
  starting_->player.jumpTo(linkedPosition_.value_or(initialPosition), playback_.playing);
  if (!sameTable) shown_.reset();
  linkedPosition_.reset();
  answerShownAt_.reset();
  sinceStart_ = {};
  stale_ = logged_ = false;
}

void RunTab::update() {
  if (!findDataSet(setup_.data)) setSetup(initial_);
  const RunView* newest = starting_ ? starting_.get() : shown_.get();
  if (stale_ || newest->getContext().data.table != findDataSet(setup_.data)->table) restart();
  playback_.reducedMotion = isMotionReduced();
  (starting_ ? starting_ : shown_)->player.update(getFrameSeconds());
  if (starting_) {
    const bool delayElapsed = sinceStart_.getElapsedMs() > progressDelayMs;
    if (!shown_ || starting_->player.hasStarted() || starting_->getFailure() || delayElapsed)
      shown_ = std::move(starting_);
  }
  if (sinceStart_.getElapsedMs() < 2 * progressDelayMs && (starting_ || shown_->isComputing()))
    requestFrame();
  // Runs for intermediate slider values are neither logged nor kept as `previousSeries_`.
  if (!starting_ && !logged_ && shown_->getSummary().done && !ImGui::IsMouseDown(0)) {
    logged_ = true;
    SettingValues settings = shown_->getSummary().chosen;
    settings.insert(shown_->getSettings().getValues().begin(), shown_->getSettings().getValues().end());
    logRun({setup_.data, shown_->getContext().data.title, setup_.method, std::move(settings),
            shown_->getSummary().results});
  }
}

void RunTab::drawSettings(Panel& panel) {
  if (const auto id =
          drawDataSetPicker(panel, setup_.data, task_ == Task::cluster ? "categorical" : "numeric"))
    useDataSet(*id);
  if (const DataSet& data = *findDataSet(setup_.data); data.own) drawClassDropdown(panel, data);
  panel.addGap(6);
  Rect labels = panel.allocateRow(26);
  const WidgetInfo how{"how", showingMethod_ ? "Hide steps" : "How it works",
                       "The method's steps and formulas, beside the stage."};
  drawText(labels, "Method", {Font::note, getTheme().muted});
  if (drawButton(labels.cutRight(measureTextWidth(how.label) + 2), how, ButtonStyle::link)) {
    showingMethod_ = !showingMethod_;
    if (showingMethod_) showPane(Pane::details);
  }
  const Rect face = panel.allocateRow(36);
  const MethodSpec& current = *findMethodSpec(setup_.method);
  if (drawDropdownFace(face, {"method", "Method", current.summary}, current.label)) openPopup("method");
  drawPopup("method", face, 520, [&](Panel& list) {
    for (const MethodSpec& method : getMethods()) {
      if (method.task != task_ ||
          !drawOption(list, {"method." + method.id, method.label}, &method == &current, method.summary))
        continue;
      if (&method != &current) useMethod(method.id);
      closePopup();
    }
  });
  panel.addGap(10);
  const bool upToDate =
      shown_->getContext().setup.data == setup_.data && shown_->getContext().setup.method == setup_.method;
  if (drawMethodControls(panel, *findMethodSpec(setup_.method), setup_.settings,
                         upToDate ? shown_->getSummary().chosen : SettingValues{})) {
    stale_ = true;
  }
}

Rect RunTab::drawFailure(Rect area, const std::string& failure) {
  const float width = std::min(area.width() - 48, 460.F);
  const float height = measureParagraphHeight(failure, width, Font::caption);
  Rect message = Rect::fromCentre(area.centre(), {width, height + 56});
  registerControl({.id = "failure", .role = ControlRole::status, .label = failure, .box = message});
  drawParagraph(message.cutTop(height + 20), failure, {Font::caption, getTheme().text, Align::centre});
  return message;
}

void RunTab::drawCaption(Rect box, const std::string& text, Font font, bool changing) {
  registerControl(
      {.id = "caption", .role = ControlRole::status, .label = text, .disabled = changing, .box = box});
  // A long caption uses a smaller font instead of being truncated.
  for (const Font smaller : {Font::body, Font::note}) {
    if (measureParagraphHeight(text, box.width(), font) > box.height() + 1) font = smaller;
  }
  const float spare = std::max(0.F, box.height() - measureParagraphHeight(text, box.width(), font));
  if (!box.empty()) drawParagraph(box.inset(0, spare / 2), text, {font});
}

void RunTab::drawWaiting(Rect box) {
  if (isAwaitingClass(*shown_)) {
    Panel panel("prompt", box, getClassPromptPadding(box));
    drawClassPrompt(panel, shown_->getContext().data);
  } else if (const auto& failure = shown_->getFailure()) {
    const Rect below = drawFailure(box, *failure);
    if (drawButton(Rect::fromCentre(below.centre(), {130, 36}), {"retry", "Try again"})) stale_ = true;
  } else if (sinceStart_.getElapsedMs() > progressDelayMs) {
    Rect message = Rect::fromCentre(box.centre(), {std::min(box.width() - 48, 320.F), 104});
    const std::string text = fmt::format("Preparing {}…", shown_->getContext().data.title);
    mirrorText("waiting", message, text);
    drawText(message.cutTop(36), text, {Font::body, getTheme().muted, Align::centre});
    drawProgressBar(message.cutTop(6), shown_->getProgress());
    drawStopButton(Rect::fromCentre(message.centre(), {96, 34}), "stop", *shown_);
  }
}

void RunTab::drawComputing(Rect box) {
  if (shown_->getSummary().done || starting_ || sinceStart_.getElapsedMs() < progressDelayMs) return;
  drawStopButton(box.cutRight(78).inset(0, 3), "stop", *shown_);
  const std::string text = fmt::format("{} computed", formatPercent(shown_->getProgress()));
  box.cutRight(10);
  drawText(box, text, {Font::note, getTheme().muted, Align::right});
  mirrorText("computed", box, text);
}

void RunTab::drawMainView(Rect box) {
  RunView* view = getLiveView();
  if (!view) return drawWaiting(box);
  box.cutTop(6);
  Rect top = box.cutTop(36).inset(12, 0);
  if (!view->getSummary().done && sinceStart_.getElapsedMs() > progressDelayMs)
    drawComputing(top.cutRight(190));
  drawPhases(top, *view);
  view->drawMainView(box);
}

bool RunTab::isAnswerHidden() const {
  return getPresentation().answersHidden && answerShownAt_ != shown_->player.getPosition();
}

void RunTab::drawDetails(Panel& panel) {
  RunView* view = getLiveView();
  if (showingMethod_)
    return drawMethodPanel(panel, *findMethodSpec(setup_.method), view ? view->getStepName() : "",
                           scrolledStep_);
  if (view && isAnswerHidden())
    return panel.addNote("The numbers behind this step are hidden until you ask for the answer.");
  if (view) view->drawDetails(panel);
}

void RunTab::drawProjected(Panel& panel) {
  const MethodSpec& method = *findMethodSpec(setup_.method);
  panel.addParagraph(findDataSet(setup_.data)->title, {Font::heading});
  panel.addNote(method.label);
  panel.addGap();
  auto setting = std::ranges::find(method.settings, projectedSetting_, &SettingSpec::id);
  if (setting == method.settings.end())
    setting = std::ranges::find(method.settings, true, &SettingSpec::primary);
  if (setting != method.settings.end()) {
    const SettingValues& chosen = shown_->getSummary().chosen;
    if (const auto value =
            drawSettingControl(panel, *setting, Settings(method, setup_.settings).getText(setting->id),
                               chosen.contains(setting->id) ? chosen.at(setting->id) : "")) {
      setup_.settings[setting->id] = *value;
      stale_ = true;
    }
  }
  if (RunView* view = getLiveView(); view && !isAnswerHidden()) view->drawMainChart(panel);
}

float RunTab::getFooterHeight(float width) const {
  return 24 + getCaptionHeight(width) + getPlaybackControlsHeight(width - 2 * getContentMargin(width));
}

void RunTab::drawFooter(Rect box) {
  const float width = box.width();
  box = box.inset(getContentMargin(width), 9);
  Rect caption = box.cutTop(getCaptionHeight(width));
  box.cutTop(6);
  const RunView* view = getLiveView();
  const bool hidden = view && isAnswerHidden();
  const std::string text = !view ? "" : hidden ? "What has just happened, and why?" : view->formatCaption();
  if (hidden && drawAnswerButton(caption)) {
    answerShownAt_ = view->player.getPosition();
  }
  drawCaption(caption, text, getCaptionFont(width), view && view->player.isTooFastToRead());
  drawPlaybackControls(box, *shown_, playback_);
}

void RunTab::drawExports(Panel& menu) { drawRunExports(menu, task_, setup_); }

std::string RunTab::formatFigureSource() const {
  const Settings& settings = shown_->getSettings();
  std::string source = fmt::format("{} · {}", shown_->getContext().data.title, shown_->getMethod().label);
  if (const std::string& name = shown_->getContext().data.classColumn; !name.empty())
    source += fmt::format(" · class “{}”", name);
  for (const auto& [id, value] : setup_.settings) {
    if (id != "seed" && value.size() < 24) source += fmt::format(" · {} {}", id, value);
  }
  if (settings.contains("seed")) source += fmt::format(" · seed {}", settings.getSeed());
  return source;
}

Facts RunTab::getFacts() const {
  if (stale_ || starting_ || !shown_) return {};
  if (isAwaitingClass(*shown_)) return {{"state", "awaiting class"}, {"failure", *shown_->getFailure()}};
  if (shown_->getFailure()) return {{"failure", *shown_->getFailure()}};
  if (!shown_->player.hasStarted()) return {};
  Facts facts = shown_->getFacts();
  facts["class"] = shown_->getContext().data.classColumn;
  facts["at"] = formatPosition(shown_->player.getPosition());
  facts["phase"] = shown_->getSummary().phases[shown_->getKeyframe().phase];
  facts["round"] = std::to_string(shown_->getKeyframe().round);
  // A view that is waiting for its own data has already set "state".
  facts.try_emplace("state", getPlaybackStateName(*shown_, playback_));
  facts.insert(shown_->getSummary().results.begin(), shown_->getSummary().results.end());
  return facts;
}

}  // namespace formicarium::ui
