#pragma once

#include <span>

#include "base/matrix.hpp"
#include "base/simd.hpp"

// SIMD loops over rows whose length is a multiple of four, for kernel files alone. The width is fixed, so
// that sums round alike everywhere.

namespace formicarium {

inline FloatBatch loadBatch(const float* values) { return FloatBatch::load_unaligned(values); }

/// Σ_j term(a_j, b_j).
template <class Term>
float sumTerms(std::span<const float> a, std::span<const float> b, Term term) {
  const float* p = a.data();
  const float* q = b.data();
  const float* const end = p + a.size();
  FloatBatch even(0.0F);
  FloatBatch odd(0.0F);
  for (; end - p >= 16; p += 16, q += 16) {
    even += term(loadBatch(p), loadBatch(q)) + term(loadBatch(p + 4), loadBatch(q + 4));
    odd += term(loadBatch(p + 8), loadBatch(q + 8)) + term(loadBatch(p + 12), loadBatch(q + 12));
  }
  for (; p < end; p += 4, q += 4) even += term(loadBatch(p), loadBatch(q));
  float sums[4];
  (even + odd).store_unaligned(sums);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

inline float computeDotProduct(std::span<const float> a, std::span<const float> b) {
  return sumTerms(a, b, [](FloatBatch p, FloatBatch q) { return p * q; });
}

/// sum += factor × row.
inline void addMultiple(std::span<float> sum, float factor, std::span<const float> row) {
  float* p = sum.data();
  const float* q = row.data();
  const float* const end = p + sum.size();
  const FloatBatch times(factor);
  const auto add = [&](int at) { (loadBatch(p + at) + times * loadBatch(q + at)).store_unaligned(p + at); };
  for (; end - p >= 16; p += 16, q += 16) {
    add(0);
    add(4);
    add(8);
    add(12);
  }
  for (; p < end; p += 4, q += 4) add(0);
}

}  // namespace formicarium
