#pragma once

#include <span>

namespace formicarium {

/// Moves the values that are not extreme outliers to the front of `values`, in order, and returns their
/// count. `values` must not contain NaN.
///
/// Extreme outliers, such as a code of −999999999 for "unknown", are over 1,000 times as far from the median
/// as every other value. They are at most a third of the values, and have few distinct values (two, or 1% of
/// the count), so that a heavy tail, a second mode or the non-zero part of a sparse column never qualifies.
int removeExtremeOutliers(std::span<double> values);

}  // namespace formicarium
