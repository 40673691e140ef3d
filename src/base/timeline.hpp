#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "base/run.hpp"

namespace formicarium {

/// Lets a viewer visit any step of a run in bounded memory: a checkpoint, then replay.
/// The head runs on ahead, so that the length of the run is known early.
class Timeline {
 public:
  explicit Timeline(std::unique_ptr<Run> run, std::size_t checkpointBytes = std::size_t{96} << 20);

  /// The run at the furthest step reached, and that step's number. Step 0 is the run as it was given.
  const Run& getHead() const { return *head_; }
  int stepCount() const { return length_; }

  /// Moves the head on by one step.
  void extend();

  /// The run after `step` steps, for 0 <= step <= length(). Valid until the next call of any method.
  const Run& getRunAt(int step);

  std::size_t checkpointCount() const { return checkpoints_.size(); }

 private:
  void thinCheckpoints();

  std::unique_ptr<Run> head_;
  int length_ = 0;
  std::size_t budget_;
  std::size_t used_ = 0;
  int stride_ = 1;  ///< Checkpoint i holds step i × stride.
  std::vector<std::unique_ptr<Run>> checkpoints_;
  std::unique_ptr<Run> cursor_;  ///< The last step visited, so that playing forward costs one step at a time.
  int cursorStep_ = 0;
};

}  // namespace formicarium
