#pragma once

#include <string>
#include <string_view>

#include "study/report/document.hpp"
#include "study/result_table.hpp"

// How the figures of a study are written.

namespace formicarium::study {

std::string formatFixed(double number, int decimals);
/// About three significant digits, and all the digits before the point.
std::string formatRounded(double number);
/// An objective or its deviation, as precise as suits objectives near `typical`.
std::string formatObjective(double objective, double typical);
/// "0.031", or "< 0.001".
std::string formatPValue(double p);
/// "p = 0.031", or "p < 0.001".
std::string formatPClause(double p);

/// A figure of `metric`, as precise as it deserves.
std::string formatFigure(double value, const ComparisonMetric& metric);
/// "accuracy", "subset size".
std::string getNoun(const ResultTable& resultTable, const ComparisonMetric& metric);
/// "Accuracy in per cent, with Naive Bayes".
std::string getTitle(const ResultTable& resultTable, const ComparisonMetric& metric);
std::string getClassifierLabel(std::string_view id);

/// An empty cell for a series that has no value, or has failed; otherwise `text` and `spread`.
ReportCell makeCell(const MetricValues& series, std::string text, std::string spread = {});
/// The mean, the deviation and the published figure.
ReportCell makeMeanCell(const ResultTable& resultTable, ResultIndex index, const ComparisonMetric& metric);

/// A table with no rows yet, and a column for each of `methods`.
ReportTable makeMethodTable(const ResultTable& resultTable, std::string corner,
                            const std::vector<int>& methods);

}  // namespace formicarium::study
