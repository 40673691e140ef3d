#pragma once

#include <memory>

#include "base/stopwatch.hpp"
#include "ui/tabs/run_view.hpp"

namespace formicarium::ui {

/// The base of the Ants and Generations tabs: settings, restarts, caption, playback controls and links.
class RunTab : public Tab {
 public:
  void update() override;
  void drawSettings(Panel& panel) override;
  void drawMainView(Rect box) override;
  void drawDetails(Panel& panel) override;
  void drawProjected(Panel& panel) override;
  float getFooterHeight(float width) const override;
  void drawFooter(Rect box) override;
  void drawExports(Panel& menu) override;
  std::string formatFigureSource() const override;
  Link getLink() const override;
  void openLink(Link& link) override;
  Facts getFacts() const override;
  std::string getDataSet() const override { return setup_.data; }
  void useDataSet(const std::string& id) override;

  Setup getSetup() const override { return setup_; }
  /// The run restarts before the next frame.
  void setSetup(const Setup& setup) override;
  /// Switches the method, keeping `seed`, `k` and `size`.
  void useMethod(const std::string& id);

  /// True if answers are hidden and the user has not requested this step's.
  bool isAnswerHidden() const;

  bool isShowingMethod() const { return showingMethod_; }

  /// Draws `failure` in the centre of `area`. Returns the box below it, for a button.
  static Rect drawFailure(Rect area, const std::string& failure);
  /// If `changing`, screen readers do not announce the text.
  static void drawCaption(Rect box, const std::string& text, Font font, bool changing);

  /// Returns the run on the screen, or null until it has a frame or if it failed.
  RunView* getLiveView() const {
    return shown_ && shown_->player.hasStarted() && !shown_->getFailure() ? shown_.get() : nullptr;
  }

 protected:
  /// `initial` is the default setup, and `projectedSetting` the id of the setting shown in projector mode.
  RunTab(Task task, Setup initial, std::string projectedSetting);

  virtual std::unique_ptr<RunView> startRun(RunContext context) = 0;

 private:
  void restart();
  void drawWaiting(Rect box);
  void drawComputing(Rect box);

  Task task_;
  Setup initial_;
  std::string projectedSetting_;
  Setup setup_;
  Playback playback_;
  /// A new run is held here for up to `progressDelayMs` while `shown_` stays visible, so that dragging a
  /// slider does not flicker.
  std::unique_ptr<RunView> starting_;
  std::unique_ptr<RunView> shown_;
  Stopwatch sinceStart_;
  bool stale_ = true;
  bool logged_ = false;
  bool showingMethod_ = false;
  std::string scrolledStep_;
  std::optional<Position> linkedPosition_;
  std::optional<Position> answerShownAt_;
  std::vector<ChartSeries> previousSeries_;
  /// A link referred to a user table while none was open. Its settings apply to the next table that is
  /// opened.
  bool awaitsUserTable_ = false;
};

}  // namespace formicarium::ui
