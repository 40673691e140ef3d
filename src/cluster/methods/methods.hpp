#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cluster/model/cluster_problem.hpp"
#include "cluster/model/cluster_run.hpp"

namespace formicarium {

/// An entry in the table of clustering methods.
struct ClusterMethod {
  MethodSpec spec;
  /// Encodes the table, and chooses the kind of centre.
  ClusterSpace (*makeSpace)(const ClusterProblem& problem, const Settings& settings) = nullptr;
  std::unique_ptr<ClusterRun> (*start)(std::shared_ptr<const ClusterSetup> setup) = nullptr;
  bool hasCriterion = false;  ///< Its runs have `getCriterion()`, so it can choose k.
};

/// Gives `Method` its entry's `start`.
template <class Method>
std::unique_ptr<ClusterRun> startMethod(std::shared_ptr<const ClusterSetup> setup) {
  return std::make_unique<Method>(std::move(setup));
}

const std::vector<ClusterMethod>& getClusterMethods();

/// The method whose trait `defaultFor` lists the table's kind.
std::string getDefaultClusterMethod(const Table& table);

/// The entry for `id`, or for the table's default if `id` is empty.
const ClusterMethod& findClusterMethod(const Table& table, std::string_view id);

/// Checks the settings, prepares the table, resolves k, and gives a run that has not yet taken a step.
/// An empty `method` is the table's default. The run does not need `problem` to outlive it.
std::unique_ptr<ClusterRun> startClustering(const ClusterProblem& problem, std::string_view method,
                                            const SettingValues& values = {});

/// The same for an entry that need not be in the table of methods.
std::unique_ptr<ClusterRun> startClustering(const ClusterProblem& problem, const ClusterMethod& method,
                                            const SettingValues& values);

}  // namespace formicarium
