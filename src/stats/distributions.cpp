#include "stats/distributions.hpp"

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>

namespace formicarium {
namespace {

namespace policies = boost::math::policies;

// Our arguments are always in range. Boost's error messages would link the stream library, and its default of
// long double a software arithmetic.
using DoublePrecisionPolicy = policies::policy<
    policies::promote_double<false>, policies::domain_error<policies::ignore_error>,
    policies::pole_error<policies::ignore_error>, policies::overflow_error<policies::ignore_error>,
    policies::evaluation_error<policies::ignore_error>, policies::rounding_error<policies::ignore_error>>;

double computeNormalCdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

/// ∫ count φ(z) (Φ(z + range) − Φ(z))^(count − 1) dz, where z is the least of the values. The trapezoid rule
/// converges very fast on a smooth bell.
double computeNormalRangeCdf(double range, int count) {
  constexpr double step = 0.125;
  double sum = 0;
  for (int at = -64; at <= 64; ++at) {
    const double z = at * step;
    sum += std::exp(-z * z / 2) * std::pow(computeNormalCdf(z + range) - computeNormalCdf(z), count - 1);
  }
  return count * sum * step * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
}

}  // namespace

double computeChiSquareTail(double x, double degrees) {
  return boost::math::gamma_q(degrees / 2, x / 2, DoublePrecisionPolicy());
}

double computeFTail(double x, double numeratorDegrees, double denominatorDegrees) {
  const double fraction = denominatorDegrees / (denominatorDegrees + numeratorDegrees * x);
  return boost::math::ibeta(denominatorDegrees / 2, numeratorDegrees / 2, fraction, DoublePrecisionPolicy());
}

double computeNormalRangeQuantile(double probability, int count) {
  double low = 0;
  double high = 16;
  while (high - low > 1e-9) {
    const double middle = (low + high) / 2;
    (computeNormalRangeCdf(middle, count) < probability ? low : high) = middle;
  }
  return low;
}

}  // namespace formicarium
