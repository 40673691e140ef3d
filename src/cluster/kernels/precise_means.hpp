#pragma once

#include <span>

#include "base/matrix.hpp"

// Double-precision kernels of the means family, for tables whose dynamic range exceeds that of floats. They
// use no running sums and no expanded squares, both of which cancel beside an outlier.

namespace formicarium {

double computeSquaredDistance(std::span<const double> point, std::span<const double> centre);

/// Returns `rows` × clusters of squared Euclidean distances.
Matrix<double> computeSquaredDistances(const Matrix<double>& points, std::span<const int> rows,
                                       const Matrix<double>& means);

/// A weighted mean, accumulated relative to a reference point so that distance from the origin costs no
/// digits.
class MeanAccumulator {
 public:
  /// `reference` must outlive the accumulator, and should be near the result.
  explicit MeanAccumulator(std::span<const double> reference)
      : reference_(reference), sums_(reference.size()) {}

  void addPoint(std::span<const double> point, double weight);
  double getTotalWeight() const { return totalWeight_; }
  /// Leaves `mean` unchanged if the total weight is 0.
  void writeMean(std::span<double> mean) const;

 private:
  std::span<const double> reference_;
  std::vector<double> sums_;
  double totalWeight_ = 0;
};

}  // namespace formicarium
