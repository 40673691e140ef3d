#pragma once

#include <string>

#include "protocol/study.hpp"
#include "ui/widgets/panel.hpp"

namespace formicarium::ui {

/// Draws a block's figure, table and notes, without its heading. `id` prefixes its control ids.
void drawBlock(Panel& panel, const study::ReportBlock& block, const std::string& id);

/// Draws a table, split into parts if its columns do not fit, and a legend if `withLegend`.
void drawReportTable(Rect box, const study::ReportTable& table, const std::string& id, bool withLegend);
float reportTableHeight(const study::ReportTable& table, float width, bool withLegend);

}  // namespace formicarium::ui
