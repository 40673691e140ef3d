#include "ui/tabs/generations/subview.hpp"

#include "ui/tabs/generations/sections.hpp"
#include "ui/widgets/breakpoints.hpp"

namespace formicarium::ui {
namespace {

std::string getSettingValue(const Setup& setup, const char* id) {
  const auto found = setup.settings.find(id);
  return found == setup.settings.end() ? "" : found->second;
}

}  // namespace

void Subview::removeStaleStart(const Setup& previous) {
  const Setup current = context.tab.getSetup();
  for (const char* id : {"k", "start", "seed"}) {
    if (previous.data == current.data && getSettingValue(previous, id) != getSettingValue(current, id))
      context.tab.setSetup(removeStartSettings(current));
  }
}

void Subview::drawMethodSettings(Panel& panel) {
  const Setup previous = context.tab.getSetup();
  context.tab.RunTab::drawSettings(panel);
  removeStaleStart(previous);
}

void Subview::drawRunSettings(Panel& panel, bool withMapColumns) {
  drawMethodSettings(panel);
  if (const Setup setup = context.tab.getSetup(); setup != removeStartSettings(setup))
    panel.addNote("The run starts from your own rows or centres, whatever Start says.");
  ClusteringRunView* run = context.getRun();
  if (!run) return;
  if (withMapColumns) run->drawMapColumnControls(panel);
  drawNotes(panel, run->getScene().notes);
}

bool ResultView::isAnswerHidden() const {
  return getPresentation().answersHidden &&
         context.revealedAnswer != std::pair(context.activeView, context.tab.getSetup());
}

void ResultView::drawMainView(Rect box) {
  if (!isAnswerHidden()) return drawResult(box);
  drawText(box, "Make your prediction first.", {Font::body, getTheme().muted, Align::centre});
}

void ResultView::drawDetails(Panel& panel) {
  if (showsMethodSteps()) return context.tab.RunTab::drawDetails(panel);
  if (isAnswerHidden()) return panel.addNote("The numbers are hidden until you ask for the answer.");
  drawResultDetails(panel);
}

float ResultView::getFooterHeight(float width) const { return isNarrow(width) ? 100 : 72; }

void ResultView::drawFooter(Rect box) {
  const Font font = isNarrow(box.width()) ? Font::note : box.width() < 800 ? Font::body : Font::caption;
  box = box.inset(getContentMargin(box.width()), 9);
  drawProgress(box);
  if (isAnswerHidden() && drawAnswerButton(box))
    context.revealedAnswer = {context.activeView, context.tab.getSetup()};
  RunTab::drawCaption(box, isAnswerHidden() ? question_ : formatCaption(), font, isCaptionChanging());
}

}  // namespace formicarium::ui
