#pragma once

#include "cluster/methods/methods.hpp"

// Tabu search on the modes, for the cost of fuzzy k-modes, after M. K. Ng and J. C. Wong, "Clustering
// categorical data sets using tabu search techniques", Pattern Recognition 35 (2002). We could not check it
// against the paper.
//
// Our decisions: a neighbour differs in one entry of one mode, and never makes two modes coincide; the list
// holds the sets of modes last visited. A set that beats the record cannot be on that list, so it is always
// allowed.

namespace formicarium {

ClusterMethod makeTabuSearchMethod();

}  // namespace formicarium
