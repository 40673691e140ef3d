#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cluster/kernels/encoded_data.hpp"

namespace formicarium {

/// A cluster for each point, with running sums, so that the means and the cost take no pass over the rows.
class HardPartition {
 public:
  HardPartition() = default;
  /// `space` must outlive the partition.
  HardPartition(const PointSpace& space, int k, std::span<const int> labels);

  bool empty() const { return labels_.empty(); }
  int getLabel(int row) const { return labels_[row]; }
  int size(int cluster) const { return sizes_[cluster]; }
  std::vector<int> findEmptyClusters() const;

  void moveRow(const PointSpace& space, int row, int cluster);

  /// The mean update. An empty cluster's is the origin.
  Matrix<double> computeMeans() const;
  /// The sum of squared distances from each point to its cluster's centre.
  double computeCost(const Matrix<double>& centres) const;
  /// `rows` × clusters, of 0 and 1.
  Matrix<double> computeMemberships(std::span<const int> rows) const;

  std::size_t byteCount() const { return labels_.size() * sizeof(labels_[0]) + sums_.byteCount(); }

 private:
  /// The space's `precisePoints`, or null. If set, means and costs come from the rows and `sums_` stays 0.
  const Matrix<double>* precisePoints_ = nullptr;
  std::vector<std::uint16_t> labels_;
  std::vector<int> sizes_;
  Matrix<double> sums_;  ///< Clusters × axes.
  double squares_ = 0;   ///< Σ |x|² over all points.
};

}  // namespace formicarium
