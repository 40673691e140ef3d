#pragma once

#include <string>
#include <vector>

#include "data/table.hpp"

namespace formicarium {

/// A column of new rows, as text. An empty cell is missing.
struct TextColumn {
  std::string name;
  std::vector<std::string> cells;
};

/// Makes every column categorical. An encoding parses the numbers of the columns that it expects to be
/// numeric.
Table makeTextTable(const std::vector<TextColumn>& columns);

}  // namespace formicarium
