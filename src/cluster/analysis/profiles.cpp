#include <algorithm>
#include <cmath>

#include "base/argsort.hpp"
#include "base/error.hpp"
#include "cluster/analysis/explain.hpp"

namespace formicarium {
namespace {

std::vector<ClusterTrait> selectStrongestTraits(const std::vector<ClusterTrait>& traits, int count) {
  std::vector<double> keys;
  for (const ClusterTrait& trait : traits) keys.push_back(-trait.strength);
  std::vector<ClusterTrait> kept;
  for (const int index : argsort(keys, count)) {
    if (traits[index].strength > 0) kept.push_back(traits[index]);
  }
  return kept;
}

}  // namespace

std::vector<ClusterProfile> computeClusterProfiles(const Clustering& clustering, int traits) {
  const ClusterSpace& space = clustering.space;
  const int k = clustering.clusterCount();
  const std::vector<int> sizes = computeClusterSizes(clustering);
  const Matrix<double> distances = space.model->computeDistances(clustering.centres, space.getDistinctRows());
  const auto candidates = space.model->computeTraits(clustering);
  std::vector<ClusterProfile> profiles;
  for (int l = 0; l < k; ++l) {
    int nearest = 0;
    for (int i = 0; i < distances.rows; ++i) nearest = distances[i][l] < distances[nearest][l] ? i : nearest;
    const int row = space.getDistinctRows()[nearest];
    profiles.push_back({sizes[l], row, space.model->isCentreAtRow(clustering.centres, l, row)});
    if (sizes[l] == 0 || sizes[l] == space.rowCount()) continue;
    profiles.back().traits = selectStrongestTraits(candidates[l], traits);
  }
  return profiles;
}

std::vector<AmbiguousRow> findAmbiguousRows(const Clustering& clustering, int count) {
  if (clustering.clusterCount() < 2) return {};
  const bool hard = !clustering.isFuzzy();
  const Matrix<double> distances = hard ? clustering.space.model->computeDistances(
                                              clustering.centres, makeIndexRange(clustering.space.rowCount()))
                                        : Matrix<double>{};
  std::vector<AmbiguousRow> rows;
  std::vector<double> margins;
  for (int row = 0; row < clustering.space.rowCount(); ++row) {
    const auto claim = [&](int l) { return hard ? -distances[row][l] : clustering.memberships[row][l]; };
    const int own = clustering.labels[row];
    int second = own == 0 ? 1 : 0;
    for (int l = 0; l < clustering.clusterCount(); ++l)
      second = l != own && claim(l) > claim(second) ? l : second;
    const double gap = std::max(claim(own) - claim(second), 0.0);
    margins.push_back(hard && gap > 0 ? gap / distances[row][second] : gap);
    rows.push_back({row, own, second, margins.back()});
  }
  std::vector<AmbiguousRow> kept;
  for (const int row : argsort(margins, count)) kept.push_back(rows[row]);
  return kept;
}

std::vector<ModeVote> computeModeVotes(const Clustering& clustering, int cluster) {
  if (cluster < 0 || cluster >= clustering.clusterCount()) {
    throwInputError("clusterOutOfRange", "There is no cluster {}. The clusters are numbered from 0 to {}.",
                    cluster, clustering.clusterCount() - 1);
  }
  return clustering.space.model->computeVotes(clustering, cluster);
}

}  // namespace formicarium
