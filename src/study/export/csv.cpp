#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "base/seeds.hpp"
#include "data/write.hpp"
#include "study/comparison.hpp"
#include "study/export/export.hpp"
#include "study/prepared_split.hpp"

namespace formicarium::study {
namespace {

/// Every line starts with the data set, the method and, in a sweep, the swept value.
class StudyCsv : public CsvWriter {
 public:
  StudyCsv(const StudyDesign& design, std::initializer_list<std::string_view> headings) {
    writeTexts({"dataset", "method"});
    if (design.sweep) writeText("swept-" + design.sweep->setting);
    writeTexts(headings);
    endRow();
  }

  void startRow(std::string_view dataset, std::string_view method, std::optional<double> value) {
    writeTexts({dataset, method});
    if (value) writeNumber(*value);
  }
  void startRow(const ResultTable& resultTable, ResultIndex index) {
    startRow(resultTable.getDesign().data[index.data].name, resultTable.getMethodName(index.method),
             resultTable.getValueAt(index));
  }
  void writeTexts(std::initializer_list<std::string_view> cells) {
    for (const std::string_view cell : cells) writeText(cell);
  }
  void writeNumbers(std::initializer_list<std::optional<double>> cells) {
    for (const std::optional<double> cell : cells) writeNumber(cell.value_or(NAN));
  }
};

std::string formatSelectionResults(const ResultTable& resultTable) {
  StudyCsv csv(resultTable.getDesign(), {"classifier", "measure", "splits", "mean", "std", "rank", "p",
                                         "size", "stability", "groups", "ms", "published", "error"});
  for (const SelectionRow& row : summariseResults(resultTable).selection) {
    csv.startRow(row.dataset, row.method, row.value);
    csv.writeTexts({row.classifier, resultTable.getPlan().getProtocol().getText("measure")});
    csv.writeNumbers({getSize(row.scores), row.mean, row.std, row.rank, row.p, row.size, row.stability,
                      row.groups, row.ms, row.published});
    csv.writeText(row.error.value_or(""));
    csv.endRow();
  }
  return std::move(csv).finish();
}

std::string formatClusteringResults(const ResultTable& resultTable) {
  StudyCsv csv(resultTable.getDesign(), {"k", "runs", "best-objective", "mean-objective", "sd-objective",
                                         "best-ari", "mean-ari", "perfect-runs", "best-seed", "ms", "error"});
  for (const ClusteringRow& row : summariseResults(resultTable).clustering) {
    csv.startRow(row.dataset, row.method, row.value);
    csv.writeNumbers({row.k, getSize(row.objectives), row.bestObjective, row.meanObjective, row.sdObjective,
                      row.bestAri, row.meanAri, row.perfectRuns, row.bestSeed, row.ms});
    csv.writeText(row.error.value_or(""));
    csv.endRow();
  }
  return std::move(csv).finish();
}

std::string formatSelectionScores(const ResultTable& resultTable) {
  const StudyDesign& design = resultTable.getDesign();
  StudyCsv csv(
      design, {"classifier", "split", "accuracy", "balanced-accuracy", "macro-f1", "size", "ms", "features"});
  for (const ResultIndex index : resultTable.getPlan().listResultIndices()) {
    const ResultGroup& cell = resultTable.getResultGroup(index);
    for (int at = 0; at < getSize(cell.results); ++at) {
      const SelectionResult& selection = cell.results[at]->selection.value();
      const std::vector<std::string>& names = design.data[index.data].facts.features;
      std::string features;
      if (resultTable.getPlan().hasSizeSetting(index.method)) {
        for (const int feature : selection.features)
          features += (features.empty() ? "" : "|") + names.at(feature);
      }
      for (int classifier = 0; classifier < getSize(selection.classifiers); ++classifier) {
        const auto& [scores, error] = selection.classifiers[classifier];
        if (!error.empty()) continue;
        csv.startRow(resultTable, index);
        csv.writeText(design.classifiers[classifier]);
        csv.writeNumbers({cell.parts[at] + 1, scores.accuracy, scores.balancedAccuracy, scores.macroF1,
                          getSize(selection.features), cell.results[at]->ms});
        csv.writeText(features);
        csv.endRow();
      }
    }
  }
  return std::move(csv).finish();
}

std::string formatClusteringScores(const ResultTable& resultTable) {
  StudyCsv csv(resultTable.getDesign(), {"seed", "objective", "ari", "misclassified"});
  for (const ResultIndex index : resultTable.getPlan().listResultIndices()) {
    for (const JobResult* result : resultTable.getResultGroup(index).results) {
      const ClusteringResult& runs = result->clustering.value();
      for (int run = 0; run < getSize(runs.objectives); ++run) {
        csv.startRow(resultTable, index);
        csv.writeNumbers({offsetSeed(runs.firstSeed, run), runs.objectives[run],
                          runs.aris.empty() ? NAN : runs.aris[run],
                          runs.misclassified.empty() ? NAN : runs.misclassified[run]});
        csv.endRow();
      }
    }
  }
  return std::move(csv).finish();
}

}  // namespace

std::string formatResultsCsv(const ResultTable& resultTable) {
  return resultTable.getPlan().isSelection() ? formatSelectionResults(resultTable)
                                             : formatClusteringResults(resultTable);
}

std::string formatScoresCsv(const ResultTable& resultTable) {
  return resultTable.getPlan().isSelection() ? formatSelectionScores(resultTable)
                                             : formatClusteringScores(resultTable);
}

std::string formatSplitsCsv(const StudyDesign& design, const std::vector<std::vector<Split>>& splits) {
  CsvWriter csv;
  csv.writeText("dataset");
  csv.writeText("row");
  for (int split = 1; split <= getSize(splits.at(0)); ++split)
    csv.writeText("split-" + std::to_string(split));
  csv.endRow();
  for (int data = 0; data < getSize(design.data); ++data) {
    for (int row = 0; row < design.data[data].facts.rows; ++row) {
      csv.writeText(design.data[data].name);
      csv.writeNumber(row + 1);
      for (const Split& split : splits.at(data)) {
        csv.writeText(std::ranges::binary_search(split.test, row)    ? "test"
                      : std::ranges::binary_search(split.train, row) ? "train"
                                                                     : "");
      }
      csv.endRow();
    }
  }
  return std::move(csv).finish();
}

}  // namespace formicarium::study
