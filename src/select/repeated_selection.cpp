#include "select/repeated_selection.hpp"

#include <algorithm>
#include <utility>

#include "data/preprocessing.hpp"
#include "select/methods.hpp"

namespace formicarium {

RepeatedSelection selectRepeatedly(const Table& table, std::string_view method, const SeedSeries& series) {
  requireSeedRange("runs", series.runCount, series.settings);  // Before the preprocessing, which can be slow.
  const Stopwatch stopwatch;
  const auto problem = makeSelectionProblem(table);
  RepeatedSelection result{.rows = problem->getSamples().rowCount(),
                           .candidates = problem->featureCount(),
                           .notes = describeScaling(table)};
  double preprocessingMs = stopwatch.getElapsedMs();

  std::unique_ptr<SelectionRun> run;
  const auto startRun = [&](const SettingValues& values) -> Run& {
    return *(run = startSelection(problem, method, values));
  };
  runSuccessiveSeeds(series, startRun, [&](int seed, double elapsedMs) {
    const Selection selection = run->getSelection();
    if (result.runs.empty()) {
      result.method = run->getMethodId();
      result.settings = run->getSettings().getValues();
      result.scoreName = selection.scoreName;
    }
    for (const Diagnostic& note : selection.notes) {
      if (std::ranges::find(result.notes, note) == result.notes.end()) result.notes.push_back(note);
    }
    SeededSelection& entry = result.runs.emplace_back(
        SeededSelection{.seed = seed, .ms = elapsedMs + std::exchange(preprocessingMs, 0)});
    for (const int feature : selection.features) {
      entry.features.push_back(problem->getNames()[feature]);
      entry.scores.push_back(selection.scores[feature]);
    }
    run.reset();
  });
  return result;
}

}  // namespace formicarium
