#pragma once

#include <cstdint>
#include <xsimd/xsimd.hpp>

// 128-bit SIMD batch types, for kernel files only. The width is fixed so that sums round identically on every
// platform.

namespace formicarium {

#ifdef __wasm_simd128__
using FloatBatch = xsimd::batch<float, xsimd::wasm>;
#else
using FloatBatch = xsimd::make_sized_batch_t<float, 4>;
#endif
using DoubleBatch = xsimd::batch<double, FloatBatch::arch_type>;
using IntBatch = xsimd::batch<std::int32_t, FloatBatch::arch_type>;
using ByteBatch = xsimd::batch<std::uint8_t, FloatBatch::arch_type>;

}  // namespace formicarium
