#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cluster/model/clustering.hpp"
#include "cluster/model/results.hpp"

namespace formicarium {

enum class PopulationKind { parents, children };

/// A mode that a mutation moved onto a row.
struct ModeJump {
  int cluster = 0;
  int row = 0;
};

/// What this generation has done to a child so far.
struct ChildChanges {
  std::vector<int> mutatedRows;  ///< Ascending. For gfkm and gka.
  std::optional<ModeJump> jump;  ///< For gfkm+, as are the next two.
  /// After crossover, for each of its modes: the mate's mode that replaced it, or -1 for the parent's own.
  std::vector<int> fromMate;
  int entriesImproved = 0;  ///< The entries of its modes that Improve changed.
  int emStepCount = 0;      ///< For glca: the EM steps that Improve took.
};

/// The chromosomes of a genetic method, as they stand after the latest phase.
///
///   start      The parents exist, in no order. There are no children.
///   rank       The parents are sorted, best first, and have their fitness.
///   select     Each child is a copy of its parent, and knows its mate.
///   crossover, improve, mutate
///              The children have changed, costs included. The elite has not.
///   replace    The parents are the survivors, and know where they were. There are no children.
class ClusterPopulation {
 public:
  virtual std::vector<Chromosome> getChromosomes(PopulationKind populationKind) const = 0;
  virtual Centres getCentres(PopulationKind populationKind, int index) const = 0;
  /// `rows` × clusters. Ask for the rows that will be drawn: the cost is in proportion.
  virtual Matrix<double> getMemberships(PopulationKind populationKind, int index,
                                        std::span<const int> rows) const = 0;
  /// The whole of one chromosome, with labels.
  virtual Clustering getClustering(PopulationKind populationKind, int index) const = 0;
  virtual ChildChanges getChanges(int child) const = 0;

 protected:
  ~ClusterPopulation() = default;
};

}  // namespace formicarium
