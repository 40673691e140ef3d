#pragma once

#include "ui/platform/geometry.hpp"
#include "ui/widgets/theme.hpp"

namespace formicarium::ui {

/// Returns the current panel's draw list, or the foreground one while an `Overlay` exists.
ImDrawList& getDrawList();

/// Returns the current clip rectangle.
Rect getClipBox();

/// The nearest device pixel.
Vec snapToPixel(Vec point);

class Overlay {
 public:
  Overlay();
  ~Overlay();
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
};

/// Clips drawing and clicks to a box for its lifetime.
class Clip {
 public:
  explicit Clip(Rect box) { ImGui::PushClipRect(box.min(), box.max(), true); }
  ~Clip() { ImGui::PopClipRect(); }
  Clip(const Clip&) = delete;
  Clip& operator=(const Clip&) = delete;
};

void fillBox(Rect box, Colour colour, float rounding = 0);
void strokeBox(Rect box, Colour colour, float rounding = 0, float thickness = 1);
void drawSegment(Vec from, Vec to, Colour colour, float thickness = 1);
void fillCircle(Vec centre, float radius, Colour colour);
void strokeCircle(Vec centre, float radius, Colour colour, float thickness = 1);

/// Draws a disc with a radial fade to transparent.
void drawGlow(Vec centre, float radius, Colour colour);

/// The shape that goes with `getSeriesColour(index)`: circle, square, triangle and so on.
void drawMarker(Vec centre, float radius, int index, Colour colour);

enum class Icon {
  first,
  back,
  play,
  pause,
  forward,
  last,
  check,
  down,
  right,
  close,
  plus,
  minus,
  fit,
  dice,
  menu,
  info
};

/// About 16 units across at size 1.
void drawIcon(Vec centre, Icon icon, Colour colour, float size = 1);

}  // namespace formicarium::ui
