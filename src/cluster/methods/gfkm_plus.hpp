#pragma once

#include "cluster/methods/methods.hpp"

// Our genetic fuzzy k-modes. It minimises the same F as gfkm, and ranks and selects in the same way, but:
//
// - A chromosome is k modes. Its memberships are the best for those modes, so its cost is J(Z).
// - The first modes are real rows, spread out, and no two modes of a chromosome ever coincide.
// - Crossover has two parents. It pairs their modes by likeness and takes one of each pair.
// - Mutation moves one mode to a row that the chromosome fits poorly.
// - Improve descends to where no change of one entry of one mode lowers J.
// - The best different chromosomes among parents and children survive.
//
// The plan follows the hybrid genetic search that Gribel and Vidal (2019) gave for k-means.

namespace formicarium {

ClusterMethod makeGeneticFuzzyKModesPlusMethod();

}  // namespace formicarium
