#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/plan.hpp"

namespace formicarium::study {

/// The results of one method on one data set, so far.
struct ResultGroup {
  std::vector<const JobResult*> results;  ///< Of the jobs that succeeded, in the plan's order.
  std::vector<int> parts;                 ///< Which job of the cell each result is from.
  bool complete = false;
  std::string error;  ///< Of the first job that failed.
};

/// What is compared. A score is the mean over `classifiers`.
struct ComparisonMetric {
  enum class Kind { score, size, time, groups };

  std::string id;  ///< A classifier, "overall", "size", "time" or "groups".
  Kind kind = Kind::score;
  std::vector<int> classifiers;
};

/// One subject in one cell.
struct MetricValues {
  std::vector<double> values;  ///< By split or run. Empty if any has failed.
  MeanStd spread;
  bool complete = false;
  std::string error;
};

MetricValues makeSeries(const ResultGroup& cell, std::vector<double> values);

/// A plan with whichever results exist, arranged by cell. It points into `results`.
class ResultTable {
 public:
  ResultTable(const StudyDesign& design, const std::vector<JobResult>& results);

  const Plan& getPlan() const { return plan_; }
  const StudyDesign& getDesign() const { return plan_.getDesign(); }
  int dataSetCount() const { return getSize(getDesign().data); }
  int methodCount() const { return getSize(getDesign().methods); }
  const std::string& getMethodName(int method) const { return getDesign().methods[method].name; }
  const std::string& getMethodTitle(int method) const { return getDesign().methods[method].title; }
  const std::string& getDataTitle(int data) const { return getDesign().data[data].title; }
  std::optional<double> getValueAt(ResultIndex index) const;
  const ResultGroup& getResultGroup(ResultIndex index) const;
  /// No job is left to run.
  bool isFinished() const;

  /// For a selection study: the mean of the classifiers if there are several, each classifier, size and time.
  std::vector<ComparisonMetric> getMetrics() const;
  MetricValues getMetricValues(ResultIndex index, const ComparisonMetric& metric) const;
  std::optional<double> getStability(ResultIndex index) const;
  /// The paper's figure, where it gives the same thing.
  std::optional<double> getPublishedValue(ResultIndex index, const ComparisonMetric& metric) const;

  /// For a clustering study: one of the figures that every run has.
  MetricValues getMetricValues(ResultIndex index, std::vector<double> ClusteringResult::* figure) const;
  /// The job with the first run of the lowest objective; null without one.
  const ClusteringResult* getBestClustering(ResultIndex index) const;

 private:
  Plan plan_;
  std::optional<double> Scores::* perClassMeasure_ = nullptr;  ///< Null when the measure is accuracy.
  std::vector<ResultGroup> cells_;
};

inline const ComparisonMetric sizeMetric{"size", ComparisonMetric::Kind::size};
inline const ComparisonMetric timeMetric{"time", ComparisonMetric::Kind::time};
inline const ComparisonMetric groupsMetric{"groups", ComparisonMetric::Kind::groups};

}  // namespace formicarium::study
