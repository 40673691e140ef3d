#pragma once

#include <string>
#include <vector>

#include "study/comparison.hpp"
#include "study/report/document.hpp"

namespace formicarium::study {

Report writeReport(const ResultTable& resultTable);

/// One section for each subject, and one on stability.
std::vector<ReportSection> makeSelectionSections(const ResultTable& resultTable);
ReportSection makeClusteringSection(const ResultTable& resultTable, int data);
ReportSection makeSweepSection(const ResultTable& resultTable, int data);

/// Whether `comparison` is judged by Friedman's test, now or once more data sets have finished.
bool usesRankTest(const ResultTable& resultTable, const Comparison& comparison);
/// By index in `comparison.methods`: the best mean rank, and those that the tests cannot distinguish from it.
std::vector<Mark> rankMarks(const FriedmanTest& test);
/// What may and may not be concluded from `comparison`.
std::string formatConclusion(const ResultTable& resultTable, const ComparisonMetric& metric,
                             const Comparison& comparison);
/// The leader, the runner-up and the tests, for one data set or for enough to rank.
SettingValues collectFacts(const ResultTable& resultTable, const ComparisonMetric& metric,
                           const Comparison& comparison);

/// Where our figures and the published ones part, in a few sentences; none without published figures.
std::vector<std::string> describePublishedGaps(const ResultTable& resultTable, const ComparisonMetric& metric,
                                               const std::vector<ResultIndex>& indices);

}  // namespace formicarium::study
