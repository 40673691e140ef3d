#pragma once

#include "cluster/methods/methods.hpp"

// Genetic k-means, after K. Krishna and M. N. Murty, "Genetic K-means algorithm", IEEE Transactions on
// Systems, Man, and Cybernetics B 29 (1999). We could not check every detail against the paper.
//
// There is no elite: the best chromosome ever seen is kept aside as the result. Our decision: a cluster that
// is left empty takes the row that is furthest from its own centre.

namespace formicarium {

ClusterMethod makeGeneticKMeansMethod();

}  // namespace formicarium
