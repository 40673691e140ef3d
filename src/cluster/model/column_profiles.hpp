#pragma once

#include "cluster/model/clustering.hpp"

namespace formicarium {

/// Returns the distribution of every feature and descriptive column in each cluster. It uses only the table
/// and the hard labels, so it is the same for every method.
ColumnProfiles computeColumnProfiles(const Clustering& clustering);

}  // namespace formicarium
