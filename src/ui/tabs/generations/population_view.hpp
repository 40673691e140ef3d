#pragma once

#include "ui/platform/geometry.hpp"
#include "ui/tabs/generations/view_state.hpp"

namespace formicarium::ui {

/// Draws the parents and children in the current phase. Returns the chromosome that was clicked.
std::optional<ClusteringRef> drawPopulationView(Rect box, const GenerationsViewState& state);

}  // namespace formicarium::ui
