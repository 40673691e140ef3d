#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ui/platform/geometry.hpp"

// A chart or view that is drawn with `drawFigure` can be exported as a PNG for print.

namespace formicarium::ui {

struct FigureName {
  std::string id;
  std::string title;        ///< Printed above the exported image.
  std::string description;  ///< What it shows, for screen readers; printed under the title.
};

/// Calls `draw` with `box`, or with an offscreen box during an export. `draw` must include the legend, stay
/// inside its box and open no `Panel`.
void drawFigure(const FigureName& name, Rect box, const std::function<void(Rect)>& draw);

/// True while drawing an exported image, which omits buttons and hints.
bool isSavingFigure();

/// True during the offscreen frames of a figure export.
bool isOffscreenFrame();

/// The figures of the last frame.
const std::vector<FigureName>& getVisibleFigures();

/// Exports the figure `id` after this frame. `source` is its footnote: data set, method and seed.
void saveFigure(const std::string& id, const std::string& source);

/// The app calls it at the end of each frame.
void finishFigures();

}  // namespace formicarium::ui
