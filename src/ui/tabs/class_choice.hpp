#pragma once

#include "protocol/page_state.hpp"
#include "ui/widgets/panel.hpp"

// The controls that set a data set's class column outside the Data tab.

namespace formicarium::ui {

/// Asks which column of `data` to predict, with a button for each of its `classCandidates`.
void drawClassPrompt(Panel& panel, const DataSet& data);

/// Returns the padding that centres the prompt in a panel that fills `box`.
Vec getClassPromptPadding(Rect box);

/// Draws a labelled dropdown with the class of `data` and its `classCandidates`.
void drawClassDropdown(Panel& panel, const DataSet& data);

}  // namespace formicarium::ui
