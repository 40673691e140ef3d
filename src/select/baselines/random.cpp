#include "select/baselines/random.hpp"

#include "base/random.hpp"
#include "select/baselines/ranking.hpp"

namespace formicarium {

SelectMethod makeRandomMethod() {
  return {.spec = {.id = "random",
                   .label = "Random subset",
                   .task = Task::select,
                   .summary = "Draws features by lot, to show what a subset of that size scores by luck.",
                   .source = "Baseline",
                   .settings = {makeSizeSetting(), makeSeedSetting()},
                   .steps = {{"Draw", "Each feature draws a number from 0 to 1, and the highest are kept."}}},
          .supervised = false,
          .start = [](const auto& problem, const Settings& settings, int size) {
            Random random(settings.getSeed());
            std::vector<double> draws(problem->featureCount());
            for (double& draw : draws) draw = random.nextUniform();
            return makeFinishedRun(selectKBest(std::move(draws), "random draw", size));
          }};
}

}  // namespace formicarium
