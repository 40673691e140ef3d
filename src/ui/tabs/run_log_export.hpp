#pragma once

namespace formicarium::ui {

/// Downloads the run log as CSV, with a row for each run and a column for each setting and result.
void exportRunLog();

}  // namespace formicarium::ui
