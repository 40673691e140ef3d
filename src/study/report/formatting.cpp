#include "study/report/formatting.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

#include "classify/classifier.hpp"

namespace formicarium::study {

std::string formatFixed(double number, int decimals) {
  const bool roundsToZero = std::abs(number) * std::pow(10, decimals) < 0.5;
  return fmt::format("{:.{}f}", roundsToZero ? 0 : number, decimals);
}

std::string formatRounded(double number) {
  const double size = std::abs(number);
  if (size >= 1e12 || (size > 0 && size < 0.01)) return fmt::format("{:.2g}", number);
  return size >= 99.95 ? formatInteger(std::llround(number)) : formatFixed(number, size >= 9.995 ? 1 : 2);
}

std::string formatObjective(double objective, double typical) {
  if (objective < 1e-9 * typical) objective = 0;  // The deviation of runs that differ only by rounding.
  return typical >= 1e4 || typical < 1 ? formatRounded(objective)
                                       : formatFixed(objective, typical >= 100 ? 1 : 2);
}

std::string formatPValue(double p) { return p < 0.001 ? "< 0.001" : formatFixed(p, 3); }

std::string formatPClause(double p) { return (p < 0.001 ? "p " : "p = ") + formatPValue(p); }

std::string formatFigure(double value, const ComparisonMetric& metric) {
  if (metric.kind == ComparisonMetric::Kind::time) return formatRounded(value);
  return formatFixed(value,
                     metric.kind != ComparisonMetric::Kind::score && value == std::round(value) ? 0 : 1);
}

std::string getNoun(const ResultTable& resultTable, const ComparisonMetric& metric) {
  if (metric.kind == ComparisonMetric::Kind::size) return "subset size";
  if (metric.kind != ComparisonMetric::Kind::score) return metric.id;
  const std::string& measure = resultTable.getPlan().getProtocol().getText("measure");
  return measure == "macro-f1" ? "macro-F1" : measure == "accuracy" ? measure : "balanced accuracy";
}

std::string getClassifierLabel(std::string_view id) {
  return findMethod(getClassifiers(), id, "classifier").spec.label;
}

std::string getTitle(const ResultTable& resultTable, const ComparisonMetric& metric) {
  if (metric.kind == ComparisonMetric::Kind::size) return "Features kept";
  if (metric.kind == ComparisonMetric::Kind::time) return "Milliseconds to select";
  if (metric.kind == ComparisonMetric::Kind::groups) return "Groups in the feature graph";
  std::string noun = getNoun(resultTable, metric);
  noun[0] = static_cast<char>(std::toupper(noun[0]));
  const int count = getSize(metric.classifiers);
  return fmt::format(
      "{} in per cent: {}", noun,
      count > 1 ? fmt::format("mean of {} classifiers", count) : getClassifierLabel(metric.id));
}

ReportCell makeCell(const MetricValues& series, std::string text, std::string spread) {
  if (!series.error.empty()) return {.text = "failed", .remark = series.error, .mark = Mark::failed};
  ReportCell cell{.mark = series.complete ? Mark::none : Mark::pending};
  if (series.values.empty()) return cell;
  cell.text = std::move(text);
  if (series.values.size() > 1) cell.spread = std::move(spread);
  return cell;
}

ReportCell makeMeanCell(const ResultTable& resultTable, ResultIndex index, const ComparisonMetric& metric) {
  const MetricValues series = resultTable.getMetricValues(index, metric);
  const auto [mean, sd] = series.spread;
  const bool varies =
      metric.kind == ComparisonMetric::Kind::score || (metric.kind != ComparisonMetric::Kind::time && sd > 0);
  ReportCell cell = makeCell(series, formatFigure(mean, metric), varies ? formatFixed(sd, 1) : "");
  if (const std::optional<double> published = resultTable.getPublishedValue(index, metric)) {
    cell.published = formatFigure(*published, metric);
  }
  return cell;
}

ReportTable makeMethodTable(const ResultTable& resultTable, std::string corner,
                            const std::vector<int>& methods) {
  ReportTable table{.headings = {std::move(corner)}};
  for (const int method : methods) table.headings.push_back(resultTable.getMethodTitle(method));
  return table;
}

}  // namespace formicarium::study
