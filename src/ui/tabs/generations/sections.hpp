#pragma once

#include <optional>

#include "ui/tabs/generations/view_state.hpp"
#include "ui/widgets/panel.hpp"

// The sections of the details panel.

namespace formicarium::ui {

/// A cluster's marker and number, at the left of `box`.
void drawClusterLabel(Rect box, int cluster, int colour);

/// Draws the data map with a heading and the cost. A click on a row selects it in `selection`.
void drawMapSection(Panel& panel, std::string_view title, float height, const GenerationScene& scene,
                    const DataMap& map, const ClusteringViewData& viewData, SelectionState& selection);

/// The centres' coordinates, if they are means and few enough for a small table.
void drawMeansSection(Panel& panel, const GenerationScene& scene, const ClusteringViewData& viewData);

/// The confusion table; or, without classes, the clusters' sizes.
void drawAgreementSection(Panel& panel, const GenerationScene& scene, const ClusteringViewData& viewData);
float measureAgreementHeight(const GenerationScene& scene);

/// `previousSeries` is the previous run's series, or empty.
void drawCostSection(Panel& panel, const GenerationsViewState& state,
                     const std::vector<ChartSeries>& previousSeries);

/// Draws the preprocessing notes, or the remarks on the result.
void drawNotes(Panel& panel, const std::vector<ClusterNote>& notes);

}  // namespace formicarium::ui
