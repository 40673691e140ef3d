#include "study/result_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/indices.hpp"
#include "cluster/model/cluster_run.hpp"

namespace formicarium::study {

MetricValues makeSeries(const ResultGroup& cell, std::vector<double> values) {
  if (!cell.error.empty()) return {.error = cell.error};
  const MeanStd spread = computeMeanStd(values);
  return {std::move(values), spread, cell.complete};
}

ResultTable::ResultTable(const StudyDesign& design, const std::vector<JobResult>& results) : plan_(design) {
  if (plan_.isSelection()) {
    const std::string& measure = plan_.getProtocol().getText("measure");
    if (measure == "balanced-accuracy") perClassMeasure_ = &Scores::balancedAccuracy;
    if (measure == "macro-f1") perClassMeasure_ = &Scores::macroF1;
  }
  std::map<std::string, const JobResult*> byKey;
  for (const JobResult& result : results) byKey[result.key] = &result;
  for (const ResultIndex index : plan_.listResultIndices()) {
    ResultGroup& cell = cells_.emplace_back();
    const std::vector<Job> jobs = plan_.makeJobsAt(index);
    for (int part = 0; part < getSize(jobs); ++part) {
      const auto found = byKey.find(jobs[part].key);
      if (found == byKey.end()) continue;
      if (found->second->error.empty()) {
        cell.results.push_back(found->second);
        cell.parts.push_back(part);
      } else if (cell.error.empty()) {
        cell.error = found->second->error;
      }
    }
    cell.complete = cell.results.size() == jobs.size();
  }
}

std::optional<double> ResultTable::getValueAt(ResultIndex index) const {
  if (!getDesign().sweep) return std::nullopt;
  return getDesign().sweep->values[index.point];
}

const ResultGroup& ResultTable::getResultGroup(ResultIndex index) const {
  return cells_[(index.data * plan_.sweepPointCount() + index.point) * methodCount() + index.method];
}

bool ResultTable::isFinished() const {
  return std::ranges::all_of(cells_,
                             [](const ResultGroup& cell) { return cell.complete || !cell.error.empty(); });
}

std::vector<ComparisonMetric> ResultTable::getMetrics() const {
  std::vector<ComparisonMetric> all;
  const int count = getSize(getDesign().classifiers);
  if (count > 1) all.push_back({.id = "overall", .classifiers = makeIndexRange(count)});
  for (int at = 0; at < count; ++at) all.push_back({.id = getDesign().classifiers[at], .classifiers = {at}});
  all.push_back(sizeMetric);
  all.push_back(timeMetric);
  return all;
}

MetricValues ResultTable::getMetricValues(ResultIndex index, const ComparisonMetric& metric) const {
  std::vector<double> values;
  for (const JobResult* result : getResultGroup(index).results) {
    if (metric.kind == ComparisonMetric::Kind::time) {
      values.push_back(result->ms);
      continue;
    }
    const SelectionResult& selection = result->selection.value();
    if (metric.kind == ComparisonMetric::Kind::size) values.push_back(getSize(selection.features));
    if (metric.kind == ComparisonMetric::Kind::groups && selection.groups > 0)
      values.push_back(selection.groups);
    if (metric.kind != ComparisonMetric::Kind::score) continue;
    double sum = 0;
    for (const int classifier : metric.classifiers) {
      const ClassifierResult& scored = selection.classifiers.at(classifier);
      if (!scored.error.empty()) return {.error = scored.error};
      const std::optional<double> score =
          perClassMeasure_ != nullptr ? scored.scores.*perClassMeasure_ : scored.scores.accuracy;
      if (!score) {
        return {.error = fmt::format(
                    "{} is undefined: class \"{}\" has no test row in a split. Use the measure accuracy, or "
                    "fewer "
                    "folds, or merge or remove the rare class.",
                    plan_.getProtocol().getText("measure"),
                    getDesign().data[index.data].facts.classes.at(selection.untestedClass.value_or(0)))};
      }
      sum += *score;
    }
    values.push_back(sum / getSize(metric.classifiers));
  }
  return makeSeries(getResultGroup(index), std::move(values));
}

std::optional<double> ResultTable::getStability(ResultIndex index) const {
  if (!getResultGroup(index).error.empty()) return std::nullopt;
  std::vector<std::vector<int>> subsets;
  for (const JobResult* result : getResultGroup(index).results)
    subsets.push_back(result->selection.value().features);
  return computeStability(subsets, getSize(getDesign().data[index.data].facts.features));
}

std::optional<double> ResultTable::getPublishedValue(ResultIndex index,
                                                     const ComparisonMetric& metric) const {
  std::vector<std::string> requested;
  for (const int classifier : metric.classifiers) requested.push_back(getDesign().classifiers[classifier]);
  if (requested.empty()) {
    requested.push_back(metric.id);
  } else if (perClassMeasure_ != nullptr) {
    return std::nullopt;
  }
  std::vector<double> found;
  for (const PublishedFigure& figure : getDesign().published) {
    if (figure.data == getDesign().data[index.data].name && figure.method == getMethodName(index.method) &&
        figure.at == getValueAt(index) && std::ranges::find(requested, figure.subject) != requested.end()) {
      found.push_back(figure.value);
    }
  }
  if (found.size() != requested.size()) return std::nullopt;
  return computeMeanStd(found).mean;
}

MetricValues ResultTable::getMetricValues(ResultIndex index,
                                          std::vector<double> ClusteringResult::* figure) const {
  std::vector<double> values;
  for (const JobResult* result : getResultGroup(index).results) {
    std::ranges::copy(result->clustering.value().*figure, std::back_inserter(values));
  }
  return makeSeries(getResultGroup(index), std::move(values));
}

const ClusteringResult* ResultTable::getBestClustering(ResultIndex index) const {
  if (!getResultGroup(index).error.empty()) return nullptr;
  const ClusteringResult* best = nullptr;
  for (const JobResult* result : getResultGroup(index).results) {
    const ClusteringResult& runs = result->clustering.value();
    if (best == nullptr ||
        isCostImprovement(std::ranges::min(runs.objectives), std::ranges::min(best->objectives)))
      best = &runs;
  }
  return best;
}

}  // namespace formicarium::study
