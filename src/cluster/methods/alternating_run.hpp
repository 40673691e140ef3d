#pragma once

#include <optional>

#include "cluster/methods/initialisation.hpp"
#include "cluster/model/cluster_run.hpp"

namespace formicarium {

/// What k-means, fuzzy c-means, k-modes and fuzzy k-modes share: start, then assign the rows and update the
/// centres in turn. A cluster that is left empty is reseeded. A run ends with memberships that belong to its
/// centres.
class AlternatingRun : public ClusterRun {
 public:
  explicit AlternatingRun(std::shared_ptr<const ClusterSetup> setup);

  std::span<const ClusterPhase> getPhaseCycle() const final;
  int getRoundLimit() const final { return iterations_ + 1; }
  double getProgress() const final;
  double getObjective() const final { return cost_; }
  Clustering getBestClustering() const final;
  std::vector<ClusterNote> getRemarks() const final;
  std::optional<int> movedRowCount() const final {
    return getPhase() == ClusterPhase::assign ? moved_ : std::nullopt;
  }

 protected:
  struct Assigned {
    double cost = 0;
    bool converged = false;
    std::optional<int> moved;
  };
  struct Updated {
    Centres centres;
    double cost = 0;
    std::vector<int> empty;
  };

  /// The first centres, for the starts that are the method's own; with their cost, if they come of
  /// memberships.
  virtual Updated initialise(const std::string& /*kind*/, Random /*random*/) { return {}; }
  /// The current memberships: those that `assignedTo` gives, or the start's if that is empty.
  virtual Matrix<double> computeMemberships(const Centres& assignedTo) const;
  virtual Assigned assign(const Centres& centres) = 0;
  virtual Updated update(const Centres& centres) = 0;

  std::size_t getAlternatingByteCount() const;

 private:
  bool advance() final;
  bool begin();
  void assignRows();
  void updateCentres();
  void recordCost(double cost);

  int iterations_;
  std::optional<KMeansPlusPlusInit> kMeansPlusPlus_;
  Centres centres_;
  Centres assignedTo_;  ///< The centres that the memberships come from.
  double cost_ = std::numeric_limits<double>::infinity();
  std::optional<int> moved_;
  bool reseeded_ = false;
  bool converged_ = false;
};

}  // namespace formicarium
