#pragma once

#include "data/read/column_builder.hpp"

namespace formicarium {

/// Reads CSV, TSV or UCI's .data, all but the roles.
Table readDelimited(std::string_view text, ReadDiagnostics& notes, const ReadProgress& progress);

}  // namespace formicarium
