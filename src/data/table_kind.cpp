#include "data/table_kind.hpp"

#include <algorithm>
#include <cmath>

#include "data/category_encoding.hpp"
#include "data/column_conversion.hpp"

namespace formicarium {
namespace {

enum class NumberKind { constant, codes, continuous };

/// Numbers are codes when they are whole, few, and repeated.
NumberKind inferNumberKind(const std::vector<double>& numbers) {
  std::vector<double> seen;
  for (const double value : numbers) {
    if (std::isnan(value) || std::ranges::count(seen, value) > 0) continue;
    seen.push_back(value);
    if (getSize(seen) > CategoryEncoding::maxLevels) return NumberKind::continuous;
  }
  if (seen.size() < 2) return NumberKind::constant;
  const bool whole = std::ranges::all_of(seen, [](double value) { return value == std::floor(value); });
  const bool repeated = seen.size() == 2 || 2 * seen.size() <= numbers.size();
  return whole && repeated ? NumberKind::codes : NumberKind::continuous;
}

}  // namespace

TableKind inferTableKind(const Table& table) {
  int continuous = 0;
  int codes = 0;
  bool words = false;
  for (const Column& column : table.columns) {
    if (column.role != Role::feature) continue;
    words |= column.categories.size() > 1 && !hasNumericLevels(column);
    const NumberKind kind = inferNumberKind(column.numbers);
    continuous += kind == NumberKind::continuous;
    codes += kind == NumberKind::codes;
  }
  if (continuous == 0) return TableKind::categorical;
  return words || codes > continuous ? TableKind::mixed : TableKind::numeric;
}

}  // namespace formicarium
