#pragma once

#include <optional>
#include <string>

#include "ui/state/commands.hpp"
#include "ui/widgets/panel.hpp"

namespace formicarium::ui {

/// "4,601 rows · 57 features".
std::string formatSize(const DataSet& data);

/// Draws the button that opens a user's file.
void drawOpenUserFile(Panel& panel);

/// Draws the data set `current`, the catalogue popup and the button to open a file. Data sets of the kind
/// `preferred` come first. Returns the selected id.
std::optional<std::string> drawDataSetPicker(Panel& panel, const std::string& current,
                                             std::string_view preferred = {});

}  // namespace formicarium::ui
