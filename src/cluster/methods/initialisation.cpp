#include "cluster/methods/initialisation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text_format.hpp"
#include "cluster/kernels/category_weights.hpp"
#include "cluster/kernels/mode_simd.hpp"
#include "cluster/model/split_fields.hpp"
#include "data/cells.hpp"

namespace formicarium {
namespace {

Centres parseRows(const ClusterSpace& space, std::string_view text) {
  std::vector<int> rows;
  for (const std::string_view field : splitFields(text, ',')) {
    const double row = parsePlainNumber(field).value_or(0);
    if (row < 1 || row > space.rowCount() || row != std::floor(row)) {
      throwInputError("invalidStartRows",
                      "start-rows must be row numbers from 1 to {}, with commas between them, not \"{}\".",
                      space.rowCount(), field);
    }
    rows.push_back(static_cast<int>(row) - 1);
  }
  return space.model->makeCentresAtRows(rows);
}

/// The number of rows in each slot.
CategoryWeights computeFrequencies(const CategorySpace& space) {
  return {space, 1, std::vector<std::uint16_t>(space.patternCount())};
}

int findArgmax(const std::vector<double>& values) {
  return static_cast<int>(std::ranges::max_element(values) - values.begin());
}

}  // namespace

std::optional<Centres> parseGivenStart(const ClusterSpace& space, const Settings& settings) {
  const auto isGiven = [&](const char* id) { return settings.contains(id) && !settings.getText(id).empty(); };
  if (isGiven("start-rows") && isGiven("centres"))
    throwInputError("conflictingStarts", "Give start-rows or centres, not both.");
  if (isGiven("start-rows")) return parseRows(space, settings.getText("start-rows"));
  if (isGiven("centres")) return space.model->parseCentres(settings.getText("centres"));
  return std::nullopt;
}

std::vector<int> drawDistinctRows(const ClusterSpace& space, int k, Random& random) {
  std::vector<int> rows = random.sample(getSize(space.getDistinctRows()), k);
  for (int& row : rows) row = space.getDistinctRows()[row];
  return rows;
}

std::vector<int> makeRandomPartition(int rows, int k, Random& random) {
  std::vector<int> labels(rows);
  for (int row = 0; row < rows; ++row) labels[row] = row < k ? row : random.nextInt(k);
  random.shuffle(labels);
  return labels;
}

std::vector<int> selectHuangRows(const CategorySpace& space, int k, Random& random) {
  std::vector<int> rows;
  std::vector<int> mode(space.attributeCount());
  std::vector<std::uint16_t> distances(space.lowBytes.columns);
  while (getSize(rows) < k) {
    for (int j = 0; j < getSize(mode); ++j) mode[j] = space.getRow(random.nextInt(space.rowCount()))[j];
    countMismatches(space, mode, distances);
    for (const int row : rows) distances[space.patternByRow[row]] = UINT16_MAX;
    const auto nearest = std::min_element(distances.begin(), distances.begin() + space.patternCount());
    rows.push_back(space.firstRow[nearest - distances.begin()]);
  }
  return rows;
}

std::vector<int> selectCaoRows(const CategorySpace& space, int k) {
  const CategoryWeights categoryWeights = computeFrequencies(space);
  std::vector<double> density(space.patternCount());
  for (int i = 0; i < getSize(density); ++i) {
    for (int j = 0; j < space.attributeCount(); ++j)
      density[i] += categoryWeights.getWeight(0, space.firstSlot[j] + space.patterns[i][j]);
  }
  std::vector<int> rows{space.firstRow[findArgmax(density)]};
  std::vector<double> fitness(density.size(), INFINITY);
  std::vector<std::uint16_t> distances(space.lowBytes.columns);
  while (getSize(rows) < k) {
    countMismatches(space, space.getRow(rows.back()), distances);
    for (int i = 0; i < getSize(fitness); ++i) fitness[i] = std::min(fitness[i], density[i] * distances[i]);
    rows.push_back(space.firstRow[findArgmax(fitness)]);
  }
  return rows;
}

void KMeansPlusPlusInit::addRow(const ClusterSpace& space) {
  std::vector<int> drawn;
  if (rows_.empty()) {
    nearest_.assign(space.rowCount(), INFINITY);
    drawn.push_back(random_.nextInt(space.rowCount()));
  }
  while (!rows_.empty() && getSize(drawn) < trialCount_) drawn.push_back(random_.drawRoulette(nearest_));
  const Matrix<double> distances =
      space.model->computeDistances(space.model->makeCentresAtRows(drawn), makeIndexRange(space.rowCount()));
  std::vector<double> saving(drawn.size());
  for (int row = 0; row < distances.rows; ++row) {
    for (int t = 0; t < distances.columns; ++t) saving[t] -= std::min(nearest_[row], distances[row][t]);
  }
  const int best = findArgmax(saving);
  for (int row = 0; row < distances.rows; ++row)
    nearest_[row] = std::min(nearest_[row], distances[row][best]);
  rows_.push_back(drawn[best]);
}

std::vector<ClusterNote> reseedCentres(const ClusterSpace& space, Centres& centres,
                                       std::span<const int> empty) {
  if (empty.empty()) return {};
  const std::vector<int>& rows = space.getDistinctRows();
  std::vector<double> nearest(rows.size(), INFINITY);
  const auto updateNearest = [&](const Matrix<double>& distances, int cluster) {
    for (int i = 0; i < distances.rows; ++i) nearest[i] = std::min(nearest[i], distances[i][cluster]);
  };
  const Matrix<double> distances = space.model->computeDistances({centres.modes, centres.means}, rows);
  for (int l = 0; l < centres.count(); ++l) {
    if (std::ranges::count(empty, l) == 0) updateNearest(distances, l);
  }
  std::vector<ClusterNote> notes;
  for (const int cluster : empty) {
    const int row = rows[findArgmax(nearest)];
    const Centres seed = space.model->makeCentresAtRows({&row, 1});
    centres.setCentre(cluster, seed);
    updateNearest(space.model->computeDistances(seed, rows), 0);
    notes.push_back({ClusterNoteKind::reseeded,
                     fmt::format("Cluster {} had no rows of its own, so its centre moved to row {}, the "
                                 "furthest from all other centres.",
                                 cluster + 1, formatInteger(row + 1)),
                     {cluster},
                     row});
  }
  return notes;
}

}  // namespace formicarium
