#pragma once

#include <algorithm>
#include <deque>

#include "cluster/kernels/mode_kernel.hpp"

namespace formicarium {

/// Caches the latest membership updates, since a converging population repeats its modes. It holds only
/// what can be recomputed, so the copies of a run share one.
class AssignmentCache {
 public:
  struct Entry {
    Modes from;
    PatternDistances distances;
    CategoryWeights weights;  ///< Of the memberships that `from` gives.
    FittedModes fit;          ///< To those memberships.
  };

  /// Valid until the next call.
  const Entry& getAssignment(const ModeKernel& kernel, const Modes& modes) {
    const auto found = std::find_if(entries_.rbegin(), entries_.rend(),
                                    [&](const Entry& entry) { return entry.from == modes; });
    if (found != entries_.rend()) return *found;
    PatternDistances distances = computePatternDistances(kernel.getSpace(), modes);
    CategoryWeights categoryWeights = kernel.assign(distances).weights;
    if (entries_.size() >= maxEntries ||
        (!entries_.empty() &&
         entries_.size() * (categoryWeights.byteCount() + distances.byteCount()) > maxBytes))
      entries_.pop_front();
    FittedModes fit = categoryWeights.fitModes(kernel.getSpace());
    return entries_.emplace_back(modes, std::move(distances), std::move(categoryWeights), std::move(fit));
  }

 private:
  static constexpr std::size_t maxEntries = 256;
  static constexpr std::size_t maxBytes = std::size_t{32} << 20;
  std::deque<Entry> entries_;
};

}  // namespace formicarium
