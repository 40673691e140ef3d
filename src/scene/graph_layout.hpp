#pragma once

#include <span>
#include <vector>

#include "scene/colony_frames.hpp"
#include "select/graph/correlations.hpp"

namespace formicarium {

/// Divides the unit square among groups of these sizes, as near to squares as it can on a stage of this
/// aspect. A small group gets more than its proportional area, so that its title fits.
std::vector<GroupCell> computeTreemap(std::span<const int> sizes, double aspect);

/// Spreads `members` evenly over a rounded shape in the unit square, with linked features near each other,
/// and writes their entries of `positions`. `neighbours` is by feature.
void computeForceLayout(std::span<const int> members, const std::vector<std::vector<Neighbour>>& neighbours,
                        double aspect, NodePositions& positions);

/// The members on the convex hull of their positions, in order.
std::vector<int> computeConvexHull(std::vector<int> members, const NodePositions& positions);

}  // namespace formicarium
