#include "scene/run_recorder.hpp"

#include <utility>

namespace formicarium {

const RecordingSummary& RunRecorder::advance(double milliseconds) {
  const Stopwatch stopwatch;
  if (!std::exchange(begun_, true)) observe(timeline_.getHead());
  while (!timeline_.getHead().isDone()) {
    timeline_.extend();
    observe(timeline_.getHead());
    if (stopwatch.getElapsedMs() >= milliseconds) break;
  }
  summary_.done = timeline_.getHead().isDone();
  summary_.progress = timeline_.getHead().getProgress();
  return summary_;
}

void RunRecorder::addKeyframe(Keyframe keyframe) {
  summary_.keyframes.push_back(keyframe);
  steps_.push_back(timeline_.stepCount());
}

const Run& RunRecorder::getRunAt(int keyframe) { return timeline_.getRunAt(steps_.at(keyframe)); }

}  // namespace formicarium
