#pragma once

#include <cstdint>
#include <vector>

#include "base/matrix.hpp"
#include "select/model/problem.hpp"

namespace formicarium {

/// n log2 n for each n from 0 to `maxCount`, from which entropies of counts are summed.
std::vector<double> makeNLogNTable(int maxCount);

/// Mutual information, in bits, of features cut into three levels at their mean ± their deviation.
///
/// A value on a cut belongs to the outer level. Otherwise a two-valued feature with as many of one value as
/// of the other, whose values are exactly mean ± deviation, would seem to be constant.
class Information {
 public:
  /// The problem must have classes.
  explicit Information(const SelectionProblem& problem);

  /// I(f; class) by feature, which is also called information gain.
  const std::vector<double>& getGains() const { return gains_; }

  /// I(a; b).
  double computeMutualInformation(int a, int b) const;

 private:
  /// For 64 rows, those at the low level and those at the high.
  struct Levels {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
  };

  struct Margin {
    int low = 0;
    int high = 0;
    double terms = 0;  ///< Σ n log2 n over the three levels.
  };

  int rows_;
  std::vector<double> nLogN_;
  Matrix<Levels> levels_;
  std::vector<Margin> margins_;
  std::vector<double> gains_;
};

}  // namespace formicarium
