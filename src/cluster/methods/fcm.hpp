#pragma once

#include "cluster/methods/methods.hpp"

// Fuzzy c-means: J. C. Bezdek, Pattern Recognition with Fuzzy Objective Function Algorithms (1981).
//
// Our decisions: it starts from centres, by k-means++, and not from random memberships; a row at distance 0
// from several centres is shared equally among them; centres that drift together are reported and not
// repaired.

namespace formicarium {

ClusterMethod makeFuzzyCMeansMethod();

}  // namespace formicarium
