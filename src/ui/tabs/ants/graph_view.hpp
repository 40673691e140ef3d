#pragma once

#include <optional>

#include "ui/tabs/ants/view_state.hpp"
#include "ui/widgets/viewport.hpp"

namespace formicarium::ui {

/// Draws the graph, the ants and the legend. Returns the index of the ant that was clicked.
std::optional<int> drawGraphView(Rect box, const AntsViewState& state, Viewport& viewport);

}  // namespace formicarium::ui
