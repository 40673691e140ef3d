#pragma once

#include <cstdint>
#include <span>

#include "cluster/kernels/encoded_data.hpp"

// The inner loops of the modes family.

namespace formicarium {

/// For each pattern, the attributes in which it differs from `mode`. `out` is as long as a row of
/// `space.lowBytes`.
void countMismatches(const CategorySpace& space, std::span<const int> mode, std::span<std::uint16_t> out);

/// Adds each pattern's row of `weights` to the rows of `sums` for its non-modal slots, and to `totals`. All
/// three have the same, even, width.
void addToNonModalSlots(const CategorySpace& space, const Matrix<double>& weights, Matrix<double>& sums,
                        std::span<double> totals);

/// The same for a few `patterns`, each with a row of `weights`, and for all their slots.
void addToAllSlots(const CategorySpace& space, std::span<const int> patterns, const Matrix<double>& weights,
                   Matrix<double>& sums, std::span<double> totals);

}  // namespace formicarium
