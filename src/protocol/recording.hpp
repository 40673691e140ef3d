#pragma once

#include "scene/recording.hpp"

namespace formicarium {

/// Advances the recorded run for about `milliseconds`.
struct AdvanceRecording {
  static constexpr const char* operation = "advanceRecording";
  using Reply = RecordingSummary;
  double milliseconds = 0;
};

}  // namespace formicarium
