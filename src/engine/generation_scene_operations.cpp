#include "cluster/methods/methods.hpp"
#include "engine/active_recorder.hpp"
#include "engine/bindings.hpp"
#include "engine/cluster_handles.hpp"
#include "protocol/generation_scene.hpp"
#include "scene/cluster_recorder.hpp"

namespace formicarium::engine {
namespace {

GenerationScene recordGenerations(const RecordGenerations& request) {
  releaseObject(recorderHandle);
  // Kept with its encodings, so that a change of setting is quick.
  static std::shared_ptr<const ClusterProblem> problem;
  problem = getClusterProblem(request.table);
  startRecorder<ClusterRecorder>(startClustering(*problem, request.method, request.settings));
  return getActiveRecorder<ClusterRecorder>().getScene();
}

GenerationFrame showGeneration(const ShowGeneration& request) {
  return getActiveRecorder<ClusterRecorder>().makeFrame(request.keyframe, request.map);
}

ClusteringDetail showClustering(const ShowClustering& request) {
  return getActiveRecorder<ClusterRecorder>().makeDetail(request.clustering, request.map);
}

ModeVote showVote(const ShowVote& request) {
  return getActiveRecorder<ClusterRecorder>().makeVote(request.clustering, request.cluster, request.column);
}

MemberPage showMembers(const ShowMembers& request) {
  return getActiveRecorder<ClusterRecorder>().makeMembershipPage(
      request.clustering, {request.key, request.descending, request.first, request.count});
}

RowDetail showRow(const ShowRow& request) {
  return getActiveRecorder<ClusterRecorder>().makeRowDetail(request.clustering, request.row);
}

}  // namespace

EMSCRIPTEN_BINDINGS(generationScene) {
  bindOperation<recordGenerations>();
  bindOperation<showGeneration>();
  bindOperation<showClustering>();
  bindOperation<showVote>();
  bindOperation<showMembers>();
  bindOperation<showRow>();
}

}  // namespace formicarium::engine
