#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/recording.hpp"
#include "ui/playback/position.hpp"

namespace formicarium::ui {

/// A step size and its duration at speed 1.
struct StepTiming {
  int stepSize = 0;
  float seconds = 1;
};

/// The timeline that a `Player` steps through. The default step sizes are 0, one keyframe, and 1, one round.
class PlaybackSource {
 public:
  virtual ~PlaybackSource() = default;

  virtual const RecordingSummary& getSummary() const = 0;

  /// Returns the labels of the step sizes, finest first: "one phase", "one generation".
  virtual std::vector<std::string> getStepSizes() const = 0;

  /// Whether a step of one round stops at `keyframe`. By default, true for a round's last keyframe.
  virtual bool isRoundEnd(int keyframe) const;

  /// These return the position one step away, or nullopt at either end of the computed keyframes.
  virtual std::optional<Position> getNextPosition(Position from, int stepSize) const;
  virtual std::optional<Position> getPreviousPosition(Position from, int stepSize) const;

  /// Returns the position for a jump to `keyframe`.
  virtual Position getJumpTarget(int keyframe) const { return {keyframe}; }

  /// Requests the data for `position`, and returns true once the view can draw it. May clamp `part` and
  /// `subStep`, which can come from a link.
  virtual bool load(Position& position) = 0;

  /// Returns the duration of a step of `stepSize` that ends at `position`.
  virtual float getStepSeconds(Position position, int stepSize) const = 0;

  /// Returns the size and duration of the next autoplay step. A whole run should take about a minute.
  virtual StepTiming getAutoplayTiming(Position from) const = 0;
};

/// Playback settings, which persist from one run to the next.
struct Playback {
  bool playing = true;
  bool autoplay = true;  ///< The source selects the step size until the user selects one.
  int stepSize = 0;
  float speed = 1;
  bool reducedMotion = false;  ///< Animations jump to their ends.
};

/// Steps through a `PlaybackSource`. The view draws `getPosition()` at `getAnimationProgress()`.
class Player {
 public:
  /// `requestFrame` is called whenever the player needs another `update`.
  Player(PlaybackSource& source, Playback& playback, std::function<void()> requestFrame)
      : source_(source), playback_(playback), requestFrame_(std::move(requestFrame)) {}

  /// Advances playback by `frameSeconds` of wall-clock time.
  void update(float frameSeconds);
  /// Tries to load the target position, if any, without waiting for a frame.
  void seek();

  /// False until the first position has loaded.
  bool hasStarted() const { return started_; }
  /// True if there is no target position and the animation has finished.
  bool isIdle() const { return started_ && !target_ && getAnimationProgress() == 1; }
  /// True while the target position is being computed or fetched.
  bool isSeeking() const { return target_.has_value(); }
  Position getPosition() const { return position_; }
  /// Returns the progress of the step to `getPosition()`, from 0 to 1.
  float getAnimationProgress() const;
  /// Returns the size of that step.
  int getAnimatedStepSize() const { return timing_.stepSize; }
  /// True if it is playing and the step lasts less than a second.
  bool isTooFastToRead() const { return playback_.playing && timing_.seconds / playback_.speed < 1; }
  bool isAtEnd() const;

  void togglePlaying();
  void stepForward();
  void stepBack();
  /// A keyframe past the last one resolves to the end of the run, once that has been computed.
  void jumpTo(Position position, bool animated = false);
  void jumpToEnd();
  /// Pauses, and replaces a target that has not been computed with the last computed keyframe.
  void clampTarget();

 private:
  struct Target {
    Position position;
    StepTiming timing;
    bool animated = false;
  };

  PlaybackSource& source_;
  Playback& playback_;
  std::function<void()> requestFrame_;
  Position position_;
  StepTiming timing_;
  float elapsed_ = 0;
  bool started_ = false;
  int pendingStepCount_ = 0;  ///< Steps requested during a fetch; negative for backward steps.
  std::optional<Target> target_;
};

}  // namespace formicarium::ui
