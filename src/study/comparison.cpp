#include "study/comparison.hpp"

#include <algorithm>
#include <cmath>

namespace formicarium::study {
namespace {

double getSignedMean(const RankedResult& ranked, const ComparisonMetric& metric) {
  return metric.kind == ComparisonMetric::Kind::score ? ranked.series.spread.mean
                                                      : -ranked.series.spread.mean;
}

double getTestToTrainRatio(const ResultGroup& cell) {
  double sum = 0;
  for (const JobResult* result : cell.results) sum += result->selection.value().testToTrain;
  return sum / getSize(cell.results);
}

/// Of times. A browser's clock ticks every tenth of a millisecond, so it may give 0.
std::vector<double> computeLogarithms(const MetricValues& series) {
  std::vector<double> logs;
  logs.reserve(series.values.size());
  for (const double ms : series.values) logs.push_back(std::log(ms + 0.1));
  return logs;
}

/// Ranks methods that have finished on one data set, and tests each against the best.
void rankAndTest(const std::vector<RankedResult*>& finished, const ComparisonMetric& metric,
                 double testToTrain) {
  std::vector<double> fitnesses;
  for (const RankedResult* ranked : finished) fitnesses.push_back(getSignedMean(*ranked, metric));
  const std::vector<double> ranks = computeRanks(fitnesses);
  const auto top = std::ranges::min_element(ranks);
  const RankedResult* best = finished[top - ranks.begin()];
  std::vector<double> pValues;
  for (RankedResult* ranked : finished) {
    if (ranked == best) continue;
    ranked->versus = runCorrectedTTest(ranked->series.values, best->series.values, testToTrain);
    // One slow first run, before the engine has warmed up, would mask any difference in untransformed times.
    if (metric.kind == ComparisonMetric::Kind::time)
      ranked->versus->p =
          runCorrectedTTest(computeLogarithms(ranked->series), computeLogarithms(best->series), testToTrain)
              .p;
    pValues.push_back(ranked->versus->p);
  }
  const std::vector<double> adjusted = applyHolmCorrection(pValues);
  auto next = adjusted.begin();
  for (int at = 0; at < getSize(finished); ++at) {
    RankedResult& ranked = *finished[at];
    ranked.rank = ranks[at];
    if (ranked.versus) ranked.versus->p = *next++;
    if (ranks[at] == *top) {
      ranked.mark = Mark::best;
    } else if (ranked.versus->p >= significanceLevel) {
      ranked.mark = Mark::tied;
    }
  }
}

std::optional<double> computeMean(const MetricValues& series) {
  return series.values.empty() ? std::nullopt : std::optional(series.spread.mean);
}

SelectionRow makeSelectionRow(const ResultTable& resultTable, ResultIndex index,
                              const ComparisonMetric& metric, const RankedResult& ranked) {
  SelectionRow row{.dataset = resultTable.getDesign().data[index.data].name,
                   .method = resultTable.getMethodName(index.method),
                   .classifier = metric.id,
                   .value = resultTable.getValueAt(index),
                   .mean = computeMean(ranked.series),
                   .size = computeMean(resultTable.getMetricValues(index, sizeMetric)),
                   .ms = computeMean(resultTable.getMetricValues(index, timeMetric)),
                   .stability = resultTable.getStability(index),
                   .groups = computeMean(resultTable.getMetricValues(index, groupsMetric)),
                   .rank = ranked.rank,
                   .published = resultTable.getPublishedValue(index, metric),
                   .scores = ranked.series.values};
  if (row.mean) row.std = ranked.series.spread.sd;
  if (ranked.versus) row.p = ranked.versus->p;
  if (!ranked.series.error.empty()) row.error = ranked.series.error;
  return row;
}

std::vector<SelectionRow> makeSelectionRows(const ResultTable& resultTable) {
  std::vector<ComparisonMetric> metrics = resultTable.getMetrics();
  std::erase_if(metrics, [](const ComparisonMetric& metric) { return metric.classifiers.size() != 1; });
  std::vector<Comparison> comparisons;
  for (int point = 0; point < resultTable.getPlan().sweepPointCount(); ++point) {
    for (const ComparisonMetric& metric : metrics)
      comparisons.push_back(compareMethods(resultTable, metric, point));
  }
  std::vector<SelectionRow> rows;
  for (const ResultIndex index : resultTable.getPlan().listResultIndices()) {
    for (int at = 0; at < getSize(metrics); ++at) {
      const Comparison& comparison = comparisons[index.point * getSize(metrics) + at];
      rows.push_back(
          makeSelectionRow(resultTable, index, metrics[at], comparison.rows[index.data][index.method]));
    }
  }
  return rows;
}

}  // namespace

ClusteringRow makeClusteringRow(const ResultTable& resultTable, ResultIndex index) {
  const MetricValues objectives = resultTable.getMetricValues(index, &ClusteringResult::objectives);
  const MetricValues aris = resultTable.getMetricValues(index, &ClusteringResult::aris);
  ClusteringRow row{.dataset = resultTable.getDesign().data[index.data].name,
                    .method = resultTable.getMethodName(index.method),
                    .value = resultTable.getValueAt(index),
                    .meanObjective = computeMean(objectives),
                    .meanAri = computeMean(aris),
                    .ms = computeMean(resultTable.getMetricValues(index, timeMetric)),
                    .objectives = objectives.values,
                    .aris = aris.values};
  if (!objectives.error.empty()) row.error = objectives.error;
  if (const ClusteringResult* best = resultTable.getBestClustering(index)) {
    row.k = best->k;
    row.bestSeed = best->bestSeed;
    row.bestObjective = std::ranges::min(objectives.values);
    row.sdObjective = objectives.spread.sd;
  }
  if (!aris.values.empty()) {
    row.bestAri = std::ranges::max(aris.values);
    row.perfectRuns = std::ranges::count_if(aris.values, [](double ari) { return ari > 1 - 1e-12; });
  }
  return row;
}

Comparison compareMethods(const ResultTable& resultTable, const ComparisonMetric& metric, int point) {
  Comparison comparison;
  for (int method = 0; method < resultTable.methodCount(); ++method) {
    if (metric.kind == ComparisonMetric::Kind::score || resultTable.getPlan().hasSizeSetting(method))
      comparison.methods.push_back(method);
  }
  Matrix<double> fitnesses{.columns = getSize(comparison.methods)};
  for (int data = 0; data < resultTable.dataSetCount(); ++data) {
    std::vector<RankedResult>& row = comparison.rows.emplace_back(fitnesses.columns);
    std::vector<RankedResult*> finished;
    double testToTrain = 0;
    for (int at = 0; at < fitnesses.columns; ++at) {
      const ResultIndex index{data, comparison.methods[at], point};
      row[at].series = resultTable.getMetricValues(index, metric);
      if (row[at].series.complete) {
        finished.push_back(&row[at]);
        testToTrain = getTestToTrainRatio(resultTable.getResultGroup(index));
      } else {
        row[at].mark = row[at].series.error.empty() ? Mark::pending : Mark::failed;
      }
    }
    if (std::ranges::count(row, Mark::pending, &RankedResult::mark) > 0) continue;
    if (finished.size() > 1) rankAndTest(finished, metric, testToTrain);
    if (finished.size() < row.size()) continue;
    comparison.wholeRows.push_back(data);
    ++fitnesses.rows;
    for (const RankedResult& ranked : row) fitnesses.values.push_back(getSignedMean(ranked, metric));
  }
  if (fitnesses.rows > 1 && fitnesses.columns > 1) comparison.friedman = runFriedmanTest(fitnesses);
  return comparison;
}

double computeMeanOverDataSets(const Comparison& comparison, int at) {
  double sum = 0;
  for (const int data : comparison.wholeRows) sum += comparison.rows[data][at].series.spread.mean;
  return sum / getSize(comparison.wholeRows);
}

StudySummary summariseResults(const ResultTable& resultTable) {
  StudySummary summary;
  if (!resultTable.getPlan().isSelection()) {
    for (const ResultIndex index : resultTable.getPlan().listResultIndices())
      summary.clustering.push_back(makeClusteringRow(resultTable, index));
    return summary;
  }
  summary.selection = makeSelectionRows(resultTable);
  if (resultTable.getDesign().sweep) return summary;
  for (const ComparisonMetric& metric : resultTable.getMetrics()) {
    const Comparison comparison = compareMethods(resultTable, metric);
    if (!comparison.friedman) continue;
    FriedmanRow& row = summary.friedman.emplace_back(FriedmanRow{metric.id, {}, *comparison.friedman});
    for (const int method : comparison.methods) row.methods.push_back(resultTable.getMethodName(method));
  }
  return summary;
}

}  // namespace formicarium::study
