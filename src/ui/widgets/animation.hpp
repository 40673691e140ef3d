#pragma once

#include <algorithm>

namespace formicarium::ui {

/// The system's reduced-motion preference. Animations then jump to their ends.
bool isMotionReduced();
void setReducedMotion(bool reduced);

/// Smoothstep: 0 up to `from`, and 1 from `to`.
inline float applyEasing(float t, float from = 0, float to = 1) {
  const float x = std::clamp((t - from) / (to - from), 0.F, 1.F);
  return x * x * (3 - 2 * x);
}

}  // namespace formicarium::ui
