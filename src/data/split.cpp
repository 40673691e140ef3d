#include "data/split.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/text_format.hpp"
#include "data/scaling.hpp"

namespace formicarium {
namespace {

/// Rows that must stay together: a group, or a single row.
struct RowGroup {
  int rows = 0;
  std::map<int, int> classCounts;
};

struct Population {
  std::vector<int> rows;
  std::vector<int> unitOfRow;  ///< Parallel to `rows`.
  std::vector<RowGroup> units;
  std::vector<int> classTotals;

  /// `unit` is an existing unit, or `getSize(units)` for a new one.
  void add(int row, int unit, int label) {
    if (unit == getSize(units)) units.emplace_back();
    if (label >= getSize(classTotals)) classTotals.resize(label + 1);
    rows.push_back(row);
    unitOfRow.push_back(unit);
    ++units[unit].rows;
    ++units[unit].classCounts[label];
    ++classTotals[label];
  }
};

/// The rows of `table` that have a class, in at least `parts` units.
Population makePopulation(const Table& table, int parts, bool stratified) {
  const Column* classes = stratified ? table.findColumnByRole(Role::class_) : nullptr;
  const Column* groups = table.findColumnByRole(Role::group);
  Population population;
  std::map<int, int> unitOfGroup;
  for (const int row : getUsableRows(table)) {
    int unit = getSize(population.units);
    if (groups != nullptr && groups->codes[row] != Column::missingCode) {
      unit = unitOfGroup.try_emplace(groups->codes[row], unit).first->second;
    }
    population.add(row, unit, classes != nullptr ? classes->codes[row] : 0);
  }
  const int units = getSize(population.units);
  if (units >= parts) return population;
  if (groups != nullptr) {
    throwInputError(
        "tooFewGroups",
        "The group column \"{}\" has {}, too few to split into {} parts. Use fewer parts, or no groups.",
        groups->name, formatCount(units, "group"), parts);
  }
  throwInputError(
      "tooFewRowsToSplit",
      "The table has {} with a class, too few to split into {} parts. Add rows, or use fewer parts.",
      formatCount(units, "row"), parts);
}

/// Random, but class by class, so that what one class leaves uneven the next evens out.
std::vector<int> makeAssignmentOrder(const Population& population, Random& random) {
  std::vector<int> order(population.units.size());
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  std::ranges::stable_sort(order, {},
                           [&](int unit) { return population.units[unit].classCounts.begin()->first; });
  return order;
}

/// Each unit's part. As in Sainte-Laguë's apportionment of seats, a unit goes to the part that is furthest
/// behind its quota of the unit's classes, and among equals to the emptiest.
std::vector<int> assignUnits(const Population& population, std::span<const double> fractions,
                             Random& random) {
  const int parts = getSize(fractions);
  auto classCountsByPart = Matrix<int>::makeFilled(parts, getSize(population.classTotals));
  std::vector<int> sizes(parts);
  std::vector<int> partOfUnit(population.units.size());
  int unitsLeft = getSize(population.units);
  int emptyParts = parts;
  for (const int index : makeAssignmentOrder(population, random)) {
    const RowGroup& unit = population.units[index];
    int best = 0;
    std::pair minLoad{std::numeric_limits<double>::infinity(), 0};
    for (int part = 0; part < parts; ++part) {
      if (unitsLeft == emptyParts && sizes[part] > 0) continue;
      double fullness = 0;
      for (const auto& [label, count] : unit.classCounts) {
        fullness += count * (classCountsByPart[part][label] + count / 2.0) / population.classTotals[label];
      }
      const std::pair load{fullness / fractions[part], sizes[part]};
      if (load < minLoad) {
        minLoad = load;
        best = part;
      }
    }
    if (sizes[best] == 0) --emptyParts;
    --unitsLeft;
    sizes[best] += unit.rows;
    for (const auto& [label, count] : unit.classCounts) classCountsByPart[best][label] += count;
    partOfUnit[index] = best;
  }
  return partOfUnit;
}

Split makeSplit(int part, const Population& population, std::span<const int> partOfUnit) {
  Split split;
  for (int at = 0; at < getSize(population.rows); ++at) {
    (partOfUnit[population.unitOfRow[at]] == part ? split.test : split.train).push_back(population.rows[at]);
  }
  return split;
}

std::vector<Split> makeFolds(const Population& population, int folds, Random& random) {
  if (folds < 2)
    throwInputError("tooFewFolds", "Cross-validation needs at least 2 folds and 2 rows, not {}.", folds);
  const std::vector<int> partOfUnit = assignUnits(population, std::vector<double>(folds, 1.0), random);
  std::vector<Split> splits;
  splits.reserve(folds);
  for (int fold = 0; fold < folds; ++fold) splits.push_back(makeSplit(fold, population, partOfUnit));
  return splits;
}

}  // namespace

Split makeHoldoutSplit(const Table& table, double trainFraction, Random& random, bool stratified) {
  if (!(trainFraction > 0 && trainFraction < 1)) {
    throwInputError("invalidTrainFraction", "The training share must lie between 0 and 1, not {}.",
                    trainFraction);
  }
  const Population population = makePopulation(table, 2, stratified);
  return makeSplit(1, population,
                   assignUnits(population, std::array{trainFraction, 1 - trainFraction}, random));
}

std::vector<Split> makeKFoldSplits(const Table& table, int folds, Random& random, bool stratified) {
  return makeFolds(makePopulation(table, folds, stratified), folds, random);
}

std::vector<Split> makeKFoldSplits(std::span<const int> classes, int folds, Random& random) {
  Population population;
  for (int row = 0; row < getSize(classes); ++row) population.add(row, row, classes[row]);
  return makeFolds(population, std::min(folds, getSize(classes)), random);
}

}  // namespace formicarium
