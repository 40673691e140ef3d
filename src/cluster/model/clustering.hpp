#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/indices.hpp"
#include "cluster/kernels/encoded_data.hpp"
#include "cluster/model/centre_model.hpp"

namespace formicarium {

struct MixedSpace;

inline constexpr int maxClusters = 1000;

/// The encoded table of one run.
struct ClusterSpace {
  std::shared_ptr<const Table> table;
  std::shared_ptr<const CentreModel> model;
  /// The encodings that `model` is built on, for the kernels of its own methods. The others are null.
  std::shared_ptr<const CategorySpace> categories;
  std::shared_ptr<const PointSpace> points;
  std::shared_ptr<const MixedSpace> mixed;

  int rowCount() const { return table->rows; }
  const std::vector<int>& getDistinctRows() const { return model->getDistinctRows(); }
};

/// The cluster that labels a row whose largest membership is shared.
enum class TieRule {
  similar,  ///< The cluster whose rows are most like it. For the modes family only.
  first,
};

/// A clustering, with all that is needed to score and explain it.
struct Clustering {
  ClusterSpace space;
  double alpha = 1;  ///< 1 for a hard clustering.
  TieRule ties = TieRule::first;
  Centres centres;
  Matrix<double> memberships;  ///< Rows × clusters. It and `labels` are empty before the first assignment.
  std::vector<int> labels;
  double objective = 0;

  int clusterCount() const { return centres.count(); }
  /// True if a row can belong to several clusters.
  bool isFuzzy() const { return alpha > 1 || space.model->getDescription().probabilistic; }
};

/// The attributes in which two rows or modes differ.
inline int countMismatches(std::span<const int> one, std::span<const int> other) {
  int count = 0;
  for (std::size_t j = 0; j < one.size(); ++j) count += one[j] != other[j];
  return count;
}

/// A hash of modes for a list of visited solutions, which keeps copies of a run small.
std::uint64_t computeFingerprint(std::span<const int> codes);

/// The clusters whose centre coincides with another's, in groups.
std::vector<std::vector<int>> findCoincidingCentres(const ClusterSpace& space, const Centres& centres,
                                                    double alpha);

/// The number of rows with each label.
std::vector<int> computeClusterSizes(const Clustering& clustering);

}  // namespace formicarium
