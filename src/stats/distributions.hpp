#pragma once

namespace formicarium {

/// The chance of a value above `x`. The square of Student's t with n degrees of freedom is F(1, n).
double computeChiSquareTail(double x, double degrees);
double computeFTail(double x, double numeratorDegrees, double denominatorDegrees);

/// The range that `count` standard normal values stay within with this `probability`: the studentized range
/// at infinite degrees of freedom.
double computeNormalRangeQuantile(double probability, int count);

}  // namespace formicarium
