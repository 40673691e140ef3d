#include "ui/tabs/method_panel.hpp"

#include <fmt/format.h>

#include "ui/widgets/controls.hpp"
#include "ui/widgets/formula.hpp"
#include "ui/widgets/shapes.hpp"

namespace formicarium::ui {

void drawMethodPanel(Panel& panel, const MethodSpec& method, std::string_view current,
                     std::string& scrolledStep) {
  panel.addHeading(method.label);
  panel.addParagraph(method.summary, {Font::note});
  panel.addGap(4);
  panel.addNote(method.source);
  panel.addGap(8);
  for (const MethodStep& step : method.steps) {
    const bool now = step.name == current;
    const float textHeight = measureParagraphHeight(step.text, panel.getWidth(), Font::note);
    const Rect whole =
        panel.allocateRow(36 + textHeight + measureFormulaHeight(step.formula, panel.getWidth()));
    if (now) {
      fillBox(whole.inset(-9, 1), getTheme().accentBackground, 8);
      fillBox(whole.inset(-9, 8).cutLeft(3), getTheme().accent, 1.5F);
    }
    Rect box = whole.inset(0, 7);
    drawText(box.cutTop(21), step.name, {Font::bold, now ? getTheme().accent : getTheme().text});
    drawParagraph(box.cutTop(textHeight + 2), step.text, {Font::note, getTheme().muted});
    drawFormula(box, step.formula);
    const std::string id = "step." + step.name;
    if (now && std::exchange(scrolledStep, step.name) != step.name) scrollIntoView(id);
    mirrorText(id, whole,
               fmt::format("{}{}: {} {}", step.name, now ? " (now)" : "", step.text, step.formula));
  }
}

}  // namespace formicarium::ui
