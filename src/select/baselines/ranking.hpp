#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "select/model/base_selector.hpp"
#include "select/model/problem.hpp"

// What the selectors without ants share.

namespace formicarium {

/// The `size` features with the highest scores.
Selection selectKBest(std::vector<double> scores, std::string scoreName, int size);

/// The first `size` of a ranking that has `chosen` as it is, and then the other features by score.
Selection makeSelection(const std::vector<int>& chosen, std::vector<double> scores, std::string scoreName,
                        int size);

/// Like `makeSelection`, by Fisher score. Infinite scores are reported as +∞, with a note.
Selection selectByFisherScore(const SelectionProblem& problem, const std::vector<int>& chosen, int size);

/// The run of a method that needs no steps.
std::unique_ptr<BaseSelector> makeFinishedRun(Selection selection);

/// How many items make a step of a few milliseconds, when each takes about `operations`.
int computeItemsPerStep(double operations);

/// The `start` of a method whose run is constructed from the same arguments.
template <class Kind>
std::unique_ptr<BaseSelector> startRun(const std::shared_ptr<const SelectionProblem>& problem,
                                       const Settings& settings, int size) {
  return std::make_unique<Kind>(problem, settings, size);
}

}  // namespace formicarium
