#include "report/cluster_report.hpp"

#include <fmt/format.h>

#include "cluster/analysis/evaluation.hpp"
#include "cluster/analysis/stability.hpp"
#include "cluster/analysis/sweep.hpp"
#include "cluster/methods/choose_k.hpp"
#include "export/cluster_names.hpp"
#include "report/formatting.hpp"
#include "study/export/export.hpp"

namespace formicarium::report {
namespace {

/// Finishes `run`, and maps its progress to `range`.
void finishRun(Run& run, Range range, void (*onProgress)(double)) {
  constexpr double intervalMs = 100;
  while (!run.isDone()) {
    run.stepFor(intervalMs);
    onProgress(range.low + (range.high - range.low) * run.getProgress());
  }
}

/// Sweeps with the sample, seeds and range of `chooseK`, so that a chosen k is the sweep's best.
KSweep startSweep(ClusterAnalysis& analysis) {
  const ClusterSetup& setup = analysis.setup;
  const auto sample = sampleForChoosingK(ClusterProblem(setup.space.table));
  const bool isChosenByBic =
      analysis.result.runs[0].bic && !getNoteTexts(analysis, ClusterNoteKind::automaticK).empty();
  SweepOptions options{.method = setup.method,
                       .settings = setup.settings.getValues(),
                       .from = 1,
                       .to = std::clamp(setup.k + 3, isChosenByBic ? 1 : 8, maxChosenK),
                       .runs = setup.traits.alternating ? 5 : 1};
  options.settings["seed"] = "1";
  options.to = std::clamp(sample->rows / 2, 1, options.to);
  analysis.sweepRowCount = sample->rows;
  analysis.sweepRunCount = options.runs;
  return {std::make_shared<const ClusterProblem>(sample), options};
}

}  // namespace

std::string formatClusterReport(const ClusterRun& run, const ReportOptions& options,
                                void (*onProgress)(double fraction)) {
  validateClusterNames(options.clusterNames, run.clusterCount());
  ClusterAnalysis analysis{run.getSetup(), options, getAssignedBest(run), makeClusterReport(run)};
  StabilityRun stability(run);
  finishRun(stability, {0, 0.6}, onProgress);
  analysis.stability = stability.getReport();
  KSweep sweep = startSweep(analysis);
  finishRun(sweep, {0.6, 1}, onProgress);
  analysis.sweep = sweep.getReport();

  study::Report report{
      .title = "Clustering of " + truncateText(options.tableName),
      .protocol = fmt::format("{}, clustered by {} with k = {} and seed {} in Formicarium {}.",
                              formatCount(analysis.getTable().rows, "row"), analysis.setup.method,
                              analysis.setup.k, analysis.setup.seed, options.version)};
  if (!run.isDone()) report.notes.emplace_back("The run was stopped before it had finished.");
  report.sections = {makeVerdictSection(analysis), makeChoiceOfKSection(analysis), makeMapSection(analysis)};
  if (auto agreement = makeAgreementSection(analysis)) report.sections.push_back(std::move(*agreement));
  for (ReportSection& section : makeProfileSections(analysis)) report.sections.push_back(std::move(section));
  report.sections.push_back(makeDataSection(analysis));
  report.sections.push_back(makeMethodSection(analysis));
  return study::formatHtml(report, /*legend=*/"");
}

}  // namespace formicarium::report
