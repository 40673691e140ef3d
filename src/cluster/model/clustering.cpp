#include "cluster/model/clustering.hpp"

#include <algorithm>
#include <bit>

#include "base/random.hpp"

namespace formicarium {

std::uint64_t computeFingerprint(std::span<const int> codes) {
  std::uint64_t hash = 0;
  for (const int code : codes) hash = (std::rotl(hash, 23) ^ (code + 1U)) * 0x9e3779b97f4a7c15;
  // Without a last mixing, sums of fingerprints would not tell which mode has which last entry.
  return Random(hash).nextBits();
}

std::vector<std::vector<int>> findCoincidingCentres(const ClusterSpace& space, const Centres& centres,
                                                    double alpha) {
  const int k = centres.count();
  const std::vector<double> reach = space.model->computeCoincidenceRadii(centres, alpha);
  const Matrix<double> centreDistances = space.model->computeCentreDistances(centres);
  std::vector<std::vector<int>> groups;
  for (int l = 0; l < k; ++l) {
    const auto near = std::ranges::find_if(
        groups, [&](const auto& group) { return centreDistances[l][group[0]] <= reach[l]; });
    (near == groups.end() ? groups.emplace_back() : *near).push_back(l);
  }
  std::erase_if(groups, [](const auto& group) { return group.size() < 2; });
  return groups;
}

std::vector<int> computeClusterSizes(const Clustering& clustering) {
  std::vector<int> sizes(clustering.clusterCount());
  for (const int label : clustering.labels) ++sizes[label];
  return sizes;
}

}  // namespace formicarium
