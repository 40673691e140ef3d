#pragma once

#include "ui/platform/geometry.hpp"

namespace formicarium::ui {

/// Draws the title, tabs and menus. On a wide screen the tabs start at `settingsWidth`.
void drawHeader(Rect box, float settingsWidth);

/// Enters or leaves projector mode, and full screen with it.
void switchProjectorMode(bool on);

/// Reports whether the browser accepted the clipboard write of "Copy link".
void showCopyResult(bool succeeded);

}  // namespace formicarium::ui
