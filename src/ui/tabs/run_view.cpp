#include "ui/tabs/run_view.hpp"
#include "ui/platform/window.hpp"

#include <utility>

namespace formicarium::ui {
namespace {

/// A frame request is delayed by at most one slice.
constexpr double sliceMilliseconds = 25;
/// The first slice is short, to minimise the time to the first step.
constexpr double firstSliceMilliseconds = 3;

}  // namespace

RunView::RunView(RunContext context)
    : client(context.worker, [this](const std::string& message) { failure_ = message; }),
      player(*this, context.playback, requestFrame),
      context_(std::move(context)),
      settings_(getMethod(), context_.setup.settings) {}

void RunView::advance() {
  advancing_ = true;
  client.sendRequest(
      AdvanceRecording{summary_.keyframes.empty() ? firstSliceMilliseconds : sliceMilliseconds},
      [this](RecordingSummary summary) {
        advancing_ = false;
        summary_ = std::move(summary);
        player.seek();
        // The next slice is requested from the reply, not from a frame, so a hidden page keeps computing.
        if (isComputing()) advance();
      });
}

void RunView::stop() {
  stopped_ = true;
  if (player.hasStarted()) return player.clampTarget();
  client.cancelRequests();
  failure_ = "Stopped.";
}

void RunView::stepForward() {
  player.stepForward();
  if (!player.hasStarted() || player.isSeeking() || summary_.done ||
      getNextPosition(player.getPosition(), context_.playback.stepSize))
    return;
  resume();
  player.jumpTo({player.getPosition().keyframe + 1}, true);
}

void RunView::resume() {
  if (std::exchange(stopped_, false) && isComputing() && !advancing_) advance();
}

}  // namespace formicarium::ui
