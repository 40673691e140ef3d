#pragma once

#include <span>
#include <string>

#include "protocol/generation_scene.hpp"
#include "ui/widgets/panel.hpp"

// One card for each column, with its distribution in each cluster. No text is truncated.

namespace formicarium::ui {

/// Pages through the clusters when their columns do not all fit.
class ClusterPager {
 public:
  /// Cuts its buttons from the right of `row`, unless all `k` clusters fit.
  void handleInput(Rect& row, const std::string& id, int k, int fitting);

  int first = 0;
  int count = 0;
};

/// Limits a list of columns, so that a wide table does not slow each frame.
class ColumnLimit {
 public:
  int clamp(int columnCount) const { return std::min(columnCount, limit_); }
  /// Draws a button that raises the limit, if it hides any column.
  void drawButton(Panel& panel, int columnCount);

 private:
  static constexpr int increment = 60;
  int limit_ = increment;
};

class DistributionCards {
 public:
  /// Draws the rows' observed distributions. `colours` is indexed by cluster.
  void drawProfiles(Panel& panel, std::span<const ColumnProfile> profiles, std::span<const int> colours);

  /// Draws the centres' fitted distributions.
  void drawCentres(Panel& panel, const CentreDescription& centre,
                   std::span<const CentreDistribution> distributions, std::span<const int> colours);

 private:
  void drawHeading(Panel& panel, const std::string& title, const std::string& note, int k, int extraColumns);

  ClusterPager pager_;
  ColumnLimit limit_;
};

/// Returns the column's name, with a mark if it is descriptive.
std::string formatColumnTitle(const ColumnProfile& profile);

}  // namespace formicarium::ui
