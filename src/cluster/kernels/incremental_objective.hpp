#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cluster/kernels/mode_kernel.hpp"

namespace formicarium {

/// The tables that every IncrementalObjective of one run shares.
struct ObjectiveTables {
  ObjectiveTables(std::shared_ptr<const CategorySpace> rows, int k, double fuzziness);

  ModeKernel kernel;
  double alpha;
  FixedPower toOneLessAlpha;
  std::vector<double> closeness;
  /// α is 1, or too near it for `closeness`. Moves are then evaluated by each row's least distance alone.
  bool hard;
};

/// J(Z) = Σ_i (Σ_l d_li^(-1 / (α - 1)))^(1 - α) around one set of modes. J is F with the best memberships put
/// in, so a search can evaluate a change of modes exactly without forming W.
///
/// One mode at a time is active. What the others give each row is then known, so that trying another value
/// for it costs one pass over the rows, whatever k is.
class IncrementalObjective {
 public:
  IncrementalObjective(const ObjectiveTables& tables, Modes modes);

  const Modes& getModes() const { return modes_; }
  /// What moves are evaluated against.
  double getSearchCost() const { return searchCost_; }
  /// J. It is the search cost, unless `tables.hard` is set and α is not quite 1.
  double computeCost() const;
  /// Each pattern's part of the search cost, repeats included.
  std::span<const double> getParts() const { return parts_; }
  /// `mode` is one of the modes.
  bool isTaken(std::span<const int> mode) const;

  void setActiveCluster(int cluster);
  /// The search cost with `mode` in place of the active one.
  double tryMode(std::span<const int> mode);
  /// Keeps the mode last tried.
  void acceptTrial();
  /// For each slot, the exact change in search cost if the active mode took that category and kept its other
  /// entries. It is 0 for the categories that the mode has.
  std::vector<double> computeMoveDeltas();

 private:
  /// For each pattern and shift: one row's part, were the active mode at its distance plus that shift.
  template <int... shifts>
  void findParts(const std::uint16_t* distances, std::span<double> parts) const;

  void findCloseness(int cluster);
  void sumChildren(int node);
  void addToSums(std::span<const double> more, std::span<double> sums) const;

  const ObjectiveTables& tables_;
  const CategorySpace& space_;
  Modes modes_;
  PatternDistances distances_;
  /// A tree of sums for each pattern: row k + l is its closeness to mode l, and row i the sum of rows 2i and
  /// 2i + 1. Taking one mode off a running total instead would lose the others to rounding when that mode is
  /// near.
  Matrix<double> closeness_;
  std::vector<double> parts_;
  double searchCost_ = 0;

  int activeCluster_ = -1;
  std::vector<double> others_;  ///< Each pattern's closeness to the modes that are inactive.
  Matrix<double> changes_;

  std::vector<int> trialMode_;
  std::vector<std::uint16_t> trialDistances_;
  std::vector<double> trialParts_;
  double trialSearchCost_ = 0;
};

}  // namespace formicarium
