#include "data/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text_format.hpp"
#include "data/cells.hpp"
#include "data/columns.hpp"
#include "data/read/role_inference.hpp"

namespace formicarium {
namespace {

std::vector<Diagnostic> collectWarnings(const Table& table) {
  constexpr int maxWarnings = 6;
  const Column* classes = table.findColumnByRole(Role::class_);
  const bool grouped = table.findColumnByRole(Role::group) != nullptr;
  std::vector<Diagnostic> warnings;
  if (!table.findColumnByRole(Role::feature))
    warnings.push_back(makeDiagnostic(
        "noFeatures", "No column is a feature, so no method can run. Make some of them features."));
  if (classes && table.rows >= 20 && getSize(classes->categories) * 2 > table.rows) {
    warnings.push_back(
        makeDiagnostic("manyClasses", "The class {} has {} in {}, so it may be a measurement or an id.",
                       quoteText(classes->name), formatCount(getSize(classes->categories), "value"),
                       formatCount(table.rows, "row")));
  }
  for (int c = 0; c < getSize(table.columns) && getSize(warnings) < maxWarnings; ++c) {
    const Column& column = table.columns[c];
    const ColumnDiagnostics& notes = table.notes->columns[c];
    if (notes.likelyLeak) {
      warnings.push_back(makeDiagnostic(
          "likelyLeak", "{} is a copy of the class, and so a likely leak. {}", quoteText(column.name),
          column.role == Role::ignored ? "It is ignored."
                                       : "Ignore it, unless it is known before the class is."));
    }
    if (notes.hasArbitraryOrder && column.type == ColumnType::ordinal) {
      warnings.push_back(makeDiagnostic(
          "unknownLevelOrder",
          "The order of {} is not known, so its levels are in order of first occurrence. Set their order.",
          quoteText(column.name)));
    }
    if (notes.suggestedGroup && !grouped && column.role != Role::class_) {
      warnings.push_back(
          makeDiagnostic("repeatedId",
                         "Some rows share a value of {}. If they are the same subject, make it the group, so "
                         "that no split parts them.",
                         quoteText(column.name)));
    }
  }
  return warnings;
}

/// Counts each row that has a value in the bin that `findBin(row)` gives, unless that is −1.
template <class FindBin>
Histogram countIntoBins(const Table& table, const Column& column, std::vector<std::string> bins,
                        FindBin findBin) {
  const Column* classes = table.findColumnByRole(Role::class_);
  const int others = classes ? std::min(getSize(classes->categories), Histogram::maxClasses) : 0;
  auto counts = Matrix<int>::makeFilled(getSize(bins), others + 1);
  for (int row = 0; row < table.rows; ++row) {
    const int bin = isMissing(column, row) ? -1 : findBin(row);
    if (bin < 0) continue;
    ++counts[bin][!classes || isMissing(*classes, row) ? others : std::min(classes->codes[row], others)];
  }
  return {std::move(bins), std::move(counts)};
}

/// A bin for each of the first options. A row counts in every option that it selects.
Histogram computeOptionHistogram(const Table& table, const Column& column) {
  const auto shown = std::span(column.options).first(std::min(getSize(column.options), Histogram::maxBins));
  Histogram histogram = countIntoBins(table, column, {shown.begin(), shown.end()}, [](int) { return -1; });
  for (int option = 0; option < getSize(shown); ++option) {
    const Histogram one =
        countIntoBins(table, column, {""}, [&](int row) { return column.hasOption(row, option) ? 0 : -1; });
    std::ranges::copy(one.counts[0], histogram.counts[option].begin());
  }
  return histogram;
}

/// The commonest categories, commonest first; or the first levels of an ordinal column, in order.
Histogram computeCategoryHistogram(const Table& table, const Column& column) {
  std::vector<int> counts(column.categories.size());
  for (const int code : column.codes) {
    if (code != Column::missingCode) ++counts[code];
  }
  const int shown = getSize(counts) <= Histogram::maxBins ? getSize(counts) : Histogram::maxBins - 1;
  std::vector<int> binOfCode(counts.size(), shown);
  std::vector<std::string> bins;
  for (int bin = 0; bin < shown; ++bin) {
    const auto code =
        column.type == ColumnType::ordinal ? bin : std::ranges::max_element(counts) - counts.begin();
    counts[code] = -1;
    binOfCode[code] = bin;
    bins.push_back(column.categories[code]);
  }
  if (shown < getSize(counts)) bins.emplace_back("the rest");
  return countIntoBins(table, column, std::move(bins), [&](int row) { return binOfCode[column.codes[row]]; });
}

/// Bins of one width. For whole numbers that width is whole too, so that no bin spans more of them than
/// another.
Histogram computeNumberHistogram(const Table& table, const Column& column, double low, double high) {
  const bool whole =
      high - low < 1e15 &&
      std::ranges::all_of(column.numbers, [](double x) { return std::isnan(x) || x == std::floor(x); });
  const double width = whole ? std::ceil((high - low + 1) / Histogram::maxBins)
                             : high / Histogram::maxBins - low / Histogram::maxBins;
  if (width <= 0) return countIntoBins(table, column, {formatShortest(low)}, [](int) { return 0; });
  const auto findBin = [&](double x) {
    const double index = whole ? (x - low) / width : x / width - low / width;
    return static_cast<int>(std::min(index, Histogram::maxBins - 1.0));
  };
  std::vector<std::string> bins;
  for (int bin = 0; bin <= findBin(high); ++bin) {
    const double from = low + bin * width;
    bins.push_back(!whole       ? fmt::format("{:.4g} to {:.4g}", from, from + width)
                   : width == 1 ? formatShortest(from)
                                : fmt::format("{} to {}", from, from + width - 1));
  }
  return countIntoBins(table, column, std::move(bins), [&](int row) { return findBin(column.numbers[row]); });
}

}  // namespace

TableSummary summariseTable(const Table& table) {
  TableSummary summary{.rows = table.rows,
                       .columnCount = getSize(table.columns),
                       .kind = inferTableKind(table),
                       .classCandidates = findClassCandidates(table),
                       .sheets = table.notes->workbook.sheets,
                       .options = table.notes->options,
                       .guesses = table.notes->layout,
                       .warnings = collectWarnings(table)};
  summary.guesses.push_back(table.notes->classGuess);
  for (const Column& column : table.columns) {
    summary.missing += missingCount(column);
    if (column.role == Role::feature) ++summary.features;
    if (column.role == Role::ignored) summary.ignored.push_back(column.name);
    if (column.role == Role::group) summary.groupColumn = column.name;
    if (column.role == Role::class_) {
      summary.classColumn = column.name;
      summary.classes = column.categories;
    }
  }
  return summary;
}

ColumnInfo describeColumn(const Table& table, int column) {
  const Column& cells = table.columns[column];
  const ColumnDiagnostics& notes = table.notes->columns[column];
  return {
      .name = cells.name,
      .type = cells.type,
      .role = cells.role,
      .missing = missingCount(cells),
      .levels = cells.type == ColumnType::ordinal ? cells.categories : cells.options,
      .keep = notes.keptValues,
      .typeReason = cells.type == notes.type ? notes.typeReason : "A class or a group is always categorical.",
      .roleReason = notes.roleReason,
      .suggestedGroup = notes.suggestedGroup,
      .likelyLeak = notes.likelyLeak};
}

ColumnSummary summariseColumn(const Table& table, int column) {
  const Column& cells = table.columns[column];
  ColumnSummary summary{.column = describeColumn(table, column), .distinct = distinctCount(cells)};
  if (cells.type != ColumnType::numeric || summary.distinct == 0) {
    const bool isMultiSelect = cells.type == ColumnType::multi_select;
    summary.histogram = (isMultiSelect ? computeOptionHistogram : computeCategoryHistogram)(table, cells);
    return summary;
  }
  const double fraction = 1.0 / (table.rows - summary.column.missing);
  double low = INFINITY;
  double high = -low;
  double mean = 0;
  for (const double x : cells.numbers) {
    if (std::isnan(x)) continue;
    low = std::min(low, x);
    high = std::max(high, x);
    mean += x * fraction;
  }
  summary.low = low;
  summary.mean = std::clamp(mean, low, high);
  summary.high = high;
  summary.histogram = computeNumberHistogram(table, cells, low, high);
  return summary;
}

}  // namespace formicarium
