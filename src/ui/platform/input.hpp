#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/platform/geometry.hpp"

// Pointer events go through SDL to ImGui. Key and wheel events come from the page, because SDL would suppress
// the browser's F5, Ctrl+L and zoom.

namespace formicarium::ui {

/// Input since the last frame that ImGui does not track.
struct Input {
  Vec wheel;        ///< In units; positive y scrolls down.
  float pinch = 1;  ///< The ratio of the distance between two fingers to that in the last frame.
  Vec pinchCentre;  ///< Valid while two fingers are down.
  int fingers = 0;
  bool touch = false;             ///< The pointer was last moved by a finger.
  std::vector<std::string> keys;  ///< KeyboardEvent.key values, prefixed with "Shift+" if Shift was held.
};

const Input& getInput();

/// Returns true once for each press of `key`, to the first caller.
bool consumeKey(std::string_view key);

/// The window calls these before SDL_Init, after SDL_Init and before each frame, respectively.
void configureInput();
void listenForInput();
void collectInput(Vec screenSize);

}  // namespace formicarium::ui
