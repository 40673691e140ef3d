#pragma once

#include "cluster/methods/methods.hpp"

// Genetic fuzzy k-modes: G. Gan, J. Wu and Z. Yang, "A genetic fuzzy k-Modes algorithm for clustering
// categorical data", Expert Systems with Applications 36 (2009).
//
// As published, it never repairs coinciding modes or empty clusters, and its result is the best chromosome,
// mutated rows and all. The paper's "crossover" has one parent, so we call it Improve. Our decisions: a tie
// in the mode update goes to the category seen first; `ties` and `selection` are our settings.

namespace formicarium {

ClusterMethod makeGeneticFuzzyKModesMethod();

}  // namespace formicarium
