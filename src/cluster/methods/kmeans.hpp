#pragma once

#include "cluster/methods/methods.hpp"

// k-means by Lloyd's iteration: S. Lloyd, "Least squares quantization in PCM", IEEE Transactions on
// Information Theory 28 (1982).
//
// Our decisions: k-means++ keeps the best of 2 + ln k draws for each centre, as scikit-learn does; a tie goes
// to the first centre; an empty cluster is reseeded; the run ends when no row moves, with no tolerance.

namespace formicarium {

ClusterMethod makeKMeansMethod();

}  // namespace formicarium
