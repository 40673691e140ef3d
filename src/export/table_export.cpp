#include "export/table_export.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "base/error.hpp"
#include "data/columns.hpp"
#include "data/scaling.hpp"
#include "data/source.hpp"
#include "export/cluster_names.hpp"

namespace formicarium {
namespace {

ExportedFile makeFile(std::string suffix, const std::string& text) {
  return {std::move(suffix), {text.begin(), text.end()}};
}

ExportedFile makeColumnsFile(const OutputTable& output, const std::string& stem, ExportFormat format,
                             const ChunkSink& sink = {}) {
  const bool isCsv = format == ExportFormat::csv;
  ExportedFile file{.suffix = stem + (isCsv ? ".csv" : ".arff")};
  const ChunkSink append = [&](std::string_view chunk) {
    file.bytes.insert(file.bytes.end(), chunk.begin(), chunk.end());
  };
  (isCsv ? writeCsv : writeArff)(output, sink ? sink : append);
  return file;
}

/// All of `table`, then `added`, which are renamed where the table has their names.
ExportedFile makeExtendedFile(const Table& table, std::vector<Column> added, const std::string& stem,
                              ExportFormat format, const ChunkSink& sink) {
  if (std::vector<double> rowNumbers = getSourceRowNumbers(table); !rowNumbers.empty()) {
    added.push_back({.name = "source_row", .numbers = std::move(rowNumbers)});
  }
  std::vector<std::string> names = getColumnNames(table);
  for (const Column& column : added) names.push_back(column.name);
  makeNamesUnique(names);
  std::vector<const Column*> columns;
  std::deque<Column> nominalColumns;
  for (int c = 0; c < getSize(table.columns); ++c) {
    const bool isNominal = format == ExportFormat::arff && table.columns[c].type != ColumnType::numeric;
    columns.push_back(isNominal ? &nominalColumns.emplace_back(copyWithDeclaredValues(table, c))
                                : &table.columns[c]);
  }
  for (Column& column : added) {
    column.name = names[columns.size()];
    columns.push_back(&column);
  }
  std::vector<int> rows(table.rows);
  std::iota(rows.begin(), rows.end(), 0);
  return makeColumnsFile({columns, rows, getSource(table), getSize(table.columns)}, stem, format, sink);
}

template <class T>
bool hasShape(const Matrix<T>& grid, int rows, int columns) {
  return grid.rows == rows && grid.columns == columns &&
         std::ssize(grid.values) == static_cast<std::int64_t>(rows) * columns;
}

bool areAllBelow(std::span<const int> indices, int count) {
  return std::ranges::all_of(indices, [&](int index) { return index >= 0 && index < count; });
}

/// Clusters with equal names share a category, because ARFF forbids declaring a value twice.
Column makeClusterNameColumn(std::span<const int> labels, std::span<const std::string> clusterNames, int k) {
  Column column{.name = "cluster_name", .type = ColumnType::categorical};
  std::vector<int> codes;
  for (int cluster = 0; cluster < k; ++cluster) {
    std::string name = getClusterName(clusterNames, cluster);
    codes.push_back(static_cast<int>(std::ranges::find(column.categories, name) - column.categories.begin()));
    if (codes.back() == getSize(column.categories)) column.categories.push_back(std::move(name));
  }
  for (const int label : labels) column.codes.push_back(codes[label]);
  return column;
}

}  // namespace

ExportedFile makeRowsFile(std::span<const std::vector<std::string>> rows) {
  CsvWriter writer;
  for (const std::vector<std::string>& row : rows) {
    for (const std::string& cell : row) writer.writeText(cell);
    writer.endRow();
  }
  return makeFile(".csv", std::move(writer).finish());
}

ExportedFile makeTableFile(const Table& table, ExportFormat format, const ChunkSink& sink) {
  return makeExtendedFile(table, {}, "-table", format, sink);
}

ExportedFile makeClustersFile(const Table& table, std::span<const int> labels,
                              const Matrix<double>& memberships, std::span<const std::string> clusterNames,
                              ExportFormat format, const ChunkSink& sink) {
  const int k = memberships.columns;
  if (getSize(labels) != table.rows || !hasShape(memberships, table.rows, k) || !areAllBelow(labels, k)) {
    throwInputError("clusteringTableMismatch",
                    "These clusters do not fit the table's {}. Cluster this table first.",
                    formatCount(table.rows, "row"));
  }
  validateClusterNames(clusterNames, k);
  std::vector<Column> added = {
      {.name = "cluster", .type = ColumnType::categorical, .codes = {labels.begin(), labels.end()}}};
  if (hasAnyClusterName(clusterNames)) added.push_back(makeClusterNameColumn(labels, clusterNames, k));
  for (int cluster = 0; cluster < k; ++cluster) {
    added[0].categories.push_back(std::to_string(cluster + 1));
    Column& column = added.emplace_back(Column{.name = "membership_" + std::to_string(cluster + 1)});
    column.numbers.reserve(table.rows);
    for (int row = 0; row < table.rows; ++row) column.numbers.push_back(memberships[row][cluster]);
  }
  return makeExtendedFile(table, std::move(added), "-clusters", format, sink);
}

ExportedFile makeCentresFile(const NamedCentres& centres, std::span<const int> sizes,
                             std::span<const std::string> clusterNames) {
  const int width = getSize(centres.columns);
  const bool modes = hasShape(centres.modes, getSize(sizes), width);
  if (!modes && !hasShape(centres.means, getSize(sizes), width))
    throwInputError("invalidCentres", "These are not the centres of a clustering.");
  validateClusterNames(clusterNames, getSize(sizes));
  const bool hasNames = hasAnyClusterName(clusterNames);
  std::vector<std::string> names = centres.columns;
  names.emplace_back("cluster");
  if (hasNames) names.emplace_back("cluster_name");
  names.emplace_back("rows");
  makeNamesUnique(names);
  std::ranges::rotate(names, names.begin() + width);
  CsvWriter writer;
  for (const std::string& name : names) writer.writeText(name);
  writer.endRow();
  for (int cluster = 0; cluster < getSize(sizes); ++cluster) {
    writer.writeNumber(cluster + 1);
    if (hasNames) writer.writeText(getClusterName(clusterNames, cluster));
    writer.writeNumber(sizes[cluster]);
    for (int c = 0; c < width; ++c) {
      if (!modes) {
        writer.writeNumber(centres.means[cluster][c]);
      } else {
        writer.writeText(centres.modes[cluster][c] == "?" ? "" : centres.modes[cluster][c]);
      }
    }
    writer.endRow();
  }
  return makeFile("-centres.csv", std::move(writer).finish());
}

ExportedFile makeRankingFile(const Table& table, const Selection& selection) {
  const std::vector<std::string> names = getFeatureNames(table);
  if (selection.scores.size() != names.size() || !areAllBelow(selection.ranking, getSize(names))) {
    throwInputError("rankingTableMismatch", "This ranking does not fit the table's {}.",
                    formatCount(getSize(names), "feature"));
  }
  CsvWriter writer;
  for (const char* heading : {"rank", "feature", selection.scoreName.c_str(), "chosen"})
    writer.writeText(heading);
  writer.endRow();
  for (int index = 0; index < getSize(selection.ranking); ++index) {
    writer.writeNumber(index + 1);
    writer.writeText(names[selection.ranking[index]]);
    writer.writeNumber(selection.scores[selection.ranking[index]]);
    writer.writeText(index < getSize(selection.features) ? "yes" : "no");
    writer.endRow();
  }
  return makeFile("-ranking.csv", std::move(writer).finish());
}

ExportedFile makeFeaturesFile(const Table& table, std::span<const int> features, std::span<const int> rows,
                              const std::string& stem, ExportFormat format) {
  const std::vector<int> sources = getFeatureColumns(table);
  const std::vector<std::string> names = getFeatureNames(table);
  Table cut;
  for (const int feature : features) {
    const Column& source = table.columns[sources[feature]];
    const auto siblings = std::ranges::equal_range(sources, sources[feature]);
    if (siblings.size() == 1 && source.type != ColumnType::multi_select) {
      cut.columns.push_back(copyWithDeclaredValues(table, sources[feature]));
      continue;
    }
    const int level = feature - static_cast<int>(siblings.begin() - sources.begin());
    cut.columns.push_back({.name = names[feature], .numbers = getIndicators(source, level)});
  }
  if (const Column* classes = table.findColumnByRole(Role::class_)) {
    cut.columns.push_back(copyWithDeclaredValues(table, static_cast<int>(classes - table.columns.data())));
  }
  std::vector<std::string> unique = getColumnNames(cut);
  makeNamesUnique(unique);
  std::vector<const Column*> columns;
  for (Column& column : cut.columns) {
    column.name = unique[columns.size()];
    columns.push_back(&column);
  }
  return makeColumnsFile({columns, rows}, stem, format);
}

}  // namespace formicarium
