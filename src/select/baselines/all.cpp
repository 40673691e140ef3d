#include "select/baselines/all.hpp"

#include "select/baselines/ranking.hpp"

namespace formicarium {

SelectMethod makeAllMethod() {
  return {.spec = {.id = "all",
                   .label = "All features",
                   .task = Task::select,
                   .summary = "Keeps every feature, to show whether selecting was worth it.",
                   .source = "Baseline",
                   .steps = {{"Keep", "Every feature is kept, in the table's order."}}},
          .supervised = false,
          .start = [](const auto& problem, const Settings&, int) {
            const int features = problem->featureCount();
            return makeFinishedRun(selectKBest(std::vector<double>(features, 1), "kept", features));
          }};
}

}  // namespace formicarium
