#pragma once

#include "cluster/methods/methods.hpp"

// k-prototypes: Z. Huang, "Extensions to the k-means algorithm for clustering large data sets with
// categorical values", Data Mining and Knowledge Discovery 2 (1998).
//
// Our decisions: the prototypes are updated after each pass over the rows; numbers are clipped and z-scored
// unless `scale` is none; an ordinal column counts as its rank; a missing value is its column's mean or mode;
// an empty cluster is reseeded.

namespace formicarium {

ClusterMethod makeKPrototypesMethod();

}  // namespace formicarium
