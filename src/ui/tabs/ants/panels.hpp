#pragma once

#include <optional>
#include <vector>

#include "ui/tabs/ants/view_state.hpp"
#include "ui/widgets/panel.hpp"

// The sections of the Ants tab's right-hand panel.

namespace formicarium::ui {

/// Draws the correlations and the groups, for the phases before the walks.
void drawGraphSections(Panel& panel, const AntsViewState& state);

/// Draws the calculation for a pick, a walk or a deposit. Returns the ant that the user selected, if any.
std::optional<int> drawIterationSection(Panel& panel, const AntsViewState& state);

void drawPheromoneSection(Panel& panel, const AntsViewState& state, int rows);
void drawQualitySection(Panel& panel, const AntsViewState& state, const RecordingSummary& summary,
                        const std::vector<ChartSeries>& previousSeries);

/// Draws the features selected so far, with their groups and scores.
void drawSelectedSection(Panel& panel, const AntsViewState& state);

}  // namespace formicarium::ui
