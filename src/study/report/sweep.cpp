#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/indices.hpp"
#include "study/protocols.hpp"
#include "study/report/formatting.hpp"
#include "study/report/report.hpp"

namespace formicarium::study {
namespace {

/// A metric that is measured at every point of a sweep.
struct Measure {
  std::string title;
  std::string noun;
  std::function<MetricValues(ResultIndex)> series;
  std::function<ReportCell(ResultIndex)> cell;
  std::function<std::optional<double>(ResultIndex)> published = [](ResultIndex) { return std::nullopt; };
};

Measure makeMeasure(const ResultTable& resultTable, const ComparisonMetric& metric) {
  return {getTitle(resultTable, metric), getNoun(resultTable, metric),
          [&resultTable, metric](ResultIndex index) { return resultTable.getMetricValues(index, metric); },
          [&resultTable, metric](ResultIndex index) { return makeMeanCell(resultTable, index, metric); },
          [&resultTable, metric](ResultIndex index) { return resultTable.getPublishedValue(index, metric); }};
}

Measure makeMeasure(const ResultTable& resultTable, std::vector<double> ClusteringResult::* figure,
                    std::string title, std::string noun) {
  return {std::move(title), std::move(noun),
          [&resultTable, figure](ResultIndex index) { return resultTable.getMetricValues(index, figure); },
          [&resultTable, figure](ResultIndex index) {
            const MetricValues series = resultTable.getMetricValues(index, figure);
            const auto [mean, sd] = series.spread;
            if (figure == &ClusteringResult::aris)
              return makeCell(series, formatFixed(mean, 3), formatFixed(sd, 2));
            return makeCell(series, formatObjective(mean, mean), formatObjective(sd, mean));
          }};
}

ReportTable transposeTable(const ReportTable& table) {
  ReportTable turned{.headings = {table.headings[0]}};
  for (const std::vector<ReportCell>& row : table.rows) turned.headings.push_back(row[0].text);
  for (int column = 1; column < getSize(table.headings); ++column) {
    turned.rows.push_back({{table.headings[column]}});
    for (const std::vector<ReportCell>& row : table.rows) turned.rows.back().push_back(row[column]);
  }
  return turned;
}

class SweepWriter {
 public:
  SweepWriter(const ResultTable& resultTable, int data)
      : resultTable_(resultTable), sweep_(*resultTable.getDesign().sweep), data_(data) {}

  ReportSection makeSelectionSection() const {
    const ComparisonMetric metric = resultTable_.getMetrics()[0];
    const Measure score = makeMeasure(resultTable_, metric);
    ReportSection section{resultTable_.getDataTitle(data_),
                          formatConclusion(score),
                          {makePlotBlock(score), makeTableBlock(score)}};
    if (sweep_.setting == "theta") addSide(makeMeasure(resultTable_, groupsMetric), section);
    addSide(makeMeasure(resultTable_, sizeMetric), section);
    std::vector<ResultIndex> indices = resultTable_.getPlan().listResultIndices();
    std::erase_if(indices, [&](ResultIndex index) { return index.data != data_; });
    section.blocks[1].notes = describePublishedGaps(resultTable_, metric, indices);
    return section;
  }

  ReportSection makeClusteringSection() const {
    const Measure objective =
        makeMeasure(resultTable_, &ClusteringResult::objectives, "Objective", "objective");
    if (resultTable_.getDesign().data[data_].facts.classes.empty()) {
      return {resultTable_.getDataTitle(data_),
              "Without classes there is only the objective, and a larger k or α lowers that whether or not "
              "the clusters are better.",
              {makePlotBlock(objective), makeTableBlock(objective)}};
    }
    const Measure agreement =
        makeMeasure(resultTable_, &ClusteringResult::aris, "Corrected Rand index", "corrected Rand index");
    ReportSection section{resultTable_.getDataTitle(data_),
                          formatConclusion(agreement),
                          {makePlotBlock(agreement), makeTableBlock(agreement)}};
    addSide(objective, section);
    return section;
  }

 private:
  std::string getSettingLabel() const {
    if (const SettingSpec* specific =
            findSetting(getProtocolSpec(resultTable_.getPlan().getTask()), sweep_.setting))
      return specific->label;
    for (int method = 0; method < resultTable_.methodCount(); ++method) {
      const MethodSpec* spec = resultTable_.getPlan().getSpec(method);
      if (const SettingSpec* setting = spec != nullptr ? findSetting(*spec, sweep_.setting) : nullptr)
        return setting->label;
    }
    return sweep_.setting;
  }

  Plot makePlot(const Measure& measure, const std::vector<int>& methods) const {
    Plot plot{.xTitle = getSettingLabel()};
    for (const int method : methods) {
      PlotCurve measured{.label = resultTable_.getMethodTitle(method), .series = method};
      PlotCurve reference{.label = "published", .series = method, .published = true};
      for (int point = 0; point < getSize(sweep_.values); ++point) {
        if (const MetricValues series = measure.series({data_, method, point}); !series.values.empty()) {
          measured.x.push_back(sweep_.values[point]);
          measured.y.push_back(series.spread.mean);
          measured.spread.push_back(series.spread.sd);
        }
        if (const std::optional<double> published = measure.published({data_, method, point})) {
          reference.x.push_back(sweep_.values[point]);
          reference.y.push_back(*published);
        }
      }
      if (!measured.x.empty()) plot.curves.push_back(std::move(measured));
      if (!reference.x.empty()) plot.curves.push_back(std::move(reference));
    }
    return plot;
  }

  ReportBlock makePlotBlock(const Measure& measure, const std::vector<int>& methods) const {
    ReportBlock block{
        .title = measure.title,
        .help = fmt::format(
            "Each line is a mean over the {}, and its band reaches one standard deviation each way.",
            resultTable_.getPlan().isSelection() ? "splits" : "runs")};
    if (Plot plot = makePlot(measure, methods); !plot.curves.empty()) block.plot = std::move(plot);
    return block;
  }

  ReportBlock makePlotBlock(const Measure& measure) const {
    return makePlotBlock(measure, makeIndexRange(resultTable_.methodCount()));
  }

  ReportBlock makeTableBlock(const Measure& measure) const {
    ReportTable table =
        makeMethodTable(resultTable_, getSettingLabel(), makeIndexRange(resultTable_.methodCount()));
    for (int point = 0; point < getSize(sweep_.values); ++point) {
      table.rows.push_back({{fmt::format("{}", sweep_.values[point])}});
      for (int method = 0; method < resultTable_.methodCount(); ++method)
        table.rows.back().push_back(measure.cell({data_, method, point}));
    }
    // A few methods lie better along the plot's axis, with a column for each value.
    if (resultTable_.methodCount() < getSize(sweep_.values) && getSize(sweep_.values) <= 10)
      table = transposeTable(table);
    return {.title = fmt::format("The {} in figures", measure.noun),
            .help = "The mean and standard deviation at each value of the setting.",
            .table = std::move(table)};
  }

  /// A small plot, with one curve for methods that all have the same, and its figures.
  void addSide(const Measure& measure, ReportSection& section) const {
    std::vector<int> methods = makeIndexRange(resultTable_.methodCount());
    if (resultTable_.getPlan().isSelection())
      std::erase_if(methods, [&](int method) { return !resultTable_.getPlan().hasSizeSetting(method); });
    ReportBlock block = makePlotBlock(measure, methods);
    if (!block.plot) return;
    std::vector<PlotCurve> distinct;
    for (PlotCurve& curve : block.plot->curves) {
      const auto same = std::ranges::find_if(distinct, [&](const PlotCurve& other) {
        return !curve.published && !other.published && other.y == curve.y;
      });
      if (same == distinct.end()) {
        distinct.push_back(std::move(curve));
      } else {
        same->label = "several";
      }
    }
    // Methods that all keep the swept size would only draw the diagonal.
    if (sweep_.setting == "size" && distinct.size() == 1) return;
    block.plot->curves = std::move(distinct);
    block.side = true;
    section.blocks.push_back(std::move(block));
    section.blocks.push_back(makeTableBlock(measure));
    section.blocks.back().folded = true;
  }

  std::string formatConclusion(const Measure& measure) const {
    std::optional<ResultIndex> best;
    MeanStd top;
    for (const ResultIndex index : resultTable_.getPlan().listResultIndices()) {
      if (index.data != data_) continue;
      const MetricValues series = measure.series(index);
      if (!series.complete && series.error.empty())
        return "Nothing can be concluded until the sweep has finished.";
      if (series.values.empty() || (best && series.spread.mean <= top.mean)) continue;
      best = index;
      top = series.spread;
    }
    if (!best) return "Nothing can be concluded, because no method ran.";
    const ResultIndex first{data_, best->method, 0};
    const bool flat = resultTable_.getResultGroup(first).results ==
                      resultTable_.getResultGroup({data_, best->method, getSize(sweep_.values) - 1}).results;
    const ReportCell cell = measure.cell(*best);
    return fmt::format(
        "The highest {} is {}, by {}{}; differences within the bands may be luck, and a value picked from "
        "this "
        "plot is likely to score less on new data.",
        measure.noun, cell.text, resultTable_.getMethodTitle(best->method),
        flat ? "" : fmt::format(" at {} = {}", sweep_.setting, sweep_.values[best->point]));
  }

  const ResultTable& resultTable_;
  const Sweep& sweep_;
  int data_;
};

}  // namespace

ReportSection makeSweepSection(const ResultTable& resultTable, int data) {
  const SweepWriter writer(resultTable, data);
  return resultTable.getPlan().isSelection() ? writer.makeSelectionSection() : writer.makeClusteringSection();
}

}  // namespace formicarium::study
