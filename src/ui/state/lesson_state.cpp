#include "ui/state/lesson_state.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <utility>

#include "base/matrix.hpp"
#include "ui/state/commands.hpp"
#include "ui/state/store.hpp"

namespace formicarium::ui {

std::string LessonState::substituteFacts(std::string_view text) const {
  std::string result;
  for (std::size_t open = text.find('{'); text.find('}', open) != std::string_view::npos;
       open = text.find('{')) {
    const std::size_t close = text.find('}', open);
    const auto fact = facts.find(text.substr(open + 1, close - open - 1));
    result += text.substr(0, open);
    result += fact != facts.end() ? fact->second : factsRecorded ? text.substr(open, close + 1 - open) : "…";
    text.remove_prefix(close + 1);
  }
  return result.append(text);
}

void startLesson(Lesson lesson) {
  AppState& state = getMutableState();
  state.lesson = LessonState{std::move(lesson)};
  state.lesson->predictions.resize(state.lesson->lesson.stops.size());
  state.redrawRequested = true;
}

void goToLessonStep(int stepIndex, std::string prediction) {
  AppState& state = getMutableState();
  if (!state.lesson) return;
  LessonState& progress = *state.lesson;
  if (stepIndex >= getSize(progress.lesson.stops)) {
    state.lesson.reset();
    return showTab("lessons");
  }
  progress.predictions[progress.stepIndex] = std::move(prediction);
  progress.stepIndex = std::max(stepIndex, 0);
  progress.linkOpened = progress.factsRecorded = false;
  progress.searchFrameCount = 0;
  std::erase_if(progress.facts, [](const auto& fact) { return fact.first.find(':') == std::string::npos; });
  state.redrawRequested = true;
}

void openLessonStep() {
  std::optional<LessonState>& progress = getMutableState().lesson;
  if (!progress || std::exchange(progress->linkOpened, true)) return;
  showPane(Pane::main);
  openLink(progress->getStep().link);
}

void recordLessonFacts() {
  std::optional<LessonState>& progress = getMutableState().lesson;
  if (!progress || !progress->linkOpened || progress->factsRecorded) return;
  Facts facts = getActiveTab().tab->getFacts();
  if (facts.empty() || facts["state"] == "working") return;
  for (const auto& [name, value] : facts)
    progress->facts[name] = progress->facts[fmt::format("{}:{}", progress->stepIndex + 1, name)] = value;
  progress->factsRecorded = true;
}

bool advanceWidgetSearch(bool widgetVisible) {
  // The search visits each pane, and returns to the main one if the widget is in none.
  constexpr int paneCount = 3, framesPerPane = 3, maxFrameCount = (paneCount + 1) * framesPerPane;
  AppState& state = getMutableState();
  if (!state.lesson || state.lesson->searchFrameCount >= maxFrameCount) return false;
  int& frameCount = state.lesson->searchFrameCount;
  // In the first frame, `widgetVisible` still describes the previous step's layout.
  if (widgetVisible && frameCount > 0) {
    frameCount = maxFrameCount;
  } else if (frameCount++ % framesPerPane == 0) {
    showPane(static_cast<Pane>(frameCount / framesPerPane % paneCount));
  }
  state.redrawRequested = true;
  return true;
}

}  // namespace formicarium::ui
