#pragma once

#include <array>
#include <span>

namespace formicarium {

/// x^p for one negative p and many positive x, several times faster than std::pow. With x = 2^e × m × (1 +
/// r), the powers of 2^e and m come from tables, and r is so small that five terms of the binomial series
/// give the rest: to rounding for |p| up to 5, and to 1e-9 at 100. Infinity gives 0.
class FixedPower {
 public:
  explicit FixedPower(double p);

  /// Replaces each value by its power. Give it many at a time.
  void raise(std::span<double> values) const;

 private:
  static constexpr int cellBits = 9;
  static constexpr int cells = 1 << cellBits;

  std::array<double, 2048> exponentPowers_{};
  std::array<std::array<double, 2>, cells> mantissaPowers_{};  ///< m^p and 1 / m.
  std::array<double, 5> series_{};
};

}  // namespace formicarium
