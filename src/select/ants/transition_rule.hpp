#pragma once

#include <functional>
#include <span>

#include "base/random.hpp"
#include "select/model/colony_run.hpp"

namespace formicarium {

/// The candidates for one pick, by position.
struct RouletteWheel {
  std::span<double> weights;   ///< τ^α η^β.
  std::span<const int> taken;  ///< Positions that are not on offer. At least one other must be.
};

struct Draw {
  int position = 0;
  double q = 0;
  bool greedy = false;
};

/// The transition rule: draw q; up to q0, take the candidate of maximum weight; above it, draw one in
/// proportion to its weight. Ties are broken at random, as is a choice among candidates whose weights are all
/// 0. It sets the weight of the taken positions to 0.
Draw chooseCandidate(const RouletteWheel& wheel, double q0, Random& random);

/// The reasons for a draw just made from `wheel`. `describe` gives all but the fraction of the candidate at a
/// position.
Pick explainChoice(const RouletteWheel& wheel, const Draw& draw,
                   const std::function<Candidate(int)>& describe);

}  // namespace formicarium
