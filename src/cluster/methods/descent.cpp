#include "cluster/methods/descent.hpp"

#include <algorithm>

#include "cluster/model/cluster_run.hpp"

namespace formicarium {
namespace {

struct ImprovingMove {
  double delta;
  int attribute;
  int category;
  auto operator<=>(const ImprovingMove&) const = default;
};

/// The changes of the active mode that each lower the search cost, steepest first.
std::vector<ImprovingMove> findImprovingMoves(const CategorySpace& space, IncrementalObjective& objective) {
  const std::vector<double> deltas = objective.computeMoveDeltas();
  std::vector<ImprovingMove> moves;
  for (int j = 0; j < space.attributeCount(); ++j) {
    for (int slot = space.firstSlot[j]; slot < space.firstSlot[j + 1]; ++slot) {
      if (isCostImprovement(objective.getSearchCost() + deltas[slot], objective.getSearchCost()))
        moves.push_back({deltas[slot], j, slot - space.firstSlot[j]});
    }
  }
  std::sort(moves.begin(), moves.end());
  return moves;
}

/// `mode` after `moves`. Where two concern one attribute, the first wins.
std::vector<int> applyMoves(std::span<const int> mode, std::span<const ImprovingMove> moves) {
  std::vector<int> moved(mode.begin(), mode.end());
  for (auto move = moves.rbegin(); move != moves.rend(); ++move) moved[move->attribute] = move->category;
  return moved;
}

std::uint64_t computeSetFingerprint(const Modes& modes) {
  std::uint64_t sum = 0;
  for (int l = 0; l < modes.rows; ++l) sum += computeFingerprint(modes[l]);
  return sum;
}

}  // namespace

bool LocalMinimaCache::contains(const Modes& modes) const {
  return std::ranges::count(fingerprints_, computeSetFingerprint(modes)) > 0;
}

void LocalMinimaCache::add(const Modes& modes) {
  constexpr std::size_t maxCount = 256;
  if (fingerprints_.size() == maxCount) fingerprints_.erase(fingerprints_.begin());
  fingerprints_.push_back(computeSetFingerprint(modes));
}

int ModeDescent::advance(const CategorySpace& space, IncrementalObjective& objective,
                         LocalMinimaCache& localMinima) {
  const int k = objective.getModes().rows;
  if (convergedModeCount_ == 0 && localMinima.contains(objective.getModes())) {
    convergedModeCount_ = k;
    return 2 * k;
  }
  objective.setActiveCluster(cluster_);
  const std::span<const int> mode = objective.getModes()[cluster_];
  const std::vector<ImprovingMove> moves = findImprovingMoves(space, objective);
  int passes = 2;
  const auto take = [&](std::span<const ImprovingMove> some) {
    const std::vector<int> moved = applyMoves(mode, some);
    if (objective.isTaken(moved)) return false;
    ++passes;
    if (!isCostImprovement(objective.tryMode(moved), objective.getSearchCost())) return false;
    objective.acceptTrial();
    return true;
  };
  // Moves that help one by one mostly help together, which saves many passes. If not, fewer are tried.
  bool moved = false;
  for (std::size_t count = moves.size(); count > 1 && !moved; count /= 2)
    moved = take(std::span(moves).first(count));
  for (std::size_t i = 0; i < moves.size() && !moved; ++i) moved = take(std::span(moves).subspan(i, 1));
  convergedModeCount_ = moved ? 0 : convergedModeCount_ + 1;
  cluster_ = (cluster_ + 1) % k;
  if (isDone(k)) localMinima.add(objective.getModes());
  return passes;
}

}  // namespace formicarium
