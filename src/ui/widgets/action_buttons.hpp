#pragma once

#include <string>

#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {

/// Draws Stop, or Resume if `job` is stopped, and applies a click to `job`.
template <class Job>
void drawStopButton(Rect box, const std::string& id, Job& job) {
  if (drawButton(box, {id, job.isStopped() ? "Resume" : "Stop"})) job.isStopped() ? job.resume() : job.stop();
}

/// Draws "Show the answer" in a strip that it cuts from the right of `row`. Returns true on a click.
inline bool drawAnswerButton(Rect& row) {
  constexpr float width = 150;
  return drawButton(Rect::fromCentre(row.cutRight(width).centre(), {width, 34}),
                    {"answer", "Show the answer"});
}

}  // namespace formicarium::ui
