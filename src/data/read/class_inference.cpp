#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "data/column_conversion.hpp"
#include "data/columns.hpp"
#include "data/read/names.hpp"
#include "data/read/role_inference.hpp"

namespace formicarium {
namespace {

Column toCategorical(Column column) {
  makeCategorical(column);
  return column;
}

/// A column as one number per row: its value, or whether the row has the first row's category.
double getValue(const Column& column, int row) {
  return column.type == ColumnType::numeric ? column.numbers[row] : column.codes[row] == 0 ? 1 : 0;
}

/// The share of the variance of `other` that lies between the categories of `classes`.
double computeExplainedFraction(const Column& other, const Column& classes) {
  std::vector<double> sums(classes.categories.size());
  std::vector<double> counts(sums.size());
  double sum = 0;
  double squares = 0;
  double count = 0;
  const int stride = 1 + getSize(classes.codes) / 5000;
  for (int row = 0; row < getSize(classes.codes); row += stride) {
    if (isMissing(other, row) || isMissing(classes, row)) continue;
    const double value = getValue(other, row);
    sums[classes.codes[row]] += value;
    ++counts[classes.codes[row]];
    sum += value;
    squares += value * value;
    ++count;
  }
  double between = -sum * sum / count;
  for (std::size_t k = 0; k < sums.size(); ++k) between += counts[k] > 0 ? sums[k] * sums[k] / counts[k] : 0;
  const double total = squares - sum * sum / count;
  return total > 1e-9 * squares ? between / total : 0;
}

bool isText(const Column& column) { return column.type != ColumnType::numeric; }

/// How much `column` explains of the usable columns between the first and the last, for each bit of its own.
double computeAssociation(const Table& table, const Column& column, std::span<const int> usable) {
  const Column classes = toCategorical(column);
  const double byChance = (getSize(classes.categories) - 1.0) / table.rows;
  double total = 0;
  for (int i = 1; i < std::min(getSize(usable) - 1, 200); ++i)
    total += std::max(0.0, computeExplainedFraction(table.columns[usable[i]], classes) - 3 * byChance);
  return total / std::log2(getSize(classes.categories));
}

/// UCI's files have the class at either end, and more often last.
bool isFirstBetter(const Table& table, const ReadDiagnostics& notes, std::span<const int> usable) {
  const Column& first = table.columns[usable.front()];
  const Column& last = table.columns[usable.back()];
  if (isText(first) != isText(last)) return findOnlyTextColumn(table, notes, usable) == usable.front();
  if ((missingCount(first) > 0) != (missingCount(last) > 0)) return missingCount(last) > 0;
  return computeAssociation(table, first, usable) > 1.25 * computeAssociation(table, last, usable);
}

ClassInference inferHeaderlessClass(const Table& table, const ReadDiagnostics& notes,
                                    std::span<const int> usable) {
  const bool isFirstPossible = hasClassValues(table, notes, usable.front());
  if (hasClassValues(table, notes, usable.back())) {
    if (!isFirstPossible || !isFirstBetter(table, notes, usable))
      return {usable.back(), "It comes last and has few values."};
    return {usable.front(),
            "It comes first, has few values, and says more about the other columns than the last one does."};
  }
  if (const int c = findOnlyTextColumn(table, notes, usable); c >= 0 && hasClassValues(table, notes, c))
    return {c, "It is the only column of words, and has few values."};
  if (isFirstPossible) return {usable.front(), "It comes first and has few values."};
  return {-1, "No column looks like a class."};
}

/// Whether the first rows of `column` have exactly two distinct values.
bool startsBinary(const Column& column) {
  if (isText(column)) return column.categories.size() == 2;
  const auto end = column.numbers.begin() + std::min(getSize(column.numbers), 100);
  return distinctCount({.numbers = {column.numbers.begin(), end}}, 3) == 2;
}

}  // namespace

bool hasClassValues(const Table& table, const ReadDiagnostics& notes, int c, Hint hint) {
  const Column& column = table.columns[c];
  if (column.type == ColumnType::multi_select) return false;
  const bool isWhole =
      std::ranges::all_of(column.numbers, [](double x) { return std::isnan(x) || x == std::floor(x); });
  if (hint == Hint::certain) return isWhole || distinctCount(column, 21) <= 20;
  const bool declaredNumeric = notes.columns[c].declared && !isText(column);
  if (!isWhole || notes.columns[c].nonNumeric || (declaredNumeric && hint < Hint::strong)) return false;
  const int maxCount = isText(column) || hint == Hint::strong ? 100 : 30;
  const int distinct = distinctCount(column, maxCount + 1);
  if (distinct > maxCount) return false;
  const int present = table.rows - missingCount(column);
  if (hint == Hint::strong) return isText(column) || distinct <= std::max(2, present / 2);
  const int repeatLimit = isText(column) ? (present < 12 ? present - 1 : present / 2)
                                         : std::max(present / 4, present >= 4 ? 2 : 0);
  return distinct >= 2 && distinct <= repeatLimit && present * 2 > table.rows;
}

int findNamedClass(const Table& table, const ReadDiagnostics& notes, std::span<const int> usable,
                   Hint minHint) {
  int best = -1;
  for (const int c : usable) {
    const Hint hint = getClassHint(table.columns[c].name);
    if (hint < minHint || !hasClassValues(table, notes, c, hint)) continue;
    best = c;
    minHint = hint;
  }
  if (best < 0 || isText(table.columns[best])) return best;
  // Of a class in words and its copy in numbers, the words are more informative.
  for (const int c : usable) {
    const Column& column = table.columns[c];
    if (isText(column) && getClassHint(column.name) >= Hint::strong && isCopy(table.columns[best], column))
      return c;
  }
  return best;
}

int findOnlyTextColumn(const Table& table, const ReadDiagnostics& notes, std::span<const int> usable) {
  int found = -1;
  for (const int c : usable) {
    if (!isText(table.columns[c]) || notes.columns[c].nonNumeric) continue;
    if (found >= 0) return -1;
    found = c;
  }
  return found;
}

ClassInference inferClassColumn(const Table& table, const ReadDiagnostics& notes,
                                std::span<const int> usable) {
  for (int c = 0; c < getSize(table.columns); ++c) {
    if (notes.columns[c].declaredRole == Role::class_) return {c, notes.columns[c].declaredRoleReason};
  }
  if (usable.size() < 2) return {-1, "There is no column to spare."};
  if (!notes.named) return inferHeaderlessClass(table, notes, usable);
  if (usesVersion1Rules(notes.options)) return inferVersion1Class(table, notes, usable);
  if (const int c = findNamedClass(table, notes, usable, Hint::strong); c >= 0)
    return {c, "Its name says so, and it has few values."};
  if (notes.arff && hasClassValues(table, notes, usable.back()))
    return {usable.back(), "It is the last attribute, which is the class by ARFF's convention."};
  if (notes.arff && findOnlyTextColumn(table, notes, usable) == 0 && hasClassValues(table, notes, 0))
    return {0, "It is the first attribute and the only nominal one, as in files converted from LIBSVM."};
  return {-1, "No column is named as a class, so every column is a feature."};
}

std::vector<std::string> findClassCandidates(const Table& table) {
  constexpr int maxCandidateCount = 5;
  constexpr int maxExaminedCount = 40;
  std::multimap<int, int, std::greater<>> columnsByScore;
  bool isLast = true;
  for (int c = getSize(table.columns) - 1; c >= 0; --c) {
    const Column& column = table.columns[c];
    if (column.role == Role::ignored || column.role == Role::group) continue;
    const int score = (column.role == Role::class_ ? 100 : 0) + (isOutcomeName(column.name) ? 8 : 0) +
                      (getClassHint(column.name) != Hint::none ? 6 : 0) +
                      (std::exchange(isLast, false) ? 3 : 0) + (startsBinary(column) ? 2 : 0) +
                      (column.type == ColumnType::categorical ? 1 : 0);
    columnsByScore.emplace(score, c);
  }
  std::vector<std::string> names;
  int examinedCount = 0;
  for (const auto& [score, c] : columnsByScore) {
    if (getSize(names) == maxCandidateCount || ++examinedCount > maxExaminedCount) break;
    const Column& column = table.columns[c];
    if (column.role == Role::class_ || hasClassValues(table, *table.notes, c)) names.push_back(column.name);
  }
  return names;
}

bool isCopy(const Column& column, const Column& classes) {
  const int count = getSize(classes.categories);
  const int rows = getSize(classes.codes);
  if (count < 2 || rows < 2 * count || distinctCount(column, count + 1) != count) return false;
  std::vector<double> valueOfClass(count, NAN);
  int compared = 0;
  for (int row = 0; row < rows; ++row) {
    if (isMissing(column, row) || isMissing(classes, row)) continue;
    const double value = column.type == ColumnType::numeric ? column.numbers[row] : column.codes[row];
    double& expected = valueOfClass[classes.codes[row]];
    if (std::isnan(expected)) expected = value;
    if (expected != value) return false;
    ++compared;
  }
  return compared * 2 > rows && distinctCount({.numbers = valueOfClass}) == count;
}

}  // namespace formicarium
