#include <cmath>

#include "cluster/analysis/evaluation.hpp"
#include "cluster/methods/methods.hpp"
#include "cluster/model/population.hpp"
#include "engine/bindings.hpp"
#include "engine/cluster_handles.hpp"
#include "protocol/cluster.hpp"

namespace formicarium::engine {
namespace {

void storeRun(const std::string& handle, std::unique_ptr<ClusterRun> run,
              std::shared_ptr<const ClusterProblem> problem) {
  struct StoredRun {
    std::unique_ptr<ClusterRun> run;
    std::shared_ptr<const ClusterProblem> problem;
  };
  const auto stored = std::make_shared<StoredRun>(std::move(run), std::move(problem));
  storeObject<Run>(handle, std::shared_ptr<Run>(stored, stored->run.get()));
}

ClusterReport clusterTable(const ClusterTable& request) {
  const auto problem = getClusterProblem(request.table);
  RepeatedClustering result =
      clusterRepeatedly(*problem, request.method, request.settings, request.runs, reportProgress);
  if (!request.run.empty()) storeRun(request.run, std::move(result.best), problem);
  return std::move(result.report);
}

Done handleStart(const StartClustering& request) {
  const auto problem = getClusterProblem(request.table);
  storeRun(request.run, startClustering(*problem, request.method, request.settings), problem);
  return {};
}

ClusterReport handleReport(const ReportClustering& request) {
  const auto run = getClusterRun(request.run);
  ClusterReport reply = makeClusterReport(*run);
  if (!request.snapshot.empty()) storeObject<Run>(request.snapshot, run->clone());
  return reply;
}

ClusterStatus handleGetStatus(const GetClusterStatus& request) {
  const auto run = getClusterRun(request.run);
  ClusterStatus status{run->getPhase(), run->isPhaseComplete(), run->getRound(), run->evaluationCount()};
  if (std::isfinite(run->getObjective())) status.objective = run->getObjective();
  status.events.assign(run->getEvents().begin(), run->getEvents().end());
  if (const ClusterPopulation* population = run->getPopulation()) {
    status.parents = population->getChromosomes(PopulationKind::parents);
    status.children = population->getChromosomes(PopulationKind::children);
  }
  return status;
}

}  // namespace

EMSCRIPTEN_BINDINGS(cluster) {
  bindOperation<clusterTable>();
  bindOperation<handleStart>();
  bindOperation<handleReport>();
  bindOperation<handleGetStatus>();
}

}  // namespace formicarium::engine
