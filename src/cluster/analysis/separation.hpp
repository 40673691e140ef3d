#pragma once

#include <span>

#include "cluster/model/centre_model.hpp"

namespace formicarium {

/// Returns true if no density gap separates neighbouring clusters. The neighbours are the edges of the
/// minimum spanning tree of the clusters' means in the embedding of `model`. Their rows are projected on the
/// line through the two means, and those near the midpoint are counted against those near the means.
bool isContinuum(const CentreModel& model, std::span<const int> labels, int k);

}  // namespace formicarium
