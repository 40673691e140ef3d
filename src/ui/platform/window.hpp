#pragma once

#include <functional>

#include "protocol/page_platform.hpp"
#include "ui/platform/geometry.hpp"

// The canvas and the frame loop. Views measure in layout units: CSS pixels divided by the scale from
// `WindowCallbacks::computeScale`.

namespace formicarium::ui {

struct WindowCallbacks {
  std::function<float(Vec cssSize)> computeScale;
  std::function<void(Rect screen)> draw;
  std::function<void(float density)> prepareFrame;
  std::function<ImU32()> getBackgroundColour;
  std::function<void()> onContextRestored;
};

/// Opens the canvas. False if the browser has no WebGL2.
bool openWindow(WindowCallbacks callbacks);

/// Schedules a frame. Events and replies call it automatically; an animation calls it in every frame.
void requestFrame();

/// Returns the seconds since the last frame, capped at 0.25.
float getFrameSeconds();

/// These return the CSS pixels and the device pixels per layout unit.
float getUnitScale();
float getPixelDensity();

/// Renders one offscreen frame at `density` and returns the pixels of the ImGui window `name`. Call it
/// between frames.
Image captureWindow(const char* name, float density);

}  // namespace formicarium::ui
