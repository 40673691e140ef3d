#include "cluster/analysis/separation.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "cluster/kernels/precise_means.hpp"

namespace formicarium {
namespace {

struct Cluster {
  std::vector<int> rows;
  std::vector<double> mean;
};

/// The numbers of rows in two equally wide windows.
struct Densities {
  double between = 0;  ///< Around the midpoint of two means.
  double inside = 0;   ///< Around the sparser of the two means.
};

/// Omits empty clusters.
std::vector<Cluster> collectClusters(const CentreModel& model, std::span<const int> labels, int k) {
  std::vector<Cluster> clusters(k);
  for (int row = 0; row < getSize(labels); ++row) clusters[labels[row]].rows.push_back(row);
  std::erase_if(clusters, [](const Cluster& cluster) { return cluster.rows.empty(); });
  for (Cluster& cluster : clusters) {
    cluster.mean.resize(model.getEmbeddingSize());
    for (const int row : cluster.rows) model.accumulateRow(row, 1.0 / getSize(cluster.rows), cluster.mean);
  }
  return clusters;
}

Densities measureDensities(const CentreModel& model, const Cluster& first, const Cluster& second) {
  constexpr double halfWidth = 0.2;  // As a share of the distance between the means.
  std::vector<double> direction(first.mean.size());
  std::ranges::transform(second.mean, first.mean, direction.begin(), std::minus());
  const double origin = std::inner_product(direction.begin(), direction.end(), first.mean.begin(), 0.0);
  const double length = computeSquaredDistance(first.mean, second.mean);
  std::array<double, 3> counts{};
  for (const Cluster* cluster : {&first, &second}) {
    for (const int row : cluster->rows) {
      const double position = model.projectRow(row, direction) - origin;
      for (int i = 0; i < 3; ++i) counts[i] += std::abs(position - i * length / 2) <= halfWidth * length;
    }
  }
  return {counts[1], std::min(counts[0], counts[2])};
}

}  // namespace

bool isContinuum(const CentreModel& model, std::span<const int> labels, int k) {
  constexpr double minDensityRatio = 0.9;  // Equal normal groups have it at about 2.4 deviations apart.
  const std::vector<Cluster> clusters = collectClusters(model, labels, k);
  // Prim's algorithm. A cluster in the tree has a distance of infinity.
  std::vector<double> distances;
  for (const Cluster& cluster : clusters)
    distances.push_back(computeSquaredDistance(clusters[0].mean, cluster.mean));
  distances[0] = INFINITY;
  std::vector<int> neighbours(clusters.size());
  Densities total;
  for (int edge = 1; edge < getSize(clusters); ++edge) {
    const auto next = static_cast<int>(std::ranges::min_element(distances) - distances.begin());
    const auto [between, inside] = measureDensities(model, clusters[neighbours[next]], clusters[next]);
    if (inside - between > 3 * std::sqrt(inside + between))
      return false;  // A significant gap in Poisson counts.
    total = {total.between + between, total.inside + inside};
    distances[next] = INFINITY;
    for (int l = 0; l < getSize(clusters); ++l) {
      const double distance = computeSquaredDistance(clusters[next].mean, clusters[l].mean);
      if (std::isinf(distances[l]) || distance >= distances[l]) continue;
      distances[l] = distance;
      neighbours[l] = next;
    }
  }
  return total.between > minDensityRatio * total.inside;
}

}  // namespace formicarium
