#include "cluster/analysis/evaluation.hpp"
#include "cluster/analysis/explain.hpp"
#include "cluster/analysis/race.hpp"
#include "cluster/analysis/stability.hpp"
#include "cluster/analysis/sweep.hpp"
#include "cluster/methods/methods.hpp"
#include "cluster/model/column_profiles.hpp"
#include "engine/bindings.hpp"
#include "engine/cluster_handles.hpp"
#include "protocol/cluster_analysis.hpp"

namespace formicarium::engine {
namespace {

Clustering getBestClustering(const std::string& run) { return getAssignedBest(*getClusterRun(run)); }

ClusterIndices handleClusterIndices(const IndexClustering& request) {
  return computeClusterIndices(getBestClustering(request.run));
}

std::vector<ClusterProfile> handleClusterProfiles(const ProfileClusters& request) {
  return computeClusterProfiles(getBestClustering(request.run), request.traits);
}

ColumnProfiles handleColumnProfiles(const ProfileColumns& request) {
  return computeColumnProfiles(getBestClustering(request.run));
}

std::vector<CentreDistribution> handleCentreDistributions(const DecodeDistributions& request) {
  const Clustering clustering = getBestClustering(request.run);
  return clustering.space.model->decodeDistributions(clustering.centres);
}

std::vector<AmbiguousRow> handleAmbiguousRows(const FindAmbiguousRows& request) {
  return findAmbiguousRows(getBestClustering(request.run), request.count);
}

RowArithmetic handleExplainRow(const ExplainRow& request) {
  return computeRowArithmetic(getBestClustering(request.run), request.row);
}

std::vector<ModeVote> handleModeVotes(const CountModeVotes& request) {
  return computeModeVotes(getBestClustering(request.run), request.cluster);
}

AssignedRows handleAssignRows(const AssignRows& request) {
  if (request.table.empty() && request.columns.empty()) return {};
  if (request.table.empty())
    return assignNewRows(getBestClustering(request.run), makeTextTable(request.columns));
  return assignNewRows(getBestClustering(request.run), *getObject<const Table>(request.table));
}

Done startSweep(const StartSweep& request) {
  const SweepOptions options{request.method, request.settings, request.from, request.to, request.runs};
  storeObject<Run>(request.run, std::make_shared<KSweep>(getClusterProblem(request.table), options));
  return {};
}

Done startRace(const StartRace& request) {
  const RaceOptions options{request.lanes, request.settings, request.budget, request.seeds};
  storeObject<Run>(request.run, std::make_shared<ClusterRace>(getClusterProblem(request.table), options));
  return {};
}

Done startStability(const StartStability& request) {
  storeObject<Run>(
      request.run,
      request.clustering.empty()
          ? std::make_shared<StabilityRun>(
                startClustering(*getClusterProblem(request.table), request.method, request.settings),
                request.resamples)
          : std::make_shared<StabilityRun>(*getClusterRun(request.clustering), request.resamples));
  return {};
}

StabilityReport reportStability(const ReportStability& request) {
  return getRun<StabilityRun>(request.run, "a stability test")->getReport();
}

SweepReport reportSweep(const ReportSweep& request) {
  return getRun<KSweep>(request.run, "a sweep over k")->getReport();
}

RaceReport reportRace(const ReportRace& request) {
  return getRun<ClusterRace>(request.run, "a race")->getReport();
}

}  // namespace

EMSCRIPTEN_BINDINGS(clusterAnalysis) {
  bindOperation<handleClusterIndices>();
  bindOperation<handleClusterProfiles>();
  bindOperation<handleColumnProfiles>();
  bindOperation<handleCentreDistributions>();
  bindOperation<handleAmbiguousRows>();
  bindOperation<handleExplainRow>();
  bindOperation<handleModeVotes>();
  bindOperation<handleAssignRows>();
  bindOperation<startSweep>();
  bindOperation<reportSweep>();
  bindOperation<startStability>();
  bindOperation<reportStability>();
  bindOperation<startRace>();
  bindOperation<reportRace>();
}

}  // namespace formicarium::engine
