#pragma once

#include <map>

#include "ui/platform/geometry.hpp"

namespace formicarium::ui {

/// The region that is being scrolled by touch. Its velocity decays after the finger is released.
struct Fling {
  ImGuiID window = 0;
  Rect box;
  Vec velocity;
  bool held = false;
};

/// Appearance and scrolling state shared by the widgets. Controls, fonts and figures have private contexts.
struct WidgetContext {
  bool dark = false;
  bool reducedMotion = false;
  int overlayDepth = 0;
  Fling fling;
  int lastScrollFrame = -1;
  std::map<ImGuiID, float> popupHeights;
};

WidgetContext& getWidgetContext();

}  // namespace formicarium::ui
