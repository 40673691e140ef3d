#pragma once

#include <span>

namespace formicarium {

/// Returns true if the density of `sortedValues`, which are finite and ascending, has a significant minimum
/// between two modes. Skewness, heavy tails and rounding alone do not make it true.
bool isMultimodal(std::span<const double> sortedValues);

}  // namespace formicarium
