#pragma once

#include "cluster/methods/methods.hpp"

// Our genetic latent class analysis. It has the phases of gfkm+, but:
//
// - A chromosome is a mixture, as in lca. Its prior adapts to each column: see `MixturePrior`.
// - The first chromosomes come from k-means.
// - Crossover pairs the two parents' components by similarity, and takes one of each pair.
// - Mutation removes one component and splits another in two.
// - Improve is a few steps of expectation-maximisation. The final best is run to convergence.
//
// On a large table the search uses a sample of the rows, and only the final steps use them all.

namespace formicarium {

ClusterMethod makeGeneticLatentClassMethod();

/// Returns the encoding and the model that glca uses.
ClusterSpace makeAdaptiveMixtureSpace(const ClusterProblem& problem);

}  // namespace formicarium
