#pragma once

#include <span>
#include <vector>

#include "data/samples.hpp"

namespace formicarium {

/// The joint information of a feature and its best partner about the class, minus their individual
/// information.
struct Synergy {
  double bits = 0;  ///< I(a, b; class) − I(a; class) − I(b; class), with each cut in two at its mean.
  double z = 0;     ///< The normal deviate that is as unlikely.
};

/// The z that the maximum of this many pure-noise scores exceeds with probability about 0.02.
double computeNoiseThreshold(double scores);

/// By feature; zero unless its synergy exceeds the noise threshold for pairs. It tries every pair among the
/// first of `candidates`: 512 of them, or fewer if there are very many classes.
std::vector<Synergy> findSynergies(const Samples& samples, std::span<const int> candidates);

}  // namespace formicarium
