#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "data/samples.hpp"

namespace formicarium::testing {

/// Samples written out feature by feature, and not scaled.
inline Samples makeSamples(const std::vector<std::vector<float>>& features, std::vector<int> y = {}) {
  Samples samples{.x = {getSize(features), getSize(features.front())}, .y = std::move(y)};
  for (const auto& values : features)
    samples.x.values.insert(samples.x.values.end(), values.begin(), values.end());
  samples.classes = samples.y.empty() ? 0 : std::ranges::max(samples.y) + 1;
  return samples;
}

/// Uniform noise and random classes. With `levels`, the values are that many multiples of a step, so many
/// tie.
inline Samples makeRandomSamples(Random& random, int rows, int features, int classes, int levels = 0) {
  Samples samples{
      .x = Matrix<float>::makeFilled(features, rows), .y = std::vector<int>(rows), .classes = classes};
  for (float& value : samples.x.values) {
    value = static_cast<float>(levels > 0 ? 1.0 * random.nextInt(levels) / levels : random.nextUniform());
  }
  for (int& label : samples.y) label = random.nextInt(classes);
  return samples;
}

}  // namespace formicarium::testing
