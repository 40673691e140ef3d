#pragma once

#include <vector>

#include "cluster/kernels/hard_partition.hpp"

namespace formicarium {

/// The first of each point's nearest centres.
std::vector<int> findNearestMeans(const PointSpace& space, const Matrix<double>& means);

/// The assignment step of k-means, for centres that move a little at a time. It gives what `findNearestMeans`
/// gives, but skips the rows that cannot have changed cluster (after Elkan 2003): each row keeps an upper
/// bound on the distance to its own centre and a lower bound on the distance to each other.
class NearestMeans {
 public:
  /// Brings `partition` up to date, or makes it if it is empty. Returns the number of rows that moved.
  int assign(const PointSpace& space, const Matrix<double>& means, HardPartition& partition);

  std::size_t byteCount() const {
    return upper_.size() * sizeof(float) + lower_.byteCount() + centres_.byteCount();
  }

 private:
  std::vector<int> findUncertainRows(const Matrix<float>& centres, const HardPartition& partition);

  Matrix<float> centres_;  ///< Those that the bounds hold for.
  std::vector<float> upper_;
  Matrix<float> lower_;  ///< Clusters × rows; infinite for a row's own cluster.
};

}  // namespace formicarium
