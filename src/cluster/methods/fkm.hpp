#pragma once

#include "cluster/kernels/mode_kernel.hpp"
#include "cluster/methods/alternating_run.hpp"
#include "cluster/methods/methods.hpp"

// Fuzzy k-modes: Z. Huang and M. K. Ng, "A fuzzy k-modes algorithm for clustering categorical data", IEEE
// Transactions on Fuzzy Systems 7 (1999).
//
// Our decisions: a row at distance 0 from several modes is shared equally among them; a tie in the mode
// update goes to the category seen first; a cluster with no weight at all is reseeded; modes that come to
// coincide are reported and not repaired. With α = 1 it is k-modes.

namespace formicarium {

class FuzzyKModes : public Clonable<FuzzyKModes, AlternatingRun> {
 public:
  explicit FuzzyKModes(std::shared_ptr<const ClusterSetup> setup);
  std::size_t byteCount() const override;

 protected:
  Updated initialise(const std::string& kind, Random random) override;
  Matrix<double> computeMemberships(const Centres& assignedTo) const override;
  Assigned assign(const Centres& centres) override;
  Updated update(const Centres& centres) override;

  const CategorySpace& getCategories() const { return *getSpace().categories; }
  const CategoryWeights& getCategoryWeights() const { return assignment_.weights; }
  /// Makes `next` the memberships.
  Assigned acceptAssignment(Assignment next);

 private:
  std::shared_ptr<const ModeKernel> kernel_;
  Assignment assignment_;
};

ClusterMethod makeFuzzyKModesMethod();

}  // namespace formicarium
