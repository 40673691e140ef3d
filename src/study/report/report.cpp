#include "study/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "study/report/formatting.hpp"

namespace formicarium::study {
namespace {

std::string formatProtocol(const Plan& plan) {
  const Settings& protocol = plan.getProtocol();
  if (!plan.isSelection()) {
    std::vector<std::string> specific;
    for (int method = 0; method < getSize(plan.getDesign().methods); ++method) {
      if (plan.runCount(method) != protocol.getInteger("runs"))
        specific.push_back(fmt::format("{} of {}", formatInteger(plan.runCount(method)),
                                       plan.getDesign().methods[method].title));
    }
    return fmt::format("{} of each method{}, from seed {} on.",
                       formatCount(protocol.getInteger("runs"), "run"),
                       specific.empty() ? "" : ", but " + formatList(specific), protocol.getSeed());
  }
  const int folds = protocol.getInteger("folds");
  const char* kind = protocol.getBool("stratify") ? "stratified" : "random";
  const std::string splits =
      folds > 0 ? fmt::format("{} × {} {} folds", protocol.getInteger("repeats"), folds, kind)
                : fmt::format("{} with {:.0f}% of the rows for training",
                              formatCount(plan.splitCount(), std::string(kind) + " split"),
                              100 * protocol.getReal("train-share"));
  return fmt::format("{}, from seed {}; scaling and selection see the training rows alone.", splits,
                     protocol.getSeed());
}

std::vector<std::string> collectDataNotes(const ResultTable& resultTable, int data) {
  const DataSetInfo& facts = resultTable.getDesign().data[data].facts;
  const std::string& title = resultTable.getDataTitle(data);
  std::vector<std::string> notes;
  bool leaks = false;
  for (const ResultIndex index : resultTable.getPlan().listResultIndices()) {
    if (index.data != data) continue;
    for (const JobResult* result : resultTable.getResultGroup(index).results)
      leaks |= result->selection.value().leak;
  }
  if (leaks) {
    notes.push_back(
        title +
        ": a chosen feature all but gives the class away. If it is a copy of the class, ignore that column.");
  }
  for (const std::string& warning : facts.warnings) notes.push_back(fmt::format("{}: {}", title, warning));
  if (!facts.groupColumn.empty()) {
    notes.push_back(fmt::format("{}: rows with the same \"{}\" stay on one side of each split.", title,
                                facts.groupColumn));
  }
  if (!facts.preparation.empty()) notes.push_back(fmt::format("{}: {}.", title, facts.preparation));
  return notes;
}

/// Each reason once, with the methods that it stopped.
std::vector<std::string> collectFailureNotes(const ResultTable& resultTable, int data) {
  std::map<std::string, std::vector<std::string>> stopped;
  for (const ResultIndex index : resultTable.getPlan().listResultIndices()) {
    if (index.data != data) continue;
    const ComparisonMetric metric =
        resultTable.getPlan().isSelection() ? resultTable.getMetrics()[0] : timeMetric;
    const std::string error = resultTable.getMetricValues(index, metric).error;
    if (error.empty()) continue;
    std::vector<std::string>& methods = stopped[error];
    const std::string& title = resultTable.getMethodTitle(index.method);
    if (std::ranges::find(methods, title) == methods.end()) methods.push_back(title);
  }
  std::vector<std::string> notes;
  for (const auto& [error, methods] : stopped) {
    notes.push_back(
        fmt::format("{} failed on {}: {}", formatList(methods), resultTable.getDataTitle(data), error));
  }
  return notes;
}

}  // namespace

std::vector<std::string> describePublishedGaps(const ResultTable& resultTable, const ComparisonMetric& metric,
                                               const std::vector<ResultIndex>& indices) {
  if (metric.kind != ComparisonMetric::Kind::score) return {};
  constexpr double near = 2;
  int count = 0;
  int close = 0;
  double widest = -1;
  std::string example;
  for (const ResultIndex index : indices) {
    const std::optional<double> published = resultTable.getPublishedValue(index, metric);
    const MetricValues measured = resultTable.getMetricValues(index, metric);
    if (!published || !measured.complete) continue;
    const double gap = std::abs(measured.spread.mean - *published);
    ++count;
    if (gap <= near) ++close;
    if (gap <= widest) continue;
    widest = gap;
    example = fmt::format("The widest gap is {} on {}: {:.1f} here, and {:.1f} as published.",
                          resultTable.getMethodTitle(index.method), resultTable.getDataTitle(index.data),
                          measured.spread.mean, *published);
  }
  if (count == 0) return {};
  return {fmt::format("{} of the {} {} within {} points of ours. {}",
                      close > 0 ? std::to_string(close) : "None", formatCount(count, "published figure"),
                      close > 1 ? "are" : "is", near, example)};
}

Report writeReport(const ResultTable& resultTable) {
  const StudyDesign& design = resultTable.getDesign();
  const bool selects = resultTable.getPlan().isSelection();
  Report report{
      .title = design.title, .protocol = formatProtocol(resultTable.getPlan()), .notes = design.notes};
  if (report.title.empty())
    report.title = selects ? "A comparison of feature selectors" : "A comparison of clustering methods";
  if (selects && !design.sweep) report.sections = makeSelectionSections(resultTable);
  for (int data = 0; data < resultTable.dataSetCount(); ++data) {
    if (design.sweep) {
      report.sections.push_back(makeSweepSection(resultTable, data));
    } else if (!selects) {
      report.sections.push_back(makeClusteringSection(resultTable, data));
    }
    std::ranges::move(collectFailureNotes(resultTable, data), std::back_inserter(report.failures));
    if (selects) std::ranges::move(collectDataNotes(resultTable, data), std::back_inserter(report.notes));
  }
  return report;
}

}  // namespace formicarium::study
