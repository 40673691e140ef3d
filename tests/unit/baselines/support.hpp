#pragma once

#include <memory>
#include <string>

#include "select/methods.hpp"
#include "support/samples.hpp"

namespace formicarium::testing {

inline std::unique_ptr<SelectionRun> startSelector(const Samples& samples, std::string_view method,
                                                   const SettingValues& settings) {
  return startSelection(std::make_shared<const SelectionProblem>(samples), method, settings);
}

inline Selection runSelector(const Samples& samples, std::string_view method, int size,
                             SettingValues settings = {}) {
  settings["size"] = std::to_string(size);
  const auto run = startSelector(samples, method, settings);
  run->finish();
  return run->getSelection();
}

/// Noise, but for features 1 and 3: the class says whether exactly one of them is high.
inline Samples makePlantedXor(Random& random, int rows, int features) {
  Samples samples = makeRandomSamples(random, rows, features, 2);
  for (int row = 0; row < rows; ++row)
    samples.y[row] = (samples.x[1][row] > 0.5F) != (samples.x[3][row] > 0.5F);
  return samples;
}

}  // namespace formicarium::testing
