#pragma once

#include "scene/colony_frames.hpp"
#include "select/model/problem.hpp"

namespace formicarium {

/// The feature graph, laid out for a stage of this aspect.
GraphScene makeGraphScene(const SelectionProblem& problem, const FeatureGraph& graph, double aspect);

/// `names` without a prefix such as "word_freq_", where five or more share it and stay distinct without it,
/// and without the middle words of a long name.
std::vector<std::string> makeShortLabels(const std::vector<std::string>& names);

}  // namespace formicarium
