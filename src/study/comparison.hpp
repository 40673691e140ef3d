#pragma once

#include <optional>
#include <vector>

#include "study/result_table.hpp"

namespace formicarium::study {

/// With fewer data sets, Friedman's test is too rough to report, and the paired tests speak instead.
inline constexpr int minFriedmanDataSets = 5;

/// One method on one data set, among the others.
struct RankedResult {
  MetricValues series;
  std::optional<double> rank;        ///< Once no method on this data set is still running.
  std::optional<PairedTest> versus;  ///< Against the best, after Holm's correction. The best has none.
  Mark mark = Mark::none;
};

/// The methods of a selection study on one subject. Less size and time are better.
struct Comparison {
  /// The methods to compare. One that keeps every feature is excluded for size and time.
  std::vector<int> methods;
  std::vector<std::vector<RankedResult>> rows;  ///< Data sets × `methods`.
  std::vector<int> wholeRows;                   ///< The data sets on which every method has finished.
  std::optional<FriedmanTest> friedman;         ///< Over `wholeRows`, from two data sets and two methods up.
};

Comparison compareMethods(const ResultTable& resultTable, const ComparisonMetric& metric, int point = 0);

/// Of the method at `at` in `comparison.methods`, over the data sets on which every method has finished.
double computeMeanOverDataSets(const Comparison& comparison, int at);

ClusteringRow makeClusteringRow(const ResultTable& resultTable, ResultIndex index);

StudySummary summariseResults(const ResultTable& resultTable);

}  // namespace formicarium::study
