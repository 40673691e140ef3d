#include "ui/app/lesson_panel.hpp"

#include <fmt/format.h>

#include "base/matrix.hpp"
#include "ui/platform/input.hpp"
#include "ui/state/commands.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float buttonHeight = 32;

void highlightWidget(const LessonState& progress) {
  const std::string& id = progress.getStep().point;
  if (id.empty() || !progress.factsRecorded) return;
  const std::optional<Rect> box = findControlBox(id);
  if (advanceWidgetSearch(box.has_value())) scrollIntoView(id);
  if (!box || box->empty()) return;
  const Overlay overlay;
  const Rect ring = box->inset(box->width() > 500 ? 3 : -5).intersect(getClipBox().inset(2));
  strokeBox(ring.inset(-2), applyAlpha(getTheme().accent, 0.22F), 11, 6);
  strokeBox(ring, getTheme().accent, 9, 2.5F);
}

/// Lays the predictions out in rows and returns their height. Draws them too, unless `chosen` is null.
float layOutChoices(const LessonState& progress, Rect box, std::optional<int>* chosen) {
  Vec cursor;
  const std::vector<std::string>& choices = progress.getStep().choices;
  for (int i = 0; i < getSize(choices); ++i) {
    const std::string label = progress.substituteFacts(choices[i]);
    const float width = std::min(measureButtonWidth(label), box.width());
    if (cursor.x > 0 && cursor.x + width > box.width()) cursor = {0, cursor.y + buttonHeight + 6};
    const Rect face = Rect::fromCorner(box.min() + cursor, {width, buttonHeight});
    if (chosen &&
        drawButton(face, {fmt::format("lesson.choice.{}", i + 1), label, "", !progress.factsRecorded}))
      *chosen = i;
    cursor.x += width + 8;
  }
  return choices.empty() ? 0 : cursor.y + buttonHeight + 6;
}

/// Draws Back, Next and Close. Returns the index of the requested step.
std::optional<int> drawButtons(const LessonState& progress, Rect row) {
  const int stepIndex = progress.stepIndex, stepCount = getSize(progress.lesson.stops);
  const bool hasChoices = !progress.getStep().choices.empty();
  std::optional<int> requested;
  if (drawButton(row.cutLeft(64), {"lesson.back", "Back", "", stepIndex == 0}) || consumeKey("PageUp"))
    requested = stepIndex - 1;
  row.cutLeft(8);
  // Disabled until this step's facts are recorded, because the next step can quote them.
  const WidgetInfo next{"lesson.next",
                        stepIndex + 1 == stepCount ? "Finish"
                        : hasChoices               ? "Reveal"
                                                   : "Next",
                        "", !progress.factsRecorded};
  if (drawButton(row.cutLeft(80), next, ButtonStyle::primary) ||
      (consumeKey("PageDown") && progress.factsRecorded))
    requested = stepIndex + 1;
  if (drawIconButton(row.cutRight(buttonHeight), {"lesson.close", "Leave the lesson"}, Icon::close))
    requested = stepCount;
  return requested;
}

}  // namespace

void drawLesson(Rect& body) {
  const std::optional<LessonState>& activeLesson = getState().lesson;
  if (!activeLesson) return;
  const LessonState& progress = *activeLesson;
  constexpr float buttonsWidth = 192;
  const bool wide = body.width() >= 760;
  const Font font = wide ? Font::caption : Font::body;
  const float margin = wide ? 20 : 12, width = body.width() - 2 * margin - (wide ? buttonsWidth + 20 : 0);
  const std::string& predicted = progress.stepIndex > 0 ? progress.predictions[progress.stepIndex - 1] : "";
  const std::string text = (predicted.empty() ? "" : fmt::format("You predicted “{}”. ", predicted)) +
                           progress.substituteFacts(progress.getStep().text);
  const float textHeight = std::max(measureParagraphHeight(text, width, font), 2 * getLineHeight(font)) + 6;
  const float topHeight = wide ? 22 : buttonHeight + 6;
  Rect strip = body.cutTop(14 + topHeight + textHeight + layOutChoices(progress, {0, 0, width, 0}, nullptr));
  fillBox(strip, getTheme().accentBackground);
  fillBox(body.cutTop(1), getTheme().line);
  strip = strip.inset(margin, 8);

  const Rect buttons =
      (wide ? strip.cutRight(buttonsWidth + 20) : Rect{strip}).cutRight(buttonsWidth).cutTop(buttonHeight);
  Rect top = strip.cutTop(topHeight);
  if (!wide) top = {top.left, top.top, buttons.left - 6, buttons.bottom};
  const std::string title = fmt::format("{} / {} · {}", progress.stepIndex + 1, progress.lesson.stops.size(),
                                        progress.lesson.title);
  drawText(top, title, {Font::noteBold, getTheme().accent});
  mirrorText("lesson.title", top, title);
  const Rect textBox = strip.cutTop(textHeight);
  drawParagraph(textBox, text, {font});
  registerControl({.id = "lesson.text",
                   .role = ControlRole::status,
                   .label = progress.factsRecorded ? text : "",
                   .box = textBox});
  highlightWidget(progress);

  std::optional<int> chosen;
  layOutChoices(progress, strip, &chosen);
  const std::optional<int> requested = drawButtons(progress, buttons.translate({0, wide ? 4.F : 0}));
  if (chosen || requested)
    goToLessonStep(requested.value_or(progress.stepIndex + 1),
                   chosen ? progress.substituteFacts(progress.getStep().choices[*chosen]) : "");
}

}  // namespace formicarium::ui
