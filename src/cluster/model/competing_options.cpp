#include "cluster/model/competing_options.hpp"

#include <algorithm>
#include <cmath>

#include "base/matrix.hpp"
#include "base/random.hpp"

namespace formicarium {
namespace {

constexpr double significantZ = 3;

std::vector<int> getSelectedOptions(const Column& column, int row) {
  std::vector<int> selected;
  for (int option = 0; option < getSize(column.options); ++option) {
    if (column.hasOption(row, option)) selected.push_back(option);
  }
  return selected;
}

bool hasCompetingOptions(const Column& column) {
  if (column.role != Role::feature || column.type != ColumnType::multi_select) return false;
  const int optionCount = getSize(column.options);
  auto pairCounts = Matrix<double>::makeFilled(optionCount, optionCount);
  double rowCount = 0;
  for (int row = 0; row < getSize(column.codes); ++row) {
    if (column.codes[row] == Column::missingCode) continue;
    ++rowCount;
    const std::vector<int> selected = getSelectedOptions(column, row);
    for (const int a : selected) {
      for (const int b : selected) ++pairCounts[a][b];
    }
  }
  double zSum = 0;
  int pairCount = 0;
  for (int a = 0; a < optionCount; ++a) {
    for (int b = 0; b < a; ++b) {
      const double countA = pairCounts[a][a];
      const double countB = pairCounts[b][b];
      const double varianceProduct = countA * (rowCount - countA) * countB * (rowCount - countB);
      if (varianceProduct == 0) continue;
      // The phi coefficient times the square root of the row count is standard normal under independence.
      const double z =
          (rowCount * pairCounts[a][b] - countA * countB) * std::sqrt(rowCount / varianceProduct);
      if (z > significantZ) return false;
      zSum += z;
      ++pairCount;
    }
  }
  return zSum < -significantZ * std::sqrt(pairCount);
}

Column drawOneOption(const Column& column, Random random) {
  Column reduced{.name = column.name, .type = ColumnType::categorical, .categories = column.options};
  const int noOptionCode = getSize(column.options);
  reduced.categories.emplace_back();
  reduced.codes = column.codes;
  for (int row = 0; row < getSize(column.codes); ++row) {
    if (column.codes[row] == Column::missingCode) continue;
    const std::vector<int> selected = getSelectedOptions(column, row);
    reduced.codes[row] = selected.empty() ? noOptionCode : selected[random.nextInt(getSize(selected))];
  }
  return reduced;
}

}  // namespace

std::shared_ptr<const Table> reduceCompetingOptions(std::shared_ptr<const Table> table) {
  if (std::ranges::none_of(table->columns, hasCompetingOptions)) return table;
  Table reduced{.rows = table->rows};
  for (const Column& column : table->columns) {
    const Random random(0, {getSize(reduced.columns)});
    reduced.columns.push_back(hasCompetingOptions(column) ? drawOneOption(column, random) : column);
  }
  return std::make_shared<const Table>(std::move(reduced));
}

}  // namespace formicarium
