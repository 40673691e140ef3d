#pragma once

#include <memory>

#include "data/table.hpp"

namespace formicarium {

/// Returns `table` with each multi-select feature whose options only compete replaced by a categorical one,
/// which holds one selected option of each row, drawn with a fixed seed.
///
/// Respondents who select one or two options make all options negatively correlated. A mixture assumes
/// independence within a cluster, so its criterion would count one group for each option. Options compete if
/// their correlations are significantly negative in total, and no pair is significantly positive.
std::shared_ptr<const Table> reduceCompetingOptions(std::shared_ptr<const Table> table);

}  // namespace formicarium
