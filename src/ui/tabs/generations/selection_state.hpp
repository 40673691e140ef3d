#pragma once

#include <optional>

#include "protocol/generation_scene.hpp"
#include "ui/state/tab_state.hpp"

namespace formicarium::ui {

/// The user's selection. It persists across runs and is part of the link.
struct SelectionState {
  MapColumns map;
  std::optional<int> row;
  std::optional<ClusteringRef> chromosome;  ///< Its `keyframe` is unused: the current keyframe applies.
};

/// Removes the valid keys among "map" (3.4), "row" (12) and "inspect" (child.5) from `link`.
SelectionState parseSelection(Link& link);
void addToLink(const SelectionState& selection, Link& link);

}  // namespace formicarium::ui
