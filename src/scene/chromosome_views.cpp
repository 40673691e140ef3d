#include "scene/chromosome_views.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/argsort.hpp"
#include "base/indices.hpp"

namespace formicarium {
namespace {

constexpr int maxColumns = 120;
constexpr int minColumns = 16;
/// Each may be a box in every frame, and there are parents and children.
constexpr int maxPopulationCells = 14'000;

/// `count` of the map's rows, evenly spread over the classes and along the first component.
std::vector<int> sampleEvenRows(const DataProjector& map, int count) {
  std::vector<double> keys;
  for (const int row : map.getRows())
    keys.push_back(4.0 * getRowClass(*map.getSpace().table, row) + std::atan(map.getFirstComponent(row)));
  const std::vector<int> order = argsort(keys);
  std::vector<int> rows;
  for (int i = 0; i < count; ++i)
    rows.push_back(map.getRows()[order[(2 * i + 1) * getSize(order) / (2 * count)]]);
  return rows;
}

/// Within each class, the next row is the one nearest to the last few. Following just the last would wander
/// out of a dense region before exhausting it.
std::vector<int> orderByNearestNeighbour(const ClusterSpace& space, const std::vector<int>& rows) {
  constexpr double memory = 0.7;
  const Matrix<double> distances = space.model->computeRowDistances(rows, rows);
  const auto classAt = [&](int position) { return getRowClass(*space.table, rows[position]); };
  std::vector<int> remaining = makeIndexRange(getSize(rows));
  std::vector<double> smoothedDistances(rows.size());
  std::vector<int> chain;
  while (!remaining.empty()) {
    const auto classEnd =
        std::ranges::find_if(remaining, [&](int i) { return classAt(i) != classAt(remaining[0]); });
    const auto next = std::ranges::min_element(remaining.begin(), classEnd, {},
                                               [&](int i) { return smoothedDistances[i]; });
    for (int i = 0; i < getSize(rows); ++i)
      smoothedDistances[i] = memory * smoothedDistances[i] + distances[*next][i];
    chain.push_back(rows[*next]);
    remaining.erase(next);
  }
  return chain;
}

}  // namespace

ChromosomeViewBuilder::ChromosomeViewBuilder(const DataProjector& map, int k, int population) {
  const Table& table = *map.getSpace().table;
  const int columns = std::clamp(maxPopulationCells / (k * population), minColumns, maxColumns);
  rows_ = orderByNearestNeighbour(map.getSpace(), sampleEvenRows(map, std::min(columns, table.rows)));
  const Column* classes = table.findColumnByRole(Role::class_);
  const bool byClass = classes && getSize(classes->categories) == k;
  for (int column = 0; column < getSize(rows_); ++column)
    anchorColours_.push_back(byClass ? classes->codes[rows_[column]] : column * k / getSize(rows_));
}

std::vector<int> ChromosomeViewBuilder::assignColours(const Matrix<double>& memberships) const {
  const int k = memberships.columns;
  // Columns weigh very slightly more to the left, which settles ties without regard to the numbering.
  std::vector<double> overlaps(static_cast<std::size_t>(k) * k);
  std::vector<double> weights(k);
  for (int column = 0; column < memberships.rows; ++column) {
    for (int cluster = 0; cluster < k; ++cluster) {
      const double weight = memberships[column][cluster] * (1 + 1e-3 / std::sqrt(column + 2));
      weights[cluster] -= weight;
      if (anchorColours_[column] >= 0) overlaps[cluster * k + anchorColours_[column]] -= weight;
    }
  }
  std::vector<int> colours(k, -1);
  std::vector<bool> taken(k);
  const auto give = [&](int cluster, int colour) {
    if (colours[cluster] >= 0 || taken[colour]) return;
    colours[cluster] = colour;
    taken[colour] = true;
  };
  for (const int claim : argsort(overlaps)) {
    if (overlaps[claim] < 0) give(claim / k, claim % k);
  }
  for (const int cluster : argsort(weights)) {
    for (int colour = 0; colours[cluster] < 0; ++colour) give(cluster, colour);
  }
  return colours;
}

void ChromosomeViewBuilder::markChanges(const ChildChanges& changes, std::span<const int> colours,
                                        ChromosomeView& strip) const {
  strip.mutatedRows = getSize(changes.mutatedRows);
  for (int column = 0; column < getSize(rows_); ++column) {
    if (std::ranges::binary_search(changes.mutatedRows, rows_[column]))
      strip.mutatedColumns.push_back(column);
  }
  for (int cluster = 0; cluster < getSize(changes.fromMate); ++cluster) {
    if (changes.fromMate[cluster] >= 0) strip.fromMate.push_back(colours[cluster]);
  }
  std::ranges::sort(strip.fromMate);
  if (changes.jump) strip.jumped = colours[changes.jump->cluster];
  strip.entriesImproved = changes.entriesImproved;
  strip.emStepCount = changes.emStepCount;
}

std::vector<ChromosomeView> ChromosomeViewBuilder::makeChromosomeViews(const ClusterPopulation& population,
                                                                       PopulationKind populationKind) const {
  std::vector<ChromosomeView> strips;
  for (const Chromosome& chromosome : population.getChromosomes(populationKind)) {
    const int index = getSize(strips);
    const Matrix<double> memberships = population.getMemberships(populationKind, index, rows_);
    const std::vector<int> colours = assignColours(memberships);
    ChromosomeView strip{chromosome, std::vector<std::uint8_t>(memberships.values.size())};
    for (int column = 0; column < memberships.rows; ++column) {
      for (int cluster = 0; cluster < memberships.columns; ++cluster) {
        strip.shares[column * memberships.columns + colours[cluster]] =
            static_cast<std::uint8_t>(std::lround(255 * memberships[column][cluster]));
      }
    }
    if (populationKind == PopulationKind::children) markChanges(population.getChanges(index), colours, strip);
    strips.push_back(std::move(strip));
  }
  return strips;
}

}  // namespace formicarium
