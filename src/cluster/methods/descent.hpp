#pragma once

#include <cstdint>
#include <vector>

#include "cluster/kernels/incremental_objective.hpp"

namespace formicarium {

/// The latest sets of modes at which descents have ended, whatever the order of their modes. Most descents
/// end where an earlier one did, and need not prove it again.
class LocalMinimaCache {
 public:
  bool contains(const Modes& modes) const;
  void add(const Modes& modes);

 private:
  std::vector<std::uint64_t> fingerprints_;  ///< Oldest first.
};

/// A descent to where no change of one entry of one mode lowers J, one mode at a time. No move makes two
/// modes coincide.
class ModeDescent {
 public:
  /// Begins with the mode of `cluster`.
  explicit ModeDescent(int cluster = 0) : cluster_(cluster) {}

  /// Improves one mode, if it can be. Returns its passes over the rows, each against one mode. Those that
  /// `localMinima` saves are counted too, so that a race stays fair.
  int advance(const CategorySpace& space, IncrementalObjective& objective, LocalMinimaCache& localMinima);
  bool isDone(int k) const { return convergedModeCount_ >= k; }

 private:
  int cluster_;
  int convergedModeCount_ = 0;  ///< Those looked at since the last move.
};

}  // namespace formicarium
