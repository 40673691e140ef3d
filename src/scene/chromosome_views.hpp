#pragma once

#include <span>
#include <vector>

#include "cluster/model/population.hpp"
#include "scene/data_map.hpp"

namespace formicarium {

/// Draws chromosomes as strips with one column for each row, or for each of a sample of the rows.
class ChromosomeViewBuilder {
 public:
  /// The more strips and clusters there are, the fewer columns each strip has.
  ChromosomeViewBuilder(const DataProjector& map, int k, int population);

  /// By class, and within a class with each row beside one that is like it.
  const std::vector<int>& getRows() const { return rows_; }

  /// Each cluster's colour, given the memberships of `getRows()`. Every colour has an anchor region on the
  /// strip, which is a class if there are k of them, and goes to the cluster that has most of it. So the
  /// colours depend on the partition alone: not on its numbering, and not on what was looked at before.
  std::vector<int> assignColours(const Matrix<double>& memberships) const;

  std::vector<ChromosomeView> makeChromosomeViews(const ClusterPopulation& population,
                                                  PopulationKind populationKind) const;

 private:
  void markChanges(const ChildChanges& changes, std::span<const int> colours, ChromosomeView& strip) const;

  std::vector<int> rows_;
  std::vector<int> anchorColours_;  ///< The colour anchored at each column.
};

}  // namespace formicarium
