#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "study/report/drawings.hpp"
#include "study/report/formatting.hpp"
#include "study/report/report.hpp"

namespace formicarium::study {
namespace {

/// Writes the section on one subject.
class MetricWriter {
 public:
  MetricWriter(const ResultTable& resultTable, const ComparisonMetric& metric)
      : resultTable_(resultTable), metric_(metric), comparison_(compareMethods(resultTable, metric)) {}

  ReportSection makeSection() const {
    ReportSection section{.name = getName(),
                          .verdict = formatConclusion(resultTable_, metric_, comparison_),
                          .blocks = {makeMainBlock()},
                          .facts = collectFacts(resultTable_, metric_, comparison_)};
    if (usesRankTest(resultTable_, comparison_)) {
      if (isRanked()) section.blocks.insert(section.blocks.end(), {makeDiagram(), makeFriedmanBlock()});
    } else {
      for (int data = 0; data < resultTable_.dataSetCount(); ++data) {
        if (metric_.kind == ComparisonMetric::Kind::score) addSpread(data, section.blocks);
        addPairedTests(data, section.blocks);
      }
    }
    if (std::vector<std::string> notes = collectPublishedNotes(); !notes.empty()) {
      section.blocks.push_back(
          {.title = "Against the published figures",
           .help = "The paper's figures are quoted as printed, and none of them was measured here.",
           .notes = std::move(notes),
           .side = true});
    }
    return section;
  }

 private:
  int methodCount() const { return getSize(comparison_.methods); }
  const std::string& getTitleAt(int at) const { return resultTable_.getMethodTitle(comparison_.methods[at]); }
  bool isRanked() const {
    return comparison_.friedman && comparison_.friedman->dataSets >= minFriedmanDataSets;
  }

  std::string getName() const {
    if (metric_.kind != ComparisonMetric::Kind::score)
      return metric_.kind == ComparisonMetric::Kind::size ? "Size" : "Time";
    return metric_.classifiers.size() > 1 ? "Overall" : getClassifierLabel(metric_.id);
  }

  ReportCell makeCell(int data, int at) const {
    const RankedResult& ranked = comparison_.rows[data][at];
    ReportCell cell = makeMeanCell(resultTable_, {data, comparison_.methods[at]}, metric_);
    cell.mark = ranked.mark;
    if (ranked.rank) cell.rank = fmt::format("{}", *ranked.rank);
    if (ranked.mark == Mark::best) {
      cell.remark = "The best on this data set.";
    } else if (ranked.versus) {
      cell.remark = fmt::format("{} the best on this data set ({}).",
                                ranked.mark == Mark::tied ? "Cannot be told from" : "Behind",
                                formatPClause(ranked.versus->p));
    }
    return cell;
  }

  /// Over the data sets on which every method has finished; the published mean, if the paper has them all.
  std::pair<double, std::optional<double>> computeMeans(int at) const {
    std::vector<double> reference;
    for (const int data : comparison_.wholeRows) {
      if (const auto published = resultTable_.getPublishedValue({data, comparison_.methods[at]}, metric_))
        reference.push_back(*published);
    }
    return {computeMeanOverDataSets(comparison_, at), reference.size() == comparison_.wholeRows.size()
                                                          ? std::optional(computeMeanStd(reference).mean)
                                                          : std::nullopt};
  }

  void addFooter(ReportTable& table) const {
    const int whole = getSize(comparison_.wholeRows);
    if (whole < 2) return;
    std::vector<ReportCell> means{
        {.text = whole == resultTable_.dataSetCount() ? "Mean" : fmt::format("Mean of {}", whole)}};
    for (int at = 0; at < methodCount(); ++at) {
      const auto [measured, reference] = computeMeans(at);
      means.push_back({.text = formatFigure(measured, metric_),
                       .published = reference ? formatFigure(*reference, metric_) : ""});
    }
    table.rows.push_back(std::move(means));
    table.footRows = 1;
    if (!isRanked()) return;
    std::vector<ReportCell> ranks{{.text = "Mean rank"}};
    const std::vector<Mark> marks = rankMarks(*comparison_.friedman);
    for (int at = 0; at < methodCount(); ++at) {
      ranks.push_back({.text = formatFixed(comparison_.friedman->meanRanks[at], 2), .mark = marks[at]});
    }
    table.rows.push_back(std::move(ranks));
    table.footRows = 2;
  }

  ReportBlock makeMainBlock() const {
    ReportTable table = makeMethodTable(resultTable_, "Data set", comparison_.methods);
    for (int data = 0; data < resultTable_.dataSetCount(); ++data) {
      table.rows.push_back({{.text = resultTable_.getDataTitle(data)}});
      for (int at = 0; at < methodCount(); ++at) table.rows.back().push_back(makeCell(data, at));
    }
    addFooter(table);
    const char* help =
        "The mean and standard deviation over the splits, on test rows that the selector never saw.";
    if (metric_.kind == ComparisonMetric::Kind::size)
      help = "The mean number of features over the splits; fewer is better.";
    if (metric_.kind == ComparisonMetric::Kind::time) {
      help = "The mean time of one selection on this machine, with the scaling and any graph that it needs.";
    }
    return {.title = getTitle(resultTable_, metric_), .help = help, .table = std::move(table)};
  }

  ReportBlock makeDiagram() const {
    std::vector<std::string> titles;
    for (int at = 0; at < methodCount(); ++at) titles.push_back(getTitleAt(at));
    return {.title = "Critical difference",
            .help =
                "Rank 1 is best, and a bar joins methods that are too close to be told apart, since their "
                "mean ranks "
                "differ by less than the critical difference CD.",
            .drawing = makeCriticalDifferenceDiagram(titles, *comparison_.friedman),
            .side = true};
  }

  ReportBlock makeFriedmanBlock() const {
    const FriedmanTest& test = *comparison_.friedman;
    const bool unanimous = std::isinf(test.imanDavenport);
    ReportBlock block{
        .title = "Do the methods differ?",
        .help =
            "p is the chance of ranks this uneven if all the methods were equally good; below "
            "0.05, they differ.",
        .table = ReportTable{{"Test", "Statistic", "p"},
                             {{{"Friedman χ²"}, {formatFixed(test.chiSquare, 2)}, {formatPValue(test.p)}},
                              {{"Iman–Davenport F"},
                               {unanimous ? "infinite" : formatFixed(test.imanDavenport, 2)},
                               {formatPValue(test.imanDavenportP)}}}},
        .side = true};
    if (unanimous)
      block.notes.emplace_back("Every data set ranks the methods in the same order, so F is infinite.");
    if (resultTable_.isFinished() && test.dataSets < resultTable_.dataSetCount()) {
      block.notes.emplace_back("Data sets on which a method failed are left out of the tests.");
    }
    return block;
  }

  void addSpread(int data, std::vector<ReportBlock>& blocks) const {
    std::vector<StripPlotRow> strips;
    for (int at = 0; at < methodCount(); ++at) {
      const std::vector<double>& values = comparison_.rows[data][at].series.values;
      if (!values.empty()) strips.push_back({getTitleAt(at), accentColour, values});
    }
    if (strips.empty()) return;
    blocks.push_back({.title = resultTable_.getDataTitle(data) + ", split by split",
                      .help = "Each dot is the score on one split, and the upright bar is their mean.",
                      .drawing = makeStripDrawing(strips)});
  }

  void addPairedTests(int data, std::vector<ReportBlock>& blocks) const {
    ReportTable table{.headings = {"Method", "Difference", "p"}};
    for (int at = 0; at < methodCount(); ++at) {
      const RankedResult& ranked = comparison_.rows[data][at];
      if (!ranked.rank) continue;
      const std::optional<PairedTest>& test = ranked.versus;
      table.rows.push_back({{getTitleAt(at)},
                            {test ? formatFigure(test->difference, metric_) : ""},
                            {.text = test ? formatPValue(test->p) : "best", .mark = ranked.mark}});
    }
    if (table.rows.empty()) return;
    blocks.push_back(
        {.title = resultTable_.getDataTitle(data) + ": against the best",
         .help = "p is the chance of so large a difference between equally good methods, by the corrected "
                 "resampled t-test with Holm's correction.",
         .table = std::move(table),
         .side = true});
  }

  std::vector<std::string> collectPublishedNotes() const {
    std::vector<std::string> notes =
        describePublishedGaps(resultTable_, metric_, resultTable_.getPlan().listResultIndices());
    if (notes.empty() || comparison_.wholeRows.empty()) return notes;
    std::pair<double, std::string> ourBest;
    std::pair<double, std::string> theirBest;
    for (int at = 0; at < methodCount(); ++at) {
      const auto [measured, reference] = computeMeans(at);
      if (!reference) continue;
      ourBest = std::max(ourBest, {measured, getTitleAt(at)});
      theirBest = std::max(theirBest, {*reference, getTitleAt(at)});
    }
    if (theirBest.second.empty()) return notes;
    notes.push_back(fmt::format(
        "Among the paper's methods, the best mean is {:.1f} ({}) as published, and {:.1f} ({}) here.",
        theirBest.first, theirBest.second, ourBest.first, ourBest.second));
    return notes;
  }

  const ResultTable& resultTable_;
  const ComparisonMetric& metric_;
  Comparison comparison_;
};

ReportSection makeStabilitySection(const ResultTable& resultTable) {
  const std::vector<int> methods = compareMethods(resultTable, sizeMetric).methods;
  ReportTable table = makeMethodTable(resultTable, "Data set", methods);
  for (int data = 0; data < resultTable.dataSetCount(); ++data) {
    table.rows.push_back({{.text = resultTable.getDataTitle(data)}});
    for (const int method : methods) {
      const std::optional<double> stability = resultTable.getStability({data, method});
      table.rows.back().push_back(makeCell(resultTable.getMetricValues({data, method}, sizeMetric),
                                           stability ? formatFixed(*stability, 2) : "–"));
    }
  }
  return {
      .name = "Stability",
      .verdict =
          "A stable method picks the same features from different rows, which does not make them good ones.",
      .blocks = {
          {.title = "Stability of the chosen features",
           .help =
               "Nogueira's index: 1 when every split gives the same subset, and about 0 for random subsets.",
           .table = std::move(table)}}};
}

}  // namespace

std::vector<ReportSection> makeSelectionSections(const ResultTable& resultTable) {
  std::vector<ReportSection> sections;
  for (const ComparisonMetric& metric : resultTable.getMetrics()) {
    if (metric.kind == ComparisonMetric::Kind::time) sections.push_back(makeStabilitySection(resultTable));
    sections.push_back(MetricWriter(resultTable, metric).makeSection());
  }
  return sections;
}

}  // namespace formicarium::study
