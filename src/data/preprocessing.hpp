#pragma once

#include "data/table_description.hpp"

namespace formicarium {

/// What scaling for selection changes in `table` or leaves out.
std::vector<Diagnostic> describeScaling(const Table& table);

/// Prepares `table` for each family of methods, and keeps only what they say of it.
Preparation describePreparation(const Table& table, int bins, bool scaled);

}  // namespace formicarium
