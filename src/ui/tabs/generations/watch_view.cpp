
#include "ui/tabs/generations/subview.hpp"

namespace formicarium::ui {
namespace {

/// "Watch": plays the run step by step.
class WatchView : public Subview {
 public:
  using Subview::Subview;

  void update(bool active) override {
    if (const ClusteringRunView* run = context.getRun(); run && !active)
      run->getContext().playback.playing = false;
  }

  void drawSettings(Panel& panel) override {
    const ClusteringRunView* run = context.getRun();
    drawRunSettings(panel, run && run->getScene().genetic);
  }

  void drawMainView(Rect box) override { context.tab.RunTab::drawMainView(box); }
  void drawDetails(Panel& panel) override { context.tab.RunTab::drawDetails(panel); }
  float getFooterHeight(float width) const override { return context.tab.RunTab::getFooterHeight(width); }
  void drawFooter(Rect box) override { context.tab.RunTab::drawFooter(box); }

  void drawProjected(Panel& panel) override {
    const Setup previous = context.tab.getSetup();
    context.tab.RunTab::drawProjected(panel);
    removeStaleStart(previous);
  }

  Facts getFacts() const override {
    Facts facts = context.tab.RunTab::getFacts();
    ClusteringRunView* run = context.getRun();
    return facts.empty() || !run || run->addSelectionFacts(facts, false) ? facts : Facts{};
  }
};

}  // namespace

std::unique_ptr<Subview> makeWatchView(SubviewContext& context) {
  return std::make_unique<WatchView>(context);
}

}  // namespace formicarium::ui
