#pragma once

#include "cluster/methods/methods.hpp"

// k-modes: Z. Huang, "Extensions to the k-means algorithm for clustering large data sets with categorical
// values", Data Mining and Knowledge Discovery 2 (1998). The frequency dissimilarity is that of Ng, Li, Huang
// and He (2007).
//
// It is fuzzy k-modes with α = 1, and starts of its own. Our decisions: the modes are updated after each pass
// over the rows, not after each row; a tie goes to the first mode; an empty cluster is reseeded. With the
// frequency dissimilarity, the first pass counts plain mismatches, since no cluster has rows yet.

namespace formicarium {

ClusterMethod makeKModesMethod();

}  // namespace formicarium
