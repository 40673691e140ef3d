// Power iteration on the rows themselves: a covariance matrix of indicators could be far larger than they
// are.
#include "scene/principal_components.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"

namespace formicarium {
namespace {

/// Slow convergence means two components of nearly equal variance, and then any blend draws as good a map.
constexpr int maxIterations = 60;
constexpr double tolerance = 1e-7;

double computeDot(std::span<const double> one, std::span<const double> other) {
  return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

}  // namespace

PrincipalComponents::PrincipalComponents(ClusterSpace space, std::span<const int> rows)
    : space_(std::move(space)), mean_(space_.model->getEmbeddingSize()) {
  const CentreModel& model = *space_.model;
  double squares = 0;
  std::vector<double> embedding(mean_.size());
  for (const int row : rows) {
    model.accumulateRow(row, 1.0 / getSize(rows), mean_);
    model.accumulateRow(row, 1, embedding);
    squares += model.projectRow(row, embedding);
    model.accumulateRow(row, -1, embedding);  // Resets it to 0 without a pass over a sparse embedding.
  }
  for (const int component : {0, 1})
    fitComponent(component, rows, squares - getSize(rows) * computeDot(mean_, mean_));
}

std::vector<double> PrincipalComponents::multiplyByScatter(int component, std::span<const int> rows) const {
  // The scores sum to zero, so the rows need no centring.
  std::vector<double> product(mean_.size());
  for (const int row : rows) space_.model->accumulateRow(row, projectRow(component, row), product);
  if (component == 0) return product;
  const double along = computeDot(product, directions_[0]);
  for (int j = 0; j < getSize(product); ++j) product[j] -= along * directions_[0][j];
  return product;
}

void PrincipalComponents::fitComponent(int component, std::span<const int> rows, double totalScatter) {
  std::vector<double>& direction = directions_[component];
  Random random(1, {component});
  for (int j = 0; j < getSize(mean_); ++j) direction.push_back(random.nextUniform() - 0.5);
  offsets_[component] = computeDot(direction, mean_);
  for (int iteration = 0; iteration < maxIterations; ++iteration) {
    direction = multiplyByScatter(component, rows);
    const double scatter = std::sqrt(computeDot(direction, direction));
    const bool flat = totalScatter <= 0 || scatter <= 1e-9 * totalScatter;
    // The largest loading is made positive, so that the map's sides do not depend on the start.
    const double largest = flat ? 0 : std::ranges::max(direction, {}, [](double v) { return std::abs(v); });
    for (double& loading : direction) loading = flat ? 0 : loading / std::copysign(scatter, largest);
    offsets_[component] = computeDot(direction, mean_);
    const double previous = std::exchange(fractions_[component], flat ? 0 : scatter / totalScatter);
    if (flat || std::abs(fractions_[component] - previous) < tolerance) break;
  }
}

double PrincipalComponents::projectRow(int component, int row) const {
  return space_.model->projectRow(row, directions_[component]) - offsets_[component];
}

double PrincipalComponents::projectCentre(int component, const Centres& centres, int cluster) const {
  return space_.model->projectCentre(centres, cluster, directions_[component]) - offsets_[component];
}

}  // namespace formicarium
