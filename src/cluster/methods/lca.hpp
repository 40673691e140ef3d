#pragma once

#include "cluster/methods/methods.hpp"

// Latent class analysis (Lazarsfeld and Henry 1968; Goodman 1974), fitted by expectation-maximisation. Within
// a cluster the columns are independent: each has a probability for every category, or a normal distribution.
//
// Our decisions: every cluster gets `prior` pseudo-rows distributed like the whole table, and 0 gives maximum
// likelihood; missing cells are skipped; numbers are encoded as `NumberEncoding::normalScores` describes.

namespace formicarium {

ClusterMethod makeLatentClassMethod();

}  // namespace formicarium
