#pragma once

#include "ui/tabs/run_view.hpp"

namespace formicarium::ui {

float getPlaybackControlsHeight(float width);

/// Draws the playback buttons, step size, timeline and speed, and handles their keys.
void drawPlaybackControls(Rect box, RunView& view, Playback& playback);

/// Draws the phase bar, with the current phase highlighted. A click jumps to that phase.
void drawPhases(Rect box, RunView& view);

}  // namespace formicarium::ui
