#include "select/baselines/fisher.hpp"

#include "select/baselines/ranking.hpp"

namespace formicarium {

SelectMethod makeFisherMethod() {
  return {.spec = {.id = "fisher",
                   .label = "Fisher score",
                   .task = Task::select,
                   .summary = "Ranks each feature by itself, by how far apart it puts the classes' means.",
                   .source = "Gu, Li and Han 2011",
                   .settings = {makeSizeSetting()},
                   .steps = {{"Score", "Divide the spread between the classes by the spread within them.",
                              "F_{i} = Σ_{c} n_{c} (μ_{ic} − μ_{i})^{2} / Σ_{c} n_{c} σ_{ic}^{2}"},
                             {"Keep", "The highest scores are kept, however alike their features are."}}},
          .start = [](const auto& problem, const Settings&, int size) {
            return makeFinishedRun(selectByFisherScore(*problem, {}, size));
          }};
}

}  // namespace formicarium
