#include "cluster/kernels/fixed_power.hpp"

#include <bit>
#include <cmath>
#include <cstdint>

#include "base/simd.hpp"

namespace formicarium {

FixedPower::FixedPower(double p) {
  for (int e = 0; e < 2047; ++e) exponentPowers_[e] = std::exp2((e - 1023) * p);
  for (int i = 0; i < cells; ++i) {
    const double middle = 1 + (i + 0.5) / cells;
    mantissaPowers_[i] = {std::pow(middle, p), 1 / middle};
  }
  double coefficient = 1;
  for (int n = 0; n < 5; ++n) series_[n] = coefficient *= (p - n) / (n + 1);
}

void FixedPower::raise(std::span<double> values) const {
  const DoubleBatch fraction(std::bit_cast<double>(0x000fffffffffffffULL)), one(1.0);
  const std::array<DoubleBatch, 5> c{series_[0], series_[1], series_[2], series_[3], series_[4]};
  const auto raiseTwo = [&](double* two) {
    const auto high = [&](int lane) {
      return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(two[lane]) >> 32);
    };
    const auto cell = [&](int lane) {
      return DoubleBatch::load_unaligned(
          mantissaPowers_[(high(lane) >> (20 - cellBits)) & (cells - 1)].data());
    };
    const DoubleBatch r =
        ((DoubleBatch::load_unaligned(two) & fraction) | one) * xsimd::zip_hi(cell(0), cell(1)) - one;
    const DoubleBatch square = r * r;
    const DoubleBatch rest = (one + c[0] * r) + square * ((c[1] + c[2] * r) + square * (c[3] + c[4] * r));
    const DoubleBatch ofExponent(exponentPowers_[high(0) >> 20], exponentPowers_[high(1) >> 20]);
    (ofExponent * xsimd::zip_lo(cell(0), cell(1)) * rest).store_unaligned(two);
  };
  for (std::size_t i = 0; i + 2 <= values.size(); i += 2) raiseTwo(&values[i]);
  if (values.size() % 2 == 0) return;
  std::array last{values.back(), 1.0};
  raiseTwo(last.data());
  values.back() = last[0];
}

}  // namespace formicarium
