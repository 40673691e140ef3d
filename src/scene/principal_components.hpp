#pragma once

#include <array>
#include <span>
#include <vector>

#include "cluster/model/clustering.hpp"

namespace formicarium {

/// The two directions in which some rows vary most. Categorical rows count as their category indicators.
class PrincipalComponents {
 public:
  PrincipalComponents(ClusterSpace space, std::span<const int> rows);

  double projectRow(int component, int row) const;
  double projectCentre(int component, const Centres& centres, int cluster) const;

  /// The component's share of the rows' variance.
  double getExplainedFraction(int component) const { return fractions_[component]; }

 private:
  void fitComponent(int component, std::span<const int> rows, double totalScatter);
  std::vector<double> multiplyByScatter(int component, std::span<const int> rows) const;

  ClusterSpace space_;
  std::vector<double> mean_;
  std::array<std::vector<double>, 2> directions_;
  std::array<double, 2> offsets_{};  ///< Where the mean falls on each direction.
  std::array<double, 2> fractions_{};
};

}  // namespace formicarium
