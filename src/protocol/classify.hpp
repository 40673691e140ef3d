#pragma once

#include <string>

#include "classify/evaluation.hpp"

namespace formicarium {

/// Scales a table on its training rows, fits one classifier to them, and scores it on the test rows.
struct Classify {
  static constexpr const char* operation = "classify";
  using Reply = Classification;
  std::string table;
  ClassificationOptions options;
};

}  // namespace formicarium
