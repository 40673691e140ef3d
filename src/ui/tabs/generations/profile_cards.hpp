#pragma once

#include <optional>
#include <string>

#include "protocol/generation_scene.hpp"
#include "ui/tabs/generations/stability_job.hpp"
#include "ui/widgets/panel.hpp"

namespace formicarium::ui {

/// Draws the verdict and each cluster's stability, or the test's progress. `job` is null if the run was
/// stopped.
void drawVerdictCard(Panel& panel, const StabilityJob* job, const ClusteringViewData& viewData);

struct ClusterCardOptions {
  std::string name;
  bool showsTraits = false;
  bool unstable = false;
};

/// Draws a cluster's size, name and most distinctive columns. Returns the name that the user entered, if any.
std::optional<std::string> drawClusterCard(Panel& panel, const ClusteringDetail& detail, int cluster,
                                           const ClusterCardOptions& options);

}  // namespace formicarium::ui
