#pragma once

#include "data/table.hpp"

namespace formicarium {

/// What a table's features are. A few whole numbers that repeat, such as grades from 1 to 5, count as
/// categories, unless the table has only numbers and at least as many columns of measurements.
enum class TableKind { categorical, numeric, mixed };

TableKind inferTableKind(const Table& table);

}  // namespace formicarium
