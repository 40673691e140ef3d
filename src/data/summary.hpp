#pragma once

#include "data/table_description.hpp"

// A table that `readTable` gave, described for its user.

namespace formicarium {

TableSummary summariseTable(const Table& table);
ColumnInfo describeColumn(const Table& table, int column);
ColumnSummary summariseColumn(const Table& table, int column);

}  // namespace formicarium
