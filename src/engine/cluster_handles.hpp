#pragma once

#include <memory>
#include <string>

#include "cluster/model/cluster_problem.hpp"
#include "cluster/model/cluster_run.hpp"
#include "engine/workspace.hpp"

namespace formicarium::engine {

/// The run under `handle`, which must be a `Kind`. `description` names that kind in the error message.
template <class Kind>
std::shared_ptr<const Kind> getRun(const std::string& handle, std::string_view description) {
  auto run = std::dynamic_pointer_cast<const Kind>(getObject<Run>(handle));
  if (!run) throwInputError("wrongHandleType", "\"{}\" is not {}.", handle, description);
  return run;
}

inline std::shared_ptr<const ClusterRun> getClusterRun(const std::string& handle) {
  return getRun<ClusterRun>(handle, "a clustering");
}

/// The latest problem, if it is of this table and is still referenced. A script may hold thousands of
/// results, and they should share one encoding.
inline std::shared_ptr<const ClusterProblem> getClusterProblem(const std::string& handle) {
  static std::weak_ptr<const ClusterProblem> latest;
  const auto table = getObject<const Table>(handle);
  std::shared_ptr<const ClusterProblem> problem = latest.lock();
  if (!problem || &problem->getTable() != table.get())
    latest = problem = std::make_shared<const ClusterProblem>(table);
  return problem;
}

}  // namespace formicarium::engine
