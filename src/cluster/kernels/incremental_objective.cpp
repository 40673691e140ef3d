#include "cluster/kernels/incremental_objective.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "cluster/kernels/mode_simd.hpp"

namespace formicarium {

ObjectiveTables::ObjectiveTables(std::shared_ptr<const CategorySpace> rows, int k, double fuzziness)
    : kernel(std::move(rows), k, fuzziness),
      alpha(fuzziness),
      toOneLessAlpha(1 - alpha),
      closeness(makeClosenessTable(alpha, kernel.getSpace().attributeCount() + 1)),
      hard(closeness.empty()) {
  for (int d = 0; hard && d <= kernel.getSpace().attributeCount() + 1; ++d) closeness.push_back(-d);
}

IncrementalObjective::IncrementalObjective(const ObjectiveTables& tables, Modes modes)
    : tables_(tables),
      space_(tables.kernel.getSpace()),
      modes_(std::move(modes)),
      distances_(computePatternDistances(space_, modes_)),
      closeness_(Matrix<double>::makeFilled(2 * modes_.rows, space_.patternCount())),
      parts_(space_.patternCount()),
      others_(parts_.size()),
      trialDistances_(distances_.columns),
      trialParts_(parts_.size()) {
  for (int l = 0; l < modes_.rows; ++l) findCloseness(l);
  for (int node = modes_.rows - 1; node > 1; --node) sumChildren(node);
  setActiveCluster(0);
  tryMode(modes_[0]);
  parts_.swap(trialParts_);
  searchCost_ = trialSearchCost_;
}

void IncrementalObjective::findCloseness(int cluster) {
  std::ranges::transform(distances_[cluster].first(parts_.size()), closeness_[modes_.rows + cluster].begin(),
                         [table = tables_.closeness.data()](int d) { return table[d]; });
}

void IncrementalObjective::sumChildren(int node) {
  std::ranges::copy(closeness_[2 * node], closeness_[node].begin());
  addToSums(closeness_[2 * node + 1], closeness_[node]);
}

void IncrementalObjective::addToSums(std::span<const double> more, std::span<double> sums) const {
  const double* __restrict from = more.data();
  double* __restrict to = sums.data();
  if (tables_.hard) {
    for (int i = 0; i < getSize(sums); ++i) to[i] = std::max(to[i], from[i]);
  } else {
    for (int i = 0; i < getSize(sums); ++i) to[i] += from[i];
  }
}

template <int... shifts>
void IncrementalObjective::findParts(const std::uint16_t* distances, std::span<double> parts) const {
  const double* __restrict others = others_.data();
  const double* __restrict closeness = tables_.closeness.data();
  double* __restrict out = parts.data();
  const int count = space_.patternCount();
  if (tables_.hard) {
    for (int i = 0; i < count; ++i)
      ((*out++ = -std::max(others[i], closeness[std::max(distances[i] + shifts, 0)])), ...);
    return;
  }
  for (int i = 0; i < count; ++i) ((*out++ = others[i] + closeness[std::max(distances[i] + shifts, 0)]), ...);
  tables_.toOneLessAlpha.raise(parts);
}

double IncrementalObjective::computeCost() const {
  return tables_.hard && tables_.alpha > 1 ? tables_.kernel.assign(modes_).cost : searchCost_;
}

bool IncrementalObjective::isTaken(std::span<const int> mode) const {
  for (int l = 0; l < modes_.rows; ++l) {
    if (std::ranges::equal(modes_[l], mode)) return true;
  }
  return false;
}

void IncrementalObjective::setActiveCluster(int cluster) {
  if (activeCluster_ == cluster) return;
  activeCluster_ = cluster;
  std::ranges::fill(others_, tables_.hard ? -INFINITY : 0);
  for (int node = modes_.rows + cluster; node > 1; node /= 2) addToSums(closeness_[node ^ 1], others_);
}

double IncrementalObjective::tryMode(std::span<const int> mode) {
  trialMode_.assign(mode.begin(), mode.end());
  countMismatches(space_, mode, trialDistances_);
  findParts<0>(trialDistances_.data(), trialParts_);
  std::ranges::transform(trialParts_, space_.sampleWeights, trialParts_.begin(), std::multiplies());
  return trialSearchCost_ = std::reduce(trialParts_.begin(), trialParts_.end());
}

void IncrementalObjective::acceptTrial() {
  std::ranges::copy(trialMode_, modes_[activeCluster_].begin());
  std::ranges::copy(trialDistances_, distances_[activeCluster_].begin());
  findCloseness(activeCluster_);
  for (int node = (modes_.rows + activeCluster_) / 2; node > 1; node /= 2) sumChildren(node);
  parts_.swap(trialParts_);
  searchCost_ = trialSearchCost_;
}

// Changing an entry from a to b takes the rows that have a one further off, and brings those that have b one
// nearer. So two weighted counts, of each row's change either way, evaluate every move at once.
std::vector<double> IncrementalObjective::computeMoveDeltas() {
  enum { further, nearer };
  if (changes_.rows == 0) changes_ = CategoryWeights::makeZeroWeights(space_, 2);
  findParts<+1, -1>(distances_[activeCluster_].data(), changes_.values);
  double* __restrict changes = changes_.values.data();
  const double *sampleWeight = space_.sampleWeights.data(), *parts = parts_.data();
  for (int i = 0, count = space_.patternCount(); i < count; ++i) {
    for (const int way : {further, nearer})
      changes[2 * i + way] = sampleWeight[i] * changes[2 * i + way] - parts[i];
  }
  const CategoryWeights categoryWeights(space_, 2, changes_);
  std::vector<double> deltas(space_.slotCount());
  for (int j = 0; j < space_.attributeCount(); ++j) {
    const int cached = space_.firstSlot[j] + modes_[activeCluster_][j];
    for (int slot = space_.firstSlot[j]; slot < space_.firstSlot[j + 1]; ++slot) {
      if (slot != cached)
        deltas[slot] = categoryWeights.getWeight(further, cached) + categoryWeights.getWeight(nearer, slot);
    }
  }
  return deltas;
}

}  // namespace formicarium
