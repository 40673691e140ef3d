#include "cluster/analysis/evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/seeds.hpp"
#include "base/text_format.hpp"
#include "cluster/methods/methods.hpp"
#include "stats/agreement.hpp"

namespace formicarium {
namespace {

void addEmptyClusterNote(ClusterReport& report) {
  ClusterNote note{.kind = ClusterNoteKind::emptyCluster};
  for (int l = 0; l < getSize(report.sizes); ++l) {
    if (report.sizes[l] == 0) note.clusters.push_back(l);
  }
  if (note.clusters.empty()) return;
  note.text = fmt::format("No row is most probable in {} of the {} clusters. Try a smaller k.",
                          note.clusters.size(), report.sizes.size());
  report.notes.push_back(std::move(note));
}

ClusterReport describeClustering(const ClusterRun& run, Clustering best) {
  const ClusterSetup& setup = run.getSetup();
  ClusterReport report{.method = setup.method,
                       .settings = setup.settings.getValues(),
                       .centres = best.space.model->decodeCentres(best.centres),
                       .sizes = computeClusterSizes(best),
                       .confusion = computeConfusion(best),
                       .notes = setup.notes};
  for (const ClusterNote& event : run.getHistory()) {
    if (event.kind == ClusterNoteKind::reseeded) report.notes.push_back(event);
  }
  if (const Column* classes = best.space.table->findColumnByRole(Role::class_))
    report.classColumn = classes->name;
  if (best.space.model->getDescription().probabilistic) addEmptyClusterNote(report);
  if (auto note = makeCollapseNote(setup, best.centres)) report.notes.push_back(std::move(*note));
  for (ClusterNote& note : run.getRemarks()) report.notes.push_back(std::move(note));
  report.labels = std::move(best.labels);
  report.memberships = std::move(best.memberships);
  return report;
}

}  // namespace

std::optional<ClassConfusion> computeConfusion(const Clustering& clustering) {
  const Column* classes = clustering.space.table->findColumnByRole(Role::class_);
  if (!classes || classes->categories.empty()) return std::nullopt;
  return ClassConfusion{classes->categories,
                        computeContingencyTable(classes->codes, getSize(classes->categories),
                                                clustering.labels, clustering.clusterCount())};
}

ClusterScore scoreClustering(const ClusterRun& run, const Clustering& best) {
  ClusterScore score{.seed = static_cast<int>(run.getSetup().seed),
                     .objective = best.objective,
                     .bic = run.getCriterion(),
                     .collapsed = !findCoincidingCentres(best.space, best.centres, best.alpha).empty(),
                     .rounds = run.getRound(),
                     .evaluations = run.evaluationCount()};
  if (const auto confusion = computeConfusion(best)) {
    score.ari = computeAdjustedRandIndex(confusion->counts);
    score.nmi = computeNormalisedMutualInformation(confusion->counts);
    score.misclassified = countMisclassifiedRows(confusion->counts);
  }
  return score;
}

Clustering getAssignedBest(const ClusterRun& run) {
  Clustering best = run.hasStarted() ? run.getBestClustering() : Clustering{};
  if (best.labels.empty())
    throwInputError("runNotStarted", "The run has not assigned any rows yet. Step it further, or finish it.");
  return best;
}

ClusterReport makeClusterReport(const ClusterRun& run) {
  Clustering best = getAssignedBest(run);
  const ClusterScore score = scoreClustering(run, best);
  ClusterReport report = describeClustering(run, std::move(best));
  report.runs = {score};
  return report;
}

RepeatedClustering clusterRepeatedly(const ClusterProblem& problem, std::string_view method,
                                     const SettingValues& values, int runs,
                                     void (*onProgress)(double fraction)) {
  RepeatedClustering result;
  std::vector<ClusterScore> scores;
  Clustering best;
  int bestRun = 0;
  std::unique_ptr<ClusterRun> run;
  const auto startRun = [&](const SettingValues& seeded) -> Run& {
    run.reset();  // Frees the previous run first, to limit peak memory.
    return *(run = startClustering(problem, method, seeded));
  };
  runSuccessiveSeeds({values, runs, onProgress}, startRun, [&](int /*seed*/, double elapsedMs) {
    const Stopwatch scoring;
    Clustering found = run->getBestClustering();
    scores.push_back(scoreClustering(*run, found));
    scores.back().ms = elapsedMs + scoring.getElapsedMs();
    if (result.best && !isCostImprovement(found.objective, best.objective)) return;
    best = std::move(found);
    bestRun = getSize(scores) - 1;
    result.best = std::move(run);
  });
  result.report = describeClustering(*result.best, std::move(best));
  result.report.runs = std::move(scores);
  result.report.bestRun = bestRun;
  return result;
}

}  // namespace formicarium
