#include "select/ants/separability.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace formicarium {
namespace {

constexpr double ridgeFraction = 1e-6;
constexpr int usualSlots = 768;

/// In doubles, since the ridge is smaller than the rounding error of floats.
double computeDot(std::span<const float> a, std::span<const float> b) {
  std::array<double, 8> sums{};
  int i = 0;
  for (; i + getSize(sums) <= getSize(a); i += getSize(sums)) {
    for (int lane = 0; lane < getSize(sums); ++lane) sums[lane] += double{a[i + lane]} * b[i + lane];
  }
  double sum = 0;
  for (; i < getSize(a); ++i) sum += double{a[i]} * b[i];
  for (const double part : sums) sum += part;
  return sum;
}

/// μ_c − μ for each class. Those of two classes are parallel, so one direction does for both.
Matrix<double> computeDirections(const FeatureMoments& moments) {
  const Matrix<double>& classMeans = moments.classMeans;
  const bool parallel = classMeans.columns == 2;
  auto directions = Matrix<double>::makeFilled(classMeans.rows, parallel ? 1 : classMeans.columns);
  for (int feature = 0; feature < classMeans.rows; ++feature) {
    const auto offset = [&](int c) { return classMeans[feature][c] - moments.means[feature]; };
    for (int c = 0; c < directions.columns; ++c) {
      directions[feature][c] =
          parallel ? std::copysign(std::hypot(offset(0), offset(1)), offset(0)) : offset(c);
    }
  }
  return directions;
}

}  // namespace

Separability::Separability(const SelectionProblem& problem)
    : problem_(&problem),
      directions_(computeDirections(problem.getMoments())),
      slotByFeature_(problem.featureCount(), -1) {}

void Separability::assignSlots(std::span<const int> subset) {
  const auto uncachedCount =
      std::ranges::count_if(subset, [&](int feature) { return slotByFeature_[feature] < 0; });
  if (slotsUsed_ + uncachedCount > known_.rows) {
    const int slots = std::min(std::max(usualSlots, 3 * getSize(subset)), problem_->featureCount());
    if (slots > known_.rows) known_ = Matrix<double>::makeFilled(slots, slots);
    std::ranges::fill(slotByFeature_, -1);
    slotsUsed_ = 0;
  }
  slots_.clear();
  for (const int feature : subset) {
    if (slotByFeature_[feature] < 0) {
      slotByFeature_[feature] = slotsUsed_++;
      std::ranges::fill(known_[slotByFeature_[feature]], NAN);
    }
    slots_.push_back(slotByFeature_[feature]);
  }
}

double Separability::computeWithinCovariance(int a, int b) const {
  const Samples& samples = problem_->getSamples();
  const FeatureMoments& moments = problem_->getMoments();
  double sum = computeDot(samples.x[a], samples.x[b]);
  for (int c = 0; c < getSize(moments.classRows); ++c) {
    sum -= moments.classRows[c] * (moments.classMeans[a][c] * moments.classMeans[b][c]);
  }
  return sum / samples.rowCount();
}

double Separability::computeRidge(std::span<const int> subset) const {
  double within = 0;
  double total = 0;
  for (const int feature : subset) {
    within += problem_->getMoments().withinVariances[feature];
    total += problem_->getMoments().variances[feature];
  }
  // Copies of the class alone have no variance within a class, so their whole variance sets the scale.
  return ridgeFraction * std::max(within, ridgeFraction * total) / getSize(subset);
}

double Separability::operator()(std::span<const int> subset) {
  const double ridge = computeRidge(subset);
  if (ridge == 0) return 0;
  assignSlots(subset);
  const int size = getSize(subset);
  system_.reset(size, directions_.columns);
  for (int i = 0; i < size; ++i) {
    const std::span<double> row = system_.getRow(i);
    const std::span<double> known = known_[slots_[i]];
    row[i] = problem_->getMoments().withinVariances[subset[i]] + ridge;
    for (int j = i + 1; j < size; ++j) {
      double& entry = known[slots_[j]];
      if (std::isnan(entry)) [[unlikely]] {
        entry = known_[slots_[j]][slots_[i]] = computeWithinCovariance(subset[i], subset[j]);
      }
      row[j] = entry;
    }
#pragma clang loop unroll(disable) vectorize(disable)
    for (int c = 0; c < directions_.columns; ++c) row[size + c] = directions_[subset[i]][c];
  }
  return system_.solve(ridge);
}

}  // namespace formicarium
