#include "ui/playback/player.hpp"

#include <doctest/doctest.h>

namespace formicarium::ui {
namespace {

/// A set-up keyframe and two rounds of two phases. Every step lasts one second.
struct FakeSource : PlaybackSource {
  RecordingSummary summary{.done = true, .keyframes = {{0, 0}, {1, 1}, {1, 2}, {2, 1}, {2, 2}}};
  bool framesAvailable = true;

  const RecordingSummary& getSummary() const override { return summary; }
  std::vector<std::string> getStepSizes() const override { return {"one phase", "one round"}; }
  bool load(Position& /*position*/) override { return framesAvailable; }
  float getStepSeconds(Position /*position*/, int /*stepSize*/) const override { return 1; }
  StepTiming getAutoplayTiming(Position /*from*/) const override { return {1, 2}; }
};

/// A paused player at keyframe 0.
struct PlayerFixture {
  FakeSource source;
  Playback playback{.playing = false, .autoplay = false};
  int frameRequestCount = 0;
  Player player{source, playback, [this] { ++frameRequestCount; }};

  PlayerFixture() {
    player.jumpTo({});
    player.update(0);
  }

  /// Runs one frame of `seconds`, and returns the keyframe that it shows.
  int runFrame(float seconds = 0) {
    player.update(seconds);
    return player.getPosition().keyframe;
  }
};

TEST_CASE_FIXTURE(PlayerFixture, "a paused player stays idle and requests no frames") {
  frameRequestCount = 0;
  CHECK(runFrame(10) == 0);
  CHECK(player.isIdle());
  CHECK(frameRequestCount == 0);
}

TEST_CASE_FIXTURE(PlayerFixture, "a step of one round stops at each round's last keyframe") {
  playback.stepSize = 1;
  for (const int expected : {2, 4, 4}) {
    player.stepForward();
    CHECK(runFrame() == expected);
  }
  for (const int expected : {2, 0, 0}) {
    player.stepBack();
    CHECK(runFrame() == expected);
  }
}

TEST_CASE_FIXTURE(PlayerFixture, "a forward step is animated unless motion is reduced") {
  player.stepForward();
  runFrame();
  CHECK(player.getAnimationProgress() == 0);
  runFrame(0.36F);
  CHECK(player.getAnimationProgress() == doctest::Approx(0.5));
  playback.reducedMotion = true;
  CHECK(player.getAnimationProgress() == 1);
}

TEST_CASE_FIXTURE(PlayerFixture, "steps requested during a fetch are applied afterwards") {
  source.framesAvailable = false;
  for (int press = 0; press < 3; ++press) {
    player.stepForward();
    CHECK(runFrame() == 0);
  }
  CHECK(player.isSeeking());
  source.framesAvailable = true;
  for (const int expected : {1, 2, 3, 3}) CHECK(runFrame() == expected);
}

TEST_CASE_FIXTURE(PlayerFixture, "speed divides the duration of a step") {
  playback.speed = 4;
  player.togglePlaying();
  CHECK(runFrame(1) == 1);
  CHECK(runFrame(0.125F) == 1);
  CHECK(runFrame(0.125F) == 2);
  CHECK(player.isTooFastToRead());
}

TEST_CASE_FIXTURE(PlayerFixture, "autoplay takes the step size and duration from the source") {
  playback.autoplay = playback.playing = true;
  CHECK(runFrame(1) == 2);
  CHECK(playback.stepSize == 1);
  CHECK(runFrame(1.5F) == 2);
  CHECK(runFrame(0.5F) == 4);
}

TEST_CASE_FIXTURE(PlayerFixture, "playback pauses at the end, and Play then restarts it") {
  player.togglePlaying();
  for (const int expected : {1, 2, 3, 4, 4}) CHECK(runFrame(1) == expected);
  CHECK(player.isAtEnd());
  CHECK_FALSE(playback.playing);
  player.togglePlaying();
  CHECK(runFrame() == 0);
  CHECK(playback.playing);
}

TEST_CASE_FIXTURE(PlayerFixture, "a jump to the end of an unfinished run") {
  source.summary.done = false;
  player.jumpToEnd();
  CHECK(runFrame() == 4);
  CHECK(player.isSeeking());

  SUBCASE("follows the computation until it is done") {
    source.summary.keyframes.push_back({3, 1});
    source.summary.done = true;
    CHECK(runFrame() == 5);
    CHECK(player.isAtEnd());
  }
  SUBCASE("stays at the last computed keyframe after clampTarget") {
    player.clampTarget();
    source.summary.keyframes.push_back({3, 1});
    CHECK(runFrame() == 4);
  }
  CHECK_FALSE(player.isSeeking());
}

TEST_CASE("positions are parsed and formatted") {
  CHECK(parsePosition("12") == Position{12, 0, 0});
  CHECK(parsePosition("12.3.2") == Position{12, 3, 2});
  CHECK(parsePosition("end.0.1") == Position{endKeyframe, 0, 1});
  CHECK(formatPosition({12, 3, 2}) == "12.3.2");
  CHECK(formatPosition({endKeyframe, 3, 0}) == "end");
  CHECK(formatPosition({endKeyframe, 3, 1}) == "end.3.1");
  for (const std::string text : {"", "-1", "1.", "1..2", "1.2.3.4", "1,2", "ending", "end1", "99999999999"}) {
    CAPTURE(text);
    CHECK_FALSE(parsePosition(text).has_value());
  }
}

}  // namespace
}  // namespace formicarium::ui
