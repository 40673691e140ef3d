#include "data/table.hpp"
#include "engine/active_recorder.hpp"
#include "engine/bindings.hpp"
#include "protocol/colony_scene.hpp"
#include "scene/graph_scene.hpp"
#include "scene/selection_recorder.hpp"

namespace formicarium::engine {
namespace {

/// The last table's problem is cached, with its correlations and graph, so that a change of setting is quick.
std::shared_ptr<const SelectionProblem> getSelectionProblem(const std::string& table) {
  static std::string lastTable;
  const std::string handle = "recorded problem";
  if (table != lastTable || !findObject<const SelectionProblem>(handle)) {
    releaseObject(handle);
    storeObject<const SelectionProblem>(handle, makeSelectionProblem(*getObject<const Table>(table)));
    lastTable = table;
  }
  return getObject<const SelectionProblem>(handle);
}

GraphScene recordSelection(const RecordSelection& request) {
  releaseObject(recorderHandle);
  const auto problem = getSelectionProblem(request.table);
  const Settings settings(findMethod(getSelectMethods(), request.method, "selector").spec, request.settings);
  const auto graph = problem->getGraph(
      settings.contains("theta") ? settings.getReal("theta") : defaultThreshold, reportProgress);
  std::unique_ptr<SelectionRun> run = startSelection(problem, request.method, request.settings);
  GraphScene scene = makeGraphScene(*problem, *graph, request.aspect);
  scene.hasAnts = run->getColony() != nullptr;
  startRecorder<SelectionRecorder>(std::move(run), getSize(scene.levels));
  return scene;
}

ColonyFrame showIteration(const ShowIteration& request) {
  return getActiveRecorder<SelectionRecorder>().makeFrame(request.iteration, request.ant);
}

Selection showSelection(const ShowSelection& /*request*/) {
  return getActiveRecorder<SelectionRecorder>().getSelection();
}

}  // namespace

EMSCRIPTEN_BINDINGS(colonyScene) {
  bindOperation<recordSelection>();
  bindOperation<showIteration>();
  bindOperation<showSelection>();
}

}  // namespace formicarium::engine
