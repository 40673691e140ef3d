#pragma once

#include <memory>
#include <vector>

#include "base/timeline.hpp"
#include "scene/recording.hpp"

namespace formicarium {

/// A run with a viewer. It computes the run ahead in slices, notes the moments worth showing, and can go back
/// to any of them. A subclass says what those moments are and makes frames from them.
class RunRecorder {
 public:
  explicit RunRecorder(std::unique_ptr<Run> run) : timeline_(std::move(run)) {}
  virtual ~RunRecorder() = default;

  /// Computes for about `milliseconds`, and at least one step.
  const RecordingSummary& advance(double milliseconds);

 protected:
  /// Called with the run before its first step and after each one.
  virtual void observe(const Run& head) = 0;

  /// From `observe`: the state in hand is a moment. One state may be several.
  void addKeyframe(Keyframe keyframe);

  /// The run as it was at a moment. Valid until the next call, or the next `advance`.
  const Run& getRunAt(int keyframe);

  Timeline& getTimeline() { return timeline_; }

  RecordingSummary summary_;

 private:
  Timeline timeline_;
  std::vector<int> steps_;  ///< By moment.
  bool begun_ = false;
};

}  // namespace formicarium
