#pragma once

#include <string>

#include "ui/tabs/generations/view_state.hpp"

namespace formicarium::ui {

/// "Parent 3", "Child 12".
std::string formatChromosomeName(const ClusteringRef& ref);

/// Formats the legend of the population view, in which one chromosome in `stride` is drawn.
std::string formatPopulationLegend(const GenerationsViewState& state, int stride, bool narrow);

}  // namespace formicarium::ui
