#pragma once

#include "protocol/page_state.hpp"
#include "ui/widgets/panel.hpp"

namespace formicarium::ui {

/// A run's entries in the Export menu.
void drawRunExports(Panel& menu, Task task, const Setup& setup,
                    const std::vector<std::string>& clusterNames = {});

/// Downloads the HTML report of a clustering run.
void exportReport(const Setup& setup, const std::vector<std::string>& clusterNames);

/// The Data tab's entries.
void drawTableExports(Panel& menu, const std::string& dataSet);

}  // namespace formicarium::ui
