#include "ui/playback/player.hpp"

#include <algorithm>

#include "base/matrix.hpp"

namespace formicarium::ui {
namespace {

/// The fraction of a step's duration that is animated. The remainder is a pause for reading the caption.
constexpr float animationFraction = 0.72F;

std::optional<Position> findAdjacentPosition(const PlaybackSource& source, Position from, int stepSize,
                                             int direction) {
  for (int keyframe = from.keyframe + direction;
       keyframe >= 0 && keyframe < getSize(source.getSummary().keyframes); keyframe += direction) {
    if (stepSize == 0 || keyframe == 0 || source.isRoundEnd(keyframe)) return source.getJumpTarget(keyframe);
  }
  return std::nullopt;
}

}  // namespace

bool PlaybackSource::isRoundEnd(int keyframe) const {
  const std::vector<Keyframe>& keyframes = getSummary().keyframes;
  if (keyframe + 1 == getSize(keyframes)) return getSummary().done;
  return keyframes[keyframe].round == 0 || keyframes[keyframe + 1].round != keyframes[keyframe].round;
}

std::optional<Position> PlaybackSource::getNextPosition(Position from, int stepSize) const {
  return findAdjacentPosition(*this, from, stepSize, 1);
}
std::optional<Position> PlaybackSource::getPreviousPosition(Position from, int stepSize) const {
  return findAdjacentPosition(*this, from, stepSize, -1);
}

float Player::getAnimationProgress() const {
  return playback_.reducedMotion ? 1 : std::min(1.F, elapsed_ / (animationFraction * timing_.seconds));
}

bool Player::isAtEnd() const {
  return started_ && source_.getSummary().done &&
         position_.keyframe + 1 == getSize(source_.getSummary().keyframes);
}

void Player::seek() {
  if (!target_) return;
  const RecordingSummary& summary = source_.getSummary();
  const int last = getSize(summary.keyframes) - 1;
  Position position = target_->position;
  if (last < 0) return;
  // While the target keyframe has not been computed, shows the last computed one.
  const bool beyond = position.keyframe > last;
  if (beyond)
    position = summary.done && position.subStep > 0 ? Position{last, position.part, position.subStep}
                                                    : source_.getJumpTarget(last);
  if (!source_.load(position)) return;
  position_ = position;
  timing_ = target_->timing;
  if (timing_.seconds == 0) timing_.seconds = source_.getStepSeconds(position, timing_.stepSize);
  elapsed_ = target_->animated ? 0 : animationFraction * timing_.seconds;
  started_ = true;
  if (!beyond || summary.done) target_.reset();
}

void Player::update(float frameSeconds) {
  elapsed_ += frameSeconds * playback_.speed;
  const int stepSizes = getSize(source_.getStepSizes());
  playback_.stepSize = std::min(playback_.stepSize, stepSizes - 1);
  if (started_ && !target_) {
    const bool due = playback_.playing && elapsed_ >= timing_.seconds && !isAtEnd();
    const StepTiming timing =
        due && playback_.autoplay ? source_.getAutoplayTiming(position_) : StepTiming{playback_.stepSize, 0};
    std::optional<Position> next;
    if (pendingStepCount_ < 0) next = source_.getPreviousPosition(position_, timing.stepSize);
    if (pendingStepCount_ > 0 || due) next = source_.getNextPosition(position_, timing.stepSize);
    if (next) {
      target_ = {*next, timing, pendingStepCount_ >= 0};
      playback_.stepSize = timing.stepSize;
    }
    pendingStepCount_ = next ? pendingStepCount_ - std::clamp(pendingStepCount_, -1, 1) : 0;
  }
  seek();
  if (isAtEnd() && !target_ && getAnimationProgress() == 1) playback_.playing = false;
  const bool counting = playback_.playing && elapsed_ < timing_.seconds;
  if (started_ && (getAnimationProgress() < 1 || counting || (pendingStepCount_ != 0 && !target_)))
    requestFrame_();
}

void Player::togglePlaying() {
  if (isAtEnd() && !playback_.playing) jumpTo(source_.getJumpTarget(0), true);
  playback_.playing = !playback_.playing;
  requestFrame_();
}

void Player::stepForward() {
  playback_.playing = false;
  ++pendingStepCount_;
  requestFrame_();
}

void Player::stepBack() {
  playback_.playing = false;
  --pendingStepCount_;
  requestFrame_();
}

void Player::jumpTo(Position position, bool animated) {
  target_ = {position, {playback_.autoplay ? 0 : playback_.stepSize, 0}, animated};
  pendingStepCount_ = 0;
  requestFrame_();
}

void Player::clampTarget() {
  playback_.playing = false;
  const int last = getSize(source_.getSummary().keyframes) - 1;
  if (target_ && target_->position.keyframe > last) jumpTo(source_.getJumpTarget(last));
}

void Player::jumpToEnd() {
  playback_.playing = false;
  jumpTo({endKeyframe});
}

}  // namespace formicarium::ui
