#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "ui/tabs/generations/clustering_run_view.hpp"
#include "ui/widgets/action_buttons.hpp"

namespace formicarium::ui {

/// The enumerator names are the values of the link key "view".
enum class View { watch, understand, race, sweep };

/// The state that the views of the Generations tab share.
struct SubviewContext {
  RunTab& tab;
  View activeView = View::watch;
  SelectionState selection;
  /// The view and setup for which the user last requested the hidden answer.
  std::optional<std::pair<View, Setup>> revealedAnswer;

  /// Returns the run on the screen, or null until it has a frame.
  ClusteringRunView* getRun() const { return static_cast<ClusteringRunView*>(tab.getLiveView()); }
};

/// One view of the Generations tab. The functions correspond to those of `Tab`.
class Subview {
 public:
  explicit Subview(SubviewContext& sharedContext) : context(sharedContext) {}
  virtual ~Subview() = default;

  /// Called before each frame of the tab, for inactive views too.
  virtual void update(bool /*active*/) {}

  virtual void drawSettings(Panel& panel) = 0;
  virtual void drawMainView(Rect box) = 0;
  virtual void drawDetails(Panel& panel) = 0;
  virtual void drawProjected(Panel& panel) = 0;
  virtual float getFooterHeight(float width) const = 0;
  virtual void drawFooter(Rect box) = 0;
  virtual std::string formatFigureSource() const { return context.tab.RunTab::formatFigureSource(); }
  virtual Facts getFacts() const = 0;

  virtual void addLinkKeys(Link& /*link*/) const {}
  /// Called for inactive views too, which reset their keys.
  virtual void takeLinkKeys(Link& /*link*/, bool /*active*/) {}

 protected:
  /// Draws the data set picker and the method's settings.
  void drawMethodSettings(Panel& panel);

  /// Draws the same, followed by the run's notes and, if `withMapColumns`, the choice of the map's columns.
  void drawRunSettings(Panel& panel, bool withMapColumns);

  /// Removes user-specified start rows or centres if `k`, `start` or `seed` differs from `previous`: they
  /// would override the change, or fail validation against the new `k`.
  void removeStaleStart(const Setup& previous);

  SubviewContext& context;
};

/// A view of results. It has a caption in place of playback controls, and is hidden while answers are.
class ResultView : public Subview {
 public:
  /// `question` replaces the caption while the answer is hidden.
  ResultView(SubviewContext& sharedContext, const char* question)
      : Subview(sharedContext), question_(question) {}

  void drawMainView(Rect box) final;
  void drawDetails(Panel& panel) final;
  void drawProjected(Panel& panel) final { drawDetails(panel); }
  float getFooterHeight(float width) const final;
  void drawFooter(Rect box) final;

 protected:
  virtual void drawResult(Rect box) = 0;
  virtual void drawResultDetails(Panel& panel) = 0;
  virtual std::string formatCaption() const = 0;
  virtual bool isCaptionChanging() const { return false; }
  /// Whether "How it works" replaces the details.
  virtual bool showsMethodSteps() const { return context.tab.isShowingMethod(); }
  /// Calls `drawJobProgress` if a computation is unfinished.
  virtual void drawProgress(Rect& footer) = 0;

  /// Draws a progress bar and Stop or Resume in a strip that it cuts from the right of `footer`.
  template <class Job>
  static void drawJobProgress(Rect& footer, Job& job) {
    Rect side = footer.cutRight(92);
    footer.cutRight(14);
    drawProgressBar(side.cutTop(5), job.getProgress());
    mirrorText("computed", side, formatPercent(job.getProgress()) + " computed");
    drawStopButton(Rect::fromCentre(side.centre(), {92, 34}), "stop", job);
  }

 private:
  bool isAnswerHidden() const;

  const char* question_;
};

std::unique_ptr<Subview> makeWatchView(SubviewContext& context);
std::unique_ptr<Subview> makeUnderstandView(SubviewContext& context);
std::unique_ptr<Subview> makeRaceView(SubviewContext& context);
std::unique_ptr<Subview> makeSweepView(SubviewContext& context);

}  // namespace formicarium::ui
