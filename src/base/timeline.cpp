#include "base/timeline.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace formicarium {

Timeline::Timeline(std::unique_ptr<Run> run, std::size_t checkpointBytes)
    : head_(std::move(run)), budget_(checkpointBytes), used_(head_->byteCount()) {
  checkpoints_.push_back(head_->clone());
}

void Timeline::extend() {
  head_->step();
  if (++length_ % stride_ != 0) return;
  checkpoints_.push_back(head_->clone());
  used_ += head_->byteCount();
  while (used_ > budget_ && checkpoints_.size() > 2) thinCheckpoints();
}

void Timeline::thinCheckpoints() {
  std::vector<std::unique_ptr<Run>> kept;
  used_ = 0;
  for (std::size_t i = 0; i < checkpoints_.size(); i += 2) {
    used_ += checkpoints_[i]->byteCount();
    kept.push_back(std::move(checkpoints_[i]));
  }
  checkpoints_ = std::move(kept);
  stride_ *= 2;
}

const Run& Timeline::getRunAt(int step) {
  if (step < 0 || step > length_)
    throw std::out_of_range(fmt::format("Timeline: step {} is out of range [0, {}].", step, length_));
  if (step == length_) return *head_;
  const int checkpointStep = step - step % stride_;
  const Run& checkpoint = *checkpoints_[step / stride_];
  if (step == checkpointStep) return checkpoint;
  if (!cursor_ || cursorStep_ > step || cursorStep_ < checkpointStep) {
    cursor_ = checkpoint.clone();
    cursorStep_ = checkpointStep;
  }
  for (; cursorStep_ < step; ++cursorStep_) cursor_->step();
  return *cursor_;
}

}  // namespace formicarium
