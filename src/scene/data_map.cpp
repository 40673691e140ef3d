#include "scene/data_map.hpp"

#include <fmt/format.h>
#include <cctype>

#include <algorithm>

#include "base/indices.hpp"
#include "base/random.hpp"
#include "base/text_format.hpp"

namespace formicarium {
namespace {

std::vector<int> sampleMapRows(int rows) {
  if (rows <= DataProjector::maxRows) return makeIndexRange(rows);
  std::vector<int> sample = Random(1).sample(rows, DataProjector::maxRows);
  std::ranges::sort(sample);
  return sample;
}

/// Ascending in preference.
enum class NameQuality { none, identifier, words, titledName };

NameQuality rateAsRowNames(const Column& column, int rowCount) {
  const int distinctCount = getSize(column.categories);
  const bool unused = column.role == Role::ignored || column.role == Role::descriptive;
  if (!unused || distinctCount == 0 || 2 * distinctCount < rowCount) return NameQuality::none;
  std::string title = column.name;
  for (char& c : title) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const std::size_t position = title.rfind("name");
  if (position != std::string::npos && !std::isalpha(static_cast<unsigned char>(title[position + 4])))
    return NameQuality::titledName;
  if (10 * distinctCount < 9 * rowCount) return NameQuality::none;
  const std::string& sample = column.categories[0];
  const auto digitCount = std::ranges::count_if(sample, [](unsigned char c) { return std::isdigit(c) != 0; });
  const bool isTimestamp = digitCount >= 6 && sample.find(':') != std::string::npos;
  if (isTimestamp) return NameQuality::none;
  // A long text is a comment.
  constexpr int maxNameSize = 32;
  return digitCount == 0 && getSize(sample) <= maxNameSize ? NameQuality::words : NameQuality::identifier;
}

}  // namespace

std::vector<std::string> getColumnNames(const ClusterSpace& space) {
  std::vector<std::string> names;
  for (int j = 0; j < space.model->getColumnCount(); ++j) names.push_back(space.model->getColumnName(j));
  return names;
}

std::string getRowName(const Table& table, int row) {
  const Column* best = nullptr;
  NameQuality bestQuality = NameQuality::none;
  for (const Column& column : table.columns) {
    const NameQuality quality = rateAsRowNames(column, table.rows);
    if (quality <= bestQuality || column.codes[row] < 0) continue;
    best = &column;
    bestQuality = quality;
  }
  return best ? best->categories[best->codes[row]] : "Row " + formatInteger(row + 1);
}

int getRowClass(const Table& table, int row) {
  const Column* classes = table.findColumnByRole(Role::class_);
  return classes ? classes->codes[row] : Column::missingCode;
}

DataProjector::DataProjector(const ClusterSpace& space)
    : space_(space), rows_(sampleMapRows(space.rowCount())), components_(space, rows_) {}

DataMap DataProjector::makeMap(MapColumns requested) const {
  const int count = space_.model->getColumnCount();
  if (std::min(requested.x, requested.y) < 0 || std::max(requested.x, requested.y) >= count)
    requested = space_.model->getDescription().plotsColumns ? MapColumns{0, count - 1} : MapColumns{};
  return {requested, makeAxis(0, requested.x), makeAxis(1, requested.y)};
}

MapAxis DataProjector::makeAxis(int side, int column) const {
  MapAxis axis;
  if (column < 0) {
    axis.title = fmt::format("component {} ({:.0f}% of variance)", side + 1,
                             100 * components_.getExplainedFraction(side));
    for (const int row : rows_) axis.values.push_back(static_cast<float>(components_.projectRow(side, row)));
    return axis;
  }
  ColumnProjection projection = space_.model->projectRowsOnColumn(rows_, column);
  axis.title = space_.model->getColumnName(column);
  axis.categories = std::move(projection.categories);
  // Without jitter, all rows of one category would be a single dot.
  Random jitter(1, {side});
  for (const double position : projection.positions)
    axis.values.push_back(
        static_cast<float>(position + (axis.categories.empty() ? 0 : 0.6 * (jitter.nextUniform() - 0.5))));
  return axis;
}

std::vector<float> DataProjector::projectCentres(int side, int column, const Centres& centres) const {
  std::vector<double> positions;
  if (column >= 0) positions = space_.model->projectCentresOnColumn(centres, column);
  for (int l = getSize(positions); l < centres.count(); ++l)
    positions.push_back(components_.projectCentre(side, centres, l));
  return {positions.begin(), positions.end()};
}

void DataProjector::projectCentres(const Centres& centres, MapColumns columns,
                                   ClusteringViewData& viewData) const {
  viewData.centreX = projectCentres(0, columns.x, centres);
  viewData.centreY = projectCentres(1, columns.y, centres);
}

}  // namespace formicarium
