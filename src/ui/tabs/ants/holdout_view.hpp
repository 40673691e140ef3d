#pragma once

#include "protocol/colony_scene.hpp"
#include "ui/tabs/ants/holdout_job.hpp"
#include "ui/widgets/panel.hpp"

namespace formicarium::ui {

/// Draws each classifier's hold-out scores, accuracy by subset size, and each feature's selection frequency.
void drawHoldoutView(Rect box, const HoldoutJob& holdoutJob, const GraphScene& scene);

/// Draws the conclusion, the progress and Stop. Returns true if the user toggles the hold-out view.
bool drawConclusionSection(Panel& panel, HoldoutJob& holdoutJob, bool holdoutOpen);

}  // namespace formicarium::ui
