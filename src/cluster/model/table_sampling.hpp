#pragma once

#include <memory>
#include <span>

#include "base/random.hpp"
#include "data/table.hpp"

namespace formicarium {

/// Returns `rows` of the table's features. The columns keep all their categories.
std::shared_ptr<const Table> selectFeatureRows(const Table& table, std::span<const int> rows);

/// Returns the features, each permuted independently. This keeps every column's distribution, and removes all
/// association between columns.
std::shared_ptr<const Table> shuffleFeatures(const Table& table, Random random);

}  // namespace formicarium
