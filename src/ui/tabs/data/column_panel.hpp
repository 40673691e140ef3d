#pragma once

#include "ui/tabs/data/panels.hpp"

namespace formicarium::ui {

/// Draws the histogram of `summary`, split by class, as the figure `id`.
void drawColumnFigure(Panel& panel, const char* id, const ColumnSummary& summary,
                      const TableSummary& outline);

/// Draws the inspected column's statistics, with the controls for its level order and missing codes.
void drawColumnDetails(Panel& panel, const DataTabContext& context, const ColumnSummary& summary);

}  // namespace formicarium::ui
