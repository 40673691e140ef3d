#include "scene/selection_recorder.hpp"

#include <algorithm>

namespace formicarium {
namespace {

Keyframe makeKeyframe(int round, SelectionPhase phase) { return {round, static_cast<int>(phase)}; }

}  // namespace

SelectionRecorder::SelectionRecorder(std::unique_ptr<SelectionRun> run, int groupMoments)
    : RunRecorder(std::move(run)) {
  const ColonyRun* colony = static_cast<const SelectionRun&>(getTimeline().getHead()).getColony();
  summary_.phases = {"Correlate", "Prune", "Group", colony ? "Walk" : "Pick", "Result"};
  summary_.roundName = colony ? "Iteration" : "Pick";
  if (colony) summary_.series = {{"best"}, {"mean"}, {"most pheromone"}};
  addKeyframe(makeKeyframe(0, SelectionPhase::correlate));
  addKeyframe(makeKeyframe(0, SelectionPhase::prune));
  for (int level = 0; level < groupMoments; ++level) addKeyframe(makeKeyframe(0, SelectionPhase::group));
}

void SelectionRecorder::observe(const Run& head) {
  const auto& run = static_cast<const SelectionRun&>(head);
  const ColonyRun* colony = run.getColony();
  if (colony && colony->isBetweenIterations() && colony->completedIterationCount() == getSize(stepAfter_))
    observeIteration(*colony);
  if (run.isDone()) observeEnd(run);
}

void SelectionRecorder::observeIteration(const ColonyRun& colony) {
  const int iteration = colony.completedIterationCount();
  stepAfter_.push_back(getTimeline().stepCount());
  summary_.rounds = colony.iterationCount();
  if (iteration == 0) return;
  addKeyframe(makeKeyframe(iteration, SelectionPhase::walk));
  addKeyframe(makeKeyframe(iteration, SelectionPhase::walk));  // The deposit.
  const std::vector<Walk>& walks = colony.getLastWalks();
  double total = 0;
  for (const Walk& walk : walks) total += walk.quality;
  for (ChartSeries& series : summary_.series) series.x.push_back(iteration);
  summary_.series[0].y.push_back(std::ranges::max(walks, {}, &Walk::quality).quality);
  summary_.series[1].y.push_back(total / getSize(walks));
  summary_.series[2].y.push_back(std::ranges::max(colony.getPheromone()));
}

void SelectionRecorder::observeEnd(const SelectionRun& run) {
  selection_ = run.getSelection();
  const int size = getSize(selection_.features);
  summary_.rounds = run.getColony() ? run.getColony()->completedIterationCount() : size;
  for (int pick = 1; !run.getColony() && pick <= size; ++pick)
    addKeyframe(makeKeyframe(pick, SelectionPhase::walk));
  addKeyframe(makeKeyframe(summary_.rounds, SelectionPhase::result));
  std::string features;
  for (const int feature : selection_.features)
    features += (features.empty() ? "" : "; ") + run.getProblem().getNames()[feature];
  summary_.results = {{"features kept", std::to_string(size)}, {"features", features}};
  if (run.getSettings().contains("size") && run.getSettings().getInteger("size") == 0)
    summary_.chosen["size"] = std::to_string(size);
}

const ColonyRun& SelectionRecorder::getColonyAfter(int iterations) {
  return *static_cast<const SelectionRun&>(getTimeline().getRunAt(stepAfter_.at(iterations))).getColony();
}

ColonyFrame SelectionRecorder::makeFrame(int iteration, int ant) {
  const ColonyRun& before = getColonyAfter(iteration - 1);
  ColonyFrame frame{.terms = before.getTerms(),
                    .relevance = before.getRelevance(),
                    .before = before.getPheromone(),

                    .picks = before.explainNextWalk(std::clamp(ant, 0, before.antCount() - 1))};
  const ColonyRun& after = getColonyAfter(iteration);
  frame.after = after.getPheromone();
  frame.walks = after.getLastWalks();
  return frame;
}

}  // namespace formicarium
