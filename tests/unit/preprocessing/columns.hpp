#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "data/table.hpp"

namespace formicarium {

inline Column makeNumbers(std::string name, std::vector<double> values) {
  return {.name = std::move(name), .numbers = std::move(values)};
}

/// Code 0 is the category "a", 1 is "b", and so on.
inline Column makeCategories(std::string name, std::vector<int> codes, Role role = Role::feature) {
  Column column{.name = std::move(name), .type = ColumnType::categorical, .role = role};
  for (int code = 0; code <= std::ranges::max(codes); ++code) {
    column.categories.emplace_back(1, static_cast<char>('a' + code % 26));
  }
  column.codes = std::move(codes);
  return column;
}

inline Table makeTable(std::vector<Column> columns) {
  const int rows = std::max(getSize(columns[0].numbers), getSize(columns[0].codes));
  return {rows, std::move(columns)};
}

}  // namespace formicarium
