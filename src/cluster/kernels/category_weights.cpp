#include "cluster/kernels/category_weights.hpp"

#include <algorithm>
#include <cmath>

#include "cluster/kernels/mode_simd.hpp"

namespace formicarium {
namespace {

/// Weights that differ by less than this share of the cluster's total are equal but for rounding.
constexpr double rounding = 1e-12;

Matrix<double> computeWeights(const CategorySpace& space, const Matrix<double>& memberships, double alpha) {
  Matrix<double> weights = CategoryWeights::makeZeroWeights(space, memberships.columns);
  for (int row = 0; row < memberships.rows; ++row) {
    for (int l = 0; l < memberships.columns; ++l) {
      const double membership = memberships[row][l];
      if (membership > 0)
        weights[space.patternByRow[row]][l] += membership == 1 ? 1 : std::pow(membership, alpha);
    }
  }
  return weights;
}

}  // namespace

CategoryWeights::CategoryWeights(const CategorySpace& space, int k, const Matrix<double>& weights)
    : k_(k), sums_(Matrix<double>::makeFilled(space.slotCount(), weights.columns)), totals_(weights.columns) {
  addToNonModalSlots(space, weights, sums_, totals_);
  deriveMostFrequentSlots(space);
}

CategoryWeights::CategoryWeights(const CategorySpace& space, int k, std::span<const std::uint16_t> labels)
    : k_(k), sums_(Matrix<double>::makeFilled(space.slotCount(), k)), totals_(k) {
  for (auto entry = space.otherSlots.begin(); entry != space.otherSlots.end();) {
    const int label = labels[entry[0]];
    const double sampleWeight = space.sampleWeights[entry[0]];
    totals_[label] += sampleWeight;
    const auto next = entry + 2 + entry[1];
    for (entry += 2; entry != next; ++entry) sums_[*entry][label] += sampleWeight;
  }
  deriveMostFrequentSlots(space);
}

CategoryWeights::CategoryWeights(const CategorySpace& space, int k, std::span<const int> labels)
    : k_(k), sums_(Matrix<double>::makeFilled(space.slotCount(), k)), totals_(k) {
  for (int row = 0; row < space.rowCount(); ++row) {
    ++totals_[labels[row]];
    for (int j = 0; j < space.attributeCount(); ++j)
      ++sums_[space.firstSlot[j] + space.getRow(row)[j]][labels[row]];
  }
}

CategoryWeights::CategoryWeights(const CategorySpace& space, const Matrix<double>& memberships, double alpha)
    : CategoryWeights(space, memberships.columns, computeWeights(space, memberships, alpha)) {}

void CategoryWeights::deriveMostFrequentSlots(const CategorySpace& space) {
  const std::size_t width = sums_.columns;
  double* sums = sums_.values.data();
  for (int l = 0; l < k_; ++l) {
    const double total = totals_[l];
    for (int j = 0; j < space.attributeCount(); ++j) {
      double rest = total;
      for (int slot = space.firstSlot[j]; slot < space.firstSlot[j + 1]; ++slot)
        rest -= sums[slot * width + l];
      sums[space.mostFrequentSlot[j] * width + l] = std::abs(rest) > 1e-14 * std::abs(total) ? rest : 0;
    }
  }
}

void CategoryWeights::add(const CategorySpace& space, std::span<const int> patterns,
                          const Matrix<double>& changes) {
  addToAllSlots(space, patterns, changes, sums_, totals_);
}

FittedModes CategoryWeights::fitModes(const CategorySpace& space) const {
  FittedModes fit{.modes = Modes::makeFilled(k_, space.attributeCount())};
  for (int l = 0; l < k_; ++l) {
    const double margin = rounding * std::abs(totals_[l]);
    for (int j = 0; j < space.attributeCount(); ++j) {
      int argmax = space.firstSlot[j];
      // Every row outside the mode's category is one mismatch, so the other categories' weights add up to the
      // cost.
      for (int slot = argmax + 1; slot < space.firstSlot[j + 1]; ++slot) {
        int otherWeight = slot;
        if (getWeight(l, slot) > getWeight(l, argmax) + margin) std::swap(otherWeight, argmax);
        fit.cost += std::max(getWeight(l, otherWeight), 0.0);
      }
      fit.modes[l][j] = argmax - space.firstSlot[j];
    }
  }
  return fit;
}

}  // namespace formicarium
