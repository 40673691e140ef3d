#include "cluster/model/table_sampling.hpp"

#include "base/indices.hpp"
#include "data/columns.hpp"

namespace formicarium {
namespace {

Column selectCells(const Column& column, std::span<const int> rows) {
  Column selected = copyWithoutCells(column);
  for (const int row : rows) {
    if (!column.numbers.empty()) selected.numbers.push_back(column.numbers[row]);
    if (!column.codes.empty()) selected.codes.push_back(column.codes[row]);
  }
  return selected;
}

}  // namespace

std::shared_ptr<const Table> selectFeatureRows(const Table& table, std::span<const int> rows) {
  Table selected{.rows = getSize(rows)};
  for (const Column& column : table.columns) {
    if (column.role == Role::feature) selected.columns.push_back(selectCells(column, rows));
  }
  return std::make_shared<const Table>(std::move(selected));
}

std::shared_ptr<const Table> shuffleFeatures(const Table& table, Random random) {
  Table shuffled{.rows = table.rows};
  std::vector<int> rows = makeIndexRange(table.rows);
  for (const Column& column : table.columns) {
    if (column.role != Role::feature) continue;
    random.shuffle(rows);
    shuffled.columns.push_back(selectCells(column, rows));
  }
  return std::make_shared<const Table>(std::move(shuffled));
}

}  // namespace formicarium
