#include "ui/tabs/lessons/lessons_tab.hpp"

#include <fmt/format.h>

#include "base/matrix.hpp"
#include "ui/platform/browser.hpp"
#include "ui/state/commands.hpp"
#include "ui/tabs/run_log_export.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float cardPadding = 16;
constexpr float numberWidth = 42;
constexpr int maxRunsListed = 30;

float measureCardHeight(const Lesson& lesson, float width) {
  width -= 2 * cardPadding + numberWidth;
  return 2 * cardPadding + measureParagraphHeight(lesson.title, width, Font::heading) +
         measureParagraphHeight(lesson.summary, width) + 32;
}

bool drawCard(Rect box, const Lesson& lesson, int number) {
  const Interaction interaction =
      registerControl({.id = "lesson." + lesson.id,
                       .label = fmt::format("{}. {}", lesson.title, lesson.summary),
                       .box = box});
  fillBox(box, getTheme().panelBackground, 12);
  strokeBox(box, interaction.hovered ? getTheme().accent : getTheme().line, 12,
            interaction.hovered ? 1.5F : 1);
  box = box.inset(cardPadding);
  const Vec badge = box.cutLeft(numberWidth).min() + Vec(14, 12);
  fillCircle(badge, 15, getTheme().accentBackground);
  drawTextAt(badge, std::to_string(number), {Font::bold, getTheme().accent, Align::centre});
  drawParagraph(box.cutTop(measureParagraphHeight(lesson.title, box.width(), Font::heading) + 5),
                lesson.title, {Font::heading});
  drawText(box.cutBottom(20), fmt::format("Start · {}", formatCount(getSize(lesson.stops), "stop")),
           {Font::bold, getTheme().accent});
  drawParagraph(box, lesson.summary, {Font::body, getTheme().muted});
  return interaction.clicked;
}

class LessonsTab : public Tab {
 public:
  LessonsTab() : lessons_(browser::call<service::ListLessons>()) {
    browser::listen<event::LessonsChanged>([this](std::vector<Lesson> list) { lessons_ = std::move(list); });
  }

  void drawSettings(Panel& panel) override {
    panel.addHeading("For teachers");
    panel.addNote(
        "A lesson is a short text file: a list of links, each with a few sentences. Drop one on this page to "
        "play it.");
    if (drawButton(panel.allocateRow(34), {"lesson.template", "Save one to edit"}, ButtonStyle::link))
      browser::call<service::SaveExampleLesson>();
    panel.addGap();
    panel.addHeading("For a lab");
    panel.addNote("A 90-minute worksheet, in which each student has their own seed.");
    if (drawButton(panel.allocateRow(34), {"worksheet", "Save the worksheet"}, ButtonStyle::link))
      browser::call<service::SaveWorksheet>();
    panel.addGap(4);

    if (drawToggle(panel.allocateRow(34), {"lab.hide", "Hide answers"}, getPresentation().answersHidden))
      toggleAnswersHidden();
    panel.addNote(
        "Captions and results then wait until they are asked for, here and in any link that you copy.");
  }

  void drawMainView(Rect box) override {
    Panel panel("lessons", box, {box.width() < 500 ? 12.F : 28.F, 22});
    panel.addParagraph("Short guided tours", {Font::title});
    panel.addParagraph(
        "Each stop sets up the real app and points at one thing. The numbers come from the run, and you can "
        "try anything along the way.",
        {Font::body, getTheme().muted});
    const int columns = panel.getWidth() >= 640 ? 2 : 1;
    const float width = (panel.getWidth() + 14) / static_cast<float>(columns) - 14;
    for (int first = 0; first < getSize(lessons_); first += columns) {
      const int end = std::min(first + columns, getSize(lessons_));
      float height = 0;
      for (int i = first; i < end; ++i) height = std::max(height, measureCardHeight(lessons_[i], width));
      panel.addGap(14);
      Rect row = panel.allocateRow(height);
      for (int i = first; i < end; ++i) {
        if (drawCard(row.cutLeft(width + 14).cutLeft(width), lessons_[i], i + 1)) startLesson(lessons_[i]);
      }
    }
  }

  void drawDetails(Panel& panel) override {
    const std::vector<LoggedRun>& runs = getState().runLog;
    panel.addHeading("Log of runs",
                     "Every run made in this browser tab, newest first. It ends when the tab is closed.",
                     formatInteger(getSize(runs)));
    if (runs.empty())
      return panel.addNote(
          "Runs from the Ants and Generations tabs will be listed here, with their settings and results.");
    if (drawButton(panel.allocateRow(30), {"log.save", "Save as CSV"}, ButtonStyle::link)) exportRunLog();
    for (int i = getSize(runs) - 1; i >= std::max(0, getSize(runs) - maxRunsListed); --i) {
      const LoggedRun& run = runs[i];
      std::string figures = run.settings.contains("seed") ? "seed " + run.settings.at("seed") : "no seed";
      for (const auto& [name, value] : run.results) {
        if (value.size() <= 20) figures += fmt::format(" · {} {}", name, value);
      }
      panel.addGap(8);
      panel.addParagraph(fmt::format("{}. {} on {}", i + 1, run.method, run.data), {Font::noteBold});
      panel.addNote(figures);
    }
  }

  void openLink(Link& link) override {
    const auto lesson =
        std::ranges::find(lessons_, link.contains("lesson") ? link["lesson"] : "", &Lesson::id);
    if (lesson == lessons_.end()) return;
    link.erase("lesson");
    startLesson(*lesson);
  }

  Facts getFacts() const override { return {{"lessons", std::to_string(lessons_.size())}}; }

 private:
  std::vector<Lesson> lessons_;
};

}  // namespace

std::unique_ptr<Tab> makeLessonsTab() { return std::make_unique<LessonsTab>(); }

}  // namespace formicarium::ui
