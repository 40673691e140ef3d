#pragma once

#include <optional>
#include <string>

#include "ui/platform/geometry.hpp"

namespace formicarium::ui {

/// Pan and zoom, by drag, wheel, pinch, buttons and keys, over content that fits its box at zoom 1.
class Viewport {
 public:
  /// Applies the pan and zoom to `point`, a position in `box` at zoom 1.
  Vec transformPoint(Rect box, Vec point) const;
  float getZoom() const { return zoom_; }

  /// Draws the zoom buttons and handles the pointer. Call it after drawing the content and its buttons.
  /// Returns the position of a click without a drag.
  std::optional<Vec> handleInput(const std::string& id, Rect box);

 private:
  void zoomAbout(Vec offset, float factor);

  float zoom_ = 1;
  Vec pan_;  ///< Relative to the box size, so that it is unaffected by a resize.
};

}  // namespace formicarium::ui
