#pragma once

#include "cluster/methods/methods.hpp"

namespace formicarium {

inline constexpr int maxChosenK = 12;

/// Returns the table on which values of k are compared: that of `problem`, or a fixed sample of a large one.
std::shared_ptr<const Table> sampleForChoosingK(const ClusterProblem& problem);

/// Returns the k from 1 to `maxChosenK` with the lowest criterion, for a method that has one. It uses fixed
/// seeds, so all runs on a table get the same k.
ChosenK chooseK(const ClusterProblem& problem, const ClusterMethod& method, SettingValues values);

}  // namespace formicarium
