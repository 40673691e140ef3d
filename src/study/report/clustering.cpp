#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cluster/model/cluster_run.hpp"
#include "study/report/drawings.hpp"
#include "study/report/formatting.hpp"
#include "study/report/report.hpp"

namespace formicarium::study {
namespace {

/// One method's runs on the data set.
struct MethodResults {
  std::string title;
  int method = 0;
  MetricValues objectives;
  MetricValues aris;
  MetricValues misclassified;
  ClusteringRow figures;
  const ClusteringResult* best = nullptr;
};

std::string formatRunFraction(int count, const MethodResults& entry) {
  return fmt::format("{} of {}", count, entry.objectives.values.size());
}

bool hasSameObjective(const MethodResults& a, const MethodResults& b) {
  return a.best != nullptr && b.best != nullptr && a.best->objectiveKind == b.best->objectiveKind;
}

class ClusteringWriter {
 public:
  ClusteringWriter(const ResultTable& resultTable, int data) : resultTable_(resultTable), data_(data) {
    for (int method = 0; method < resultTable.methodCount(); ++method) {
      const ResultIndex index{data, method};
      entries_.push_back({resultTable.getMethodTitle(method), method,
                          resultTable.getMetricValues(index, &ClusteringResult::objectives),
                          resultTable.getMetricValues(index, &ClusteringResult::aris),
                          resultTable.getMetricValues(index, &ClusteringResult::misclassified),
                          makeClusteringRow(resultTable, index), resultTable.getBestClustering(index)});
    }
  }

  ReportSection makeSection() const {
    ReportSection section{
        .name = resultTable_.getDataTitle(data_), .verdict = formatConclusion(), .blocks = {makeMainBlock()}};
    for (const MethodResults& entry : entries_) {
      const std::vector<const MethodResults*> competitors = findComparableMethods(entry);
      if (!competitors.empty() && competitors[0] == &entry)
        section.blocks.push_back(makeObjectiveSpread(competitors));
    }
    addAgreementSpread(section.blocks);
    for (const MethodResults& entry : entries_) {
      if (entry.best == nullptr) continue;
      if (entry.best->confusion.rows > 0) section.blocks.push_back(makeConfusion(entry));
      section.blocks.push_back(makeMemberships(entry));
    }
    return section;
  }

 private:
  const DataSetInfo& getFacts() const { return resultTable_.getDesign().data[data_].facts; }

  /// Those that minimise the same objective as `entry`, itself included.
  std::vector<const MethodResults*> findComparableMethods(const MethodResults& entry) const {
    std::vector<const MethodResults*> competitors;
    for (const MethodResults& other : entries_) {
      if (hasSameObjective(entry, other)) competitors.push_back(&other);
    }
    return competitors;
  }

  double findLowestObjective(const MethodResults& entry) const {
    double lowest = entry.figures.bestObjective.value_or(0);
    for (const MethodResults* competitor : findComparableMethods(entry))
      lowest = std::min(lowest, *competitor->figures.bestObjective);
    return lowest;
  }

  int countRunsAtLowest(const MethodResults& entry) const {
    const double lowest = findLowestObjective(entry);
    return static_cast<int>(std::ranges::count_if(entry.objectives.values, [&](double objective) {
      return objective <= lowest + 1e-6 * std::abs(lowest);
    }));
  }

  std::vector<ReportCell> makeRow(const MethodResults& entry) const {
    const MetricValues& objectives = entry.objectives;
    const ClusteringRow& figures = entry.figures;
    const auto [mean, sd] = objectives.spread;
    std::vector<ReportCell> cells{
        {entry.title},
        makeCell(objectives, formatObjective(figures.bestObjective.value_or(0), mean)),
        makeCell(objectives, formatObjective(mean, mean), formatObjective(sd, mean)),
        makeCell(objectives, formatRunFraction(countRunsAtLowest(entry), entry))};
    const std::vector<const MethodResults*> competitors = findComparableMethods(entry);
    const auto noBetter = [&](const MethodResults* competitor) {
      return competitor->objectives.complete &&
             competitor->objectives.spread.mean >= objectives.spread.mean * (1 - 1e-9);
    };
    if (competitors.size() > 1 && std::ranges::all_of(competitors, noBetter)) cells[2].mark = Mark::best;
    if (!getFacts().classes.empty()) {
      const MetricValues& aris = entry.aris;
      cells.push_back(makeCell(aris, formatFixed(figures.bestAri.value_or(0), 3)));
      cells.push_back(makeCell(aris, formatFixed(aris.spread.mean, 3), formatFixed(aris.spread.sd, 2)));
      cells.push_back(
          makeCell(aris, formatRunFraction(static_cast<int>(figures.perfectRuns.value_or(0)), entry)));
      cells.push_back(makeCell(entry.misclassified, formatFixed(entry.misclassified.spread.mean, 1)));
    }
    cells.push_back(makeCell(objectives, formatRounded(figures.ms.value_or(0))));
    const int hits = countRunsAtLowest(entry);
    const double allRunsMs = figures.ms.value_or(0) * getSize(objectives.values);
    cells.push_back(makeCell(objectives, hits > 0 ? formatRounded(allRunsMs / hits) : "–"));
    return cells;
  }

  ReportBlock makeMainBlock() const {
    ReportTable table{.headings = {"Method", "Best objective", "Mean objective", "Runs at the lowest"}};
    if (!getFacts().classes.empty()) {
      table.headings.insert(table.headings.end(), {"Best Rand", "Mean Rand", "Perfect runs", "Mean errors"});
    }
    table.headings.insert(table.headings.end(), {"ms a run", "ms to the lowest"});
    ReportBlock block{
        .title = resultTable_.getDataTitle(data_) + ": repeated runs",
        .help =
            "A lower objective is a tighter clustering; the corrected Rand index is 1 for a perfect match "
            "with the "
            "classes and 0 by chance; errors are rows outside their cluster's commonest class."};
    bool mixed = false;
    for (const MethodResults& entry : entries_) {
      table.rows.push_back(makeRow(entry));
      for (const MethodResults& other : entries_)
        mixed |= entry.best != nullptr && other.best != nullptr && !hasSameObjective(entry, other);
    }
    block.table = std::move(table);
    block.notes.emplace_back(
        "A quick method can be restarted many times while a slow one runs once. The last column allows for "
        "that: it is the time of all the runs, divided by the runs at the lowest.");
    if (mixed)
      block.notes.emplace_back(
          "These methods do not all minimise the same objective: compare objectives only within one plot.");
    return block;
  }

  static ReportBlock makeObjectiveSpread(const std::vector<const MethodResults*>& competitors) {
    std::vector<StripPlotRow> strips;
    for (const MethodResults* competitor : competitors)
      strips.push_back({competitor->title, accentColour, competitor->objectives.values});
    return {.title = "Objective, run by run",
            .help = "Each dot is one run and the upright bar is their mean; further left is better.",
            .drawing = makeStripDrawing(strips)};
  }

  void addAgreementSpread(std::vector<ReportBlock>& blocks) const {
    std::vector<StripPlotRow> strips;
    for (const MethodResults& entry : entries_) {
      if (!entry.aris.values.empty()) strips.push_back({entry.title, accentColour, entry.aris.values});
    }
    if (strips.empty()) return;
    blocks.push_back(
        {.title = "Corrected Rand index, run by run",
         .help = "Each dot is one run and the upright bar is their mean; at 1 the clusters are the classes.",
         .drawing = makeStripDrawing(strips)});
  }

  static void addClusterHeadings(ReportTable& table, int k) {
    for (int cluster = 1; cluster <= k; ++cluster) table.headings.push_back(std::to_string(cluster));
  }

  ReportBlock makeConfusion(const MethodResults& entry) const {
    const Matrix<int>& counts = entry.best->confusion;
    ReportTable table{.headings = {"Class"}};
    addClusterHeadings(table, counts.columns);
    for (int label = 0; label < counts.rows; ++label) {
      table.rows.push_back({{getFacts().classes.at(label)}});
      for (const int count : counts[label])
        table.rows.back().push_back({count > 0 ? formatInteger(count) : "·"});
    }
    return {.title = "Best run of " + entry.title,
            .help = fmt::format(
                "The rows of each class in each cluster, for the run with the lowest objective (seed {}).",
                entry.best->bestSeed),
            .table = std::move(table),
            .side = true};
  }

  ReportBlock makeMemberships(const MethodResults& entry) const {
    const ClusteringResult& best = *entry.best;
    ReportTable table{.headings = {"Row"}};
    addClusterHeadings(table, best.k);
    for (int at = 0; at < getSize(best.shownRows); ++at) {
      const int label = best.shownClasses[at];
      table.rows.push_back({{std::to_string(best.shownRows[at] + 1) +
                             (label < 0 ? "" : ", " + getFacts().classes.at(label))}});
      for (const double membership : best.memberships[at])
        table.rows.back().push_back({formatFixed(membership, 3)});
    }
    ReportBlock block{.title = "Memberships in the best run of " + entry.title,
                      .help = "How much each row belongs to each cluster; a row's memberships add up to 1.",
                      .table = std::move(table),
                      .folded = true};
    if (getSize(best.shownRows) < getFacts().rows) {
      block.notes.push_back(
          fmt::format("These are the {} least certain of {} rows. Clustering with seed {} gives them all.",
                      best.shownRows.size(), formatInteger(getFacts().rows), best.bestSeed));
    }
    return block;
  }

  std::string formatConclusion() const {
    std::vector<const MethodResults*> widest;
    for (const MethodResults& entry : entries_) {
      if (!entry.objectives.complete && entry.objectives.error.empty())
        return "Nothing can be concluded until every run has finished.";
      if (const std::vector<const MethodResults*> competitors = findComparableMethods(entry);
          competitors.size() > widest.size())
        widest = competitors;
    }
    if (widest.empty()) return "Nothing can be concluded, because no method ran.";
    std::vector<std::string> counts;
    for (const MethodResults* entry : widest)
      counts.push_back(fmt::format("{} {}by {}", formatRunFraction(countRunsAtLowest(*entry), *entry),
                                   counts.empty() ? "runs " : "", entry->title));
    const double lowest = findLowestObjective(*widest[0]);
    return fmt::format(
        "The lowest objective seen, {}, was reached in {}; a lower one may exist, and need not fit any "
        "classes better.",
        formatObjective(lowest, lowest), formatList(counts));
  }

  const ResultTable& resultTable_;
  int data_;
  std::vector<MethodResults> entries_;
};

}  // namespace

ReportSection makeClusteringSection(const ResultTable& resultTable, int data) {
  return ClusteringWriter(resultTable, data).makeSection();
}

}  // namespace formicarium::study
