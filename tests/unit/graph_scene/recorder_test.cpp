#include <doctest/doctest.h>

#include "base/random.hpp"
#include "scene/selection_recorder.hpp"
#include "support/tables.hpp"

using namespace formicarium;

TEST_CASE("a recorded colony, replayed in any order, matches an unrecorded run") {
  const auto problem = makeSelectionProblem(testing::loadBundled("wine"));
  for (const char* method : {"gcaco", "gcaco+", "ufsaco"}) {
    CAPTURE(method);
    const SettingValues settings{{"iterations", "12"}, {"seed", "5"}, {"size", "4"}};
    const auto reference = startSelection(problem, method, settings);
    std::vector<std::vector<double>> pheromone;
    for (; !reference->isDone(); reference->step()) {
      if (reference->getColony()->isBetweenIterations() &&
          reference->getColony()->completedIterationCount() == getSize(pheromone))
        pheromone.push_back(reference->getColony()->getPheromone());
    }
    pheromone.push_back(reference->getColony()->getPheromone());

    SelectionRecorder recorder(startSelection(problem, method, settings), 1);
    while (!recorder.advance(0).done) continue;
    CHECK(recorder.getSelection().features == reference->getSelection().features);
    for (const int index : Random(3).sample(12, 12)) {
      const ColonyFrame frame = recorder.makeFrame(index + 1, index % 3);
      CHECK(frame.before == pheromone[index]);
      CHECK(frame.after == pheromone[index + 1]);
      std::vector<int> explained;
      for (const Pick& pick : frame.picks) explained.push_back(pick.feature);
      CHECK(explained == frame.walks[index % 3].picks);
    }
  }
}

TEST_CASE("a method without ants has one keyframe for each pick") {
  SelectionRecorder recorder(
      startSelection(makeSelectionProblem(testing::loadBundled("iris")), "fisher", {{"size", "3"}}), 1);
  const RecordingSummary& summary = recorder.advance(1e9);
  std::vector<int> rounds;
  for (const Keyframe& keyframe : summary.keyframes) rounds.push_back(keyframe.round);
  CHECK(rounds == std::vector{0, 0, 0, 1, 2, 3, 3});
  CHECK(summary.results.at("features").starts_with("petal_"));
}
