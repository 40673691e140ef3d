#pragma once

#include <cstdint>
#include <vector>

#include "data/read/column_builder.hpp"

namespace formicarium {

/// The rows of `body` as columns, in tab-separated text. Throws InputError for rows of different widths,
/// unless `padRows` is set. A first row that is one cell short gets an empty corner cell.
std::vector<std::uint8_t> transposeText(const TableBody& body, bool padRows);

}  // namespace formicarium
