#pragma once

#include <span>
#include <vector>

#include "select/ants/cholesky.hpp"
#include "select/model/problem.hpp"

namespace formicarium {

/// Three measures of how well some features, out of a shortlist, set the classes apart. Subsets are given as
/// positions in the shortlist.
class SubsetMeasures {
 public:
  /// `problem` must outlive this. Purity is measured on `rows`.
  SubsetMeasures(const SelectionProblem& problem, std::vector<int> candidateList, std::vector<int> rows);

  /// The fraction, from 0 to 1, of the variance of the class indicators that a ridge regression on the subset
  /// explains. It rewards features that complement each other.
  double computeExplainedVariance(std::span<const int> subset);

  /// The same fraction for a simple sum of the features, each weighted by its own covariance with the
  /// indicator (the first component of partial least squares). With no weights fitted jointly it hardly
  /// overfits, and it is highest for features that are each strong and whose errors cancel.
  double computeSummedSeparation(std::span<const int> subset) const;

  /// The mean over rows of the fraction of other rows that are in the row's class, each weighted by
  /// 1 / distance¹⁶: a Parzen window that adapts to how dense the rows lie. It sees boundaries of any shape,
  /// and noise lowers it.
  double computePurity(std::span<const int> subset);

 private:
  void computeRowWeights(int row);

  const SelectionProblem* problem_;
  std::vector<int> candidateList_;
  Matrix<double> classLoadings_;  ///< Shortlist × classes: covariances with the scaled class indicators.
  CholeskyTrace system_;

  std::vector<int> classStarts_;  ///< The rows are sorted by class.
  Matrix<float> values_;          ///< Shortlist × rows, padded.
  std::vector<const float*> columns_;
  std::vector<float> weights_;           ///< Between the row in hand and each later one.
  std::vector<float> sameClassWeights_;  ///< By row, the accumulated weight of its class.
  std::vector<float> others_;            ///< And of all the others.
};

}  // namespace formicarium
