#pragma once

#include <optional>
#include <string>

#include "ui/platform/worker_client.hpp"
#include "ui/playback/player.hpp"
#include "ui/state/commands.hpp"
#include "ui/tabs/tab.hpp"

namespace formicarium::ui {

/// The constructor arguments of a `RunView`.
struct RunContext {
  std::string worker;
  Setup setup;
  DataSet data;
  Playback& playback;
  /// The previous run's series, if only a setting has changed.
  std::vector<ChartSeries> previousSeries;
};

/// One run on the screen. A change of data, method or setting replaces the object, so no stale state
/// survives. A subclass starts the recording with `begin` and draws its frames.
class RunView : public PlaybackSource {
 public:
  explicit RunView(RunContext context);

  /// These are called once the player has started.
  virtual void drawMainView(Rect box) = 0;
  virtual void drawDetails(Panel& panel) = 0;
  /// Draws the chart that projector mode shows.
  virtual void drawMainChart(Panel& panel) = 0;
  /// Returns one sentence on the current step, with its recorded values.
  virtual std::string formatCaption() const = 0;
  virtual Facts getFacts() const = 0;
  /// Returns the name of the method's current step.
  virtual std::string getStepName() const { return summary_.phases[getKeyframe().phase]; }

  /// Returns the initial position when this run replaces `previous` on the same table. No keyframes exist
  /// yet.
  virtual Position getInitialPosition(const RunView& /*previous*/) const { return {}; }

  const RecordingSummary& getSummary() const override { return summary_; }
  Keyframe getKeyframe() const { return summary_.keyframes[player.getPosition().keyframe]; }
  const RunContext& getContext() const { return context_; }
  const MethodSpec& getMethod() const { return *findMethodSpec(context_.setup.method); }
  /// Includes the defaults.
  const Settings& getSettings() const { return settings_; }

  /// Returns the error message if the run has failed.
  const std::optional<std::string>& getFailure() const { return failure_; }

  /// True while the engine is computing keyframes.
  bool isComputing() const { return !summary_.done && !stopped_ && !failure_; }
  bool isStopped() const { return stopped_ && !summary_.done; }
  double getProgress() const {
    return summary_.keyframes.empty() ? std::max(client.getProgress(), summary_.progress) : summary_.progress;
  }
  void stop();
  void resume();
  /// Steps the player, and resumes a stopped run if the next step has not been computed.
  void stepForward();

  WorkerClient client;
  Player player;

 protected:
  /// Sends the request that starts the recording, stores its reply in `scene`, and advances the recording
  /// until it is done.
  template <class Request>
  void begin(const Request& request, typename Request::Reply& scene) {
    client.sendRequest(request, [this, &scene](typename Request::Reply reply) {
      scene = std::move(reply);
      advance();
    });
  }

 private:
  void advance();

  RunContext context_;
  Settings settings_;
  RecordingSummary summary_;
  std::optional<std::string> failure_;
  bool stopped_ = false;
  bool advancing_ = false;
};

}  // namespace formicarium::ui
