#pragma once

#include <chrono>

namespace formicarium {

/// Times work and slices it. No result may depend on it.
class Stopwatch {
 public:
  double getElapsedMs() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace formicarium
