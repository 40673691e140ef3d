#include "data/preprocessing.hpp"
#include "engine/bindings.hpp"
#include "engine/workspace.hpp"
#include "protocol/select.hpp"
#include "select/ants/colony.hpp"
#include "select/methods.hpp"

namespace formicarium::engine {
namespace {

std::shared_ptr<const SelectionRun> getSelectionRun(const std::string& handle) {
  auto run = std::dynamic_pointer_cast<const SelectionRun>(getObject<Run>(handle));
  if (!run) throwInputError("wrongHandleType", "\"{}\" is not a run of feature selection.", handle);
  return run;
}

const ColonyRun& getColony(const SelectionRun& run) {
  const ColonyRun* colony = run.getColony();
  if (!colony)
    throwInputError("notAColony", "This method has no ants to watch. Choose gcaco+, gcaco, ufsaco or acofs.");
  return *colony;
}

RepeatedSelection handleSelect(const SelectFeatures& request) {
  return selectRepeatedly(*getObject<const Table>(request.table), request.method,
                          {request.settings, request.runs, reportProgress});
}

ProblemSummary handlePrepare(const PrepareSelection& request) {
  const auto table = getObject<const Table>(request.table);
  const auto problem = makeSelectionProblem(*table);
  storeObject<const SelectionProblem>(request.problem, problem);

  return {problem->getSamples().rowCount(), problem->getNames(), describeScaling(*table)};
}

GraphSummary describeGraph(const DescribeGraph& request) {
  const Settings settings({.id = "The feature graph", .settings = {makeThresholdSetting()}},
                          request.settings);
  const auto graph =
      getObject<const SelectionProblem>(request.problem)->getGraph(settings.getReal("theta"), reportProgress);
  return {.pairs = static_cast<double>(graph->correlations->pairCount()),
          .edges = static_cast<double>(graph->edges),
          .thresholdStrength = graph->thresholdStrength,
          .modularity = graph->modularity,
          .groups = graph->groups,
          .loneGroup = graph->loneGroup < 0 ? std::nullopt : std::optional(graph->loneGroup)};
}

SelectionStarted handleStart(const StartSelection& request) {
  const std::shared_ptr<SelectionRun> run =
      startSelection(getObject<const SelectionProblem>(request.problem), request.method, request.settings);
  storeObject<Run>(request.run, run);
  return {run->getMethodId(), run->getSettings().getValues(), getFirstSeed(request.settings)};
}

Selection handleReport(const ReportSelection& request) {
  const auto run = getSelectionRun(request.run);
  if (!run->isDone())
    throwInputError("runNotFinished", "The run has no result yet. Step it until it is done.");
  return run->getSelection();
}

ColonyStatus handleGetStatus(const GetColonyStatus& request) {
  const ColonyRun& colony = getColony(*getSelectionRun(request.run));
  return {colony.completedIterationCount(), colony.isBetweenIterations(), colony.getPheromone(),
          colony.getLastWalks()};
}

std::vector<Pick> explainWalk(const ExplainWalk& request) {
  const ColonyRun& colony = getColony(*getSelectionRun(request.run));
  if (request.ant < 0 || request.ant >= colony.antCount()) {
    throwInputError("antOutOfRange", "There is no ant {}. The ants are numbered from 0 to {}.", request.ant,
                    colony.antCount() - 1);
  }
  if (colony.isDone())
    throwInputError("runFinished",
                    "The run is done, so no ant will walk again. Ask before the last iteration.");
  if (!colony.isBetweenIterations())
    throwInputError("midIteration", "The colony is not about to begin an iteration. Step it further.");
  return colony.explainNextWalk(request.ant);
}

}  // namespace

EMSCRIPTEN_BINDINGS(select) {
  bindOperation<handleSelect>();
  bindOperation<handlePrepare>();
  bindOperation<describeGraph>();
  bindOperation<handleStart>();
  bindOperation<handleReport>();
  bindOperation<handleGetStatus>();
  bindOperation<explainWalk>();
}

}  // namespace formicarium::engine
