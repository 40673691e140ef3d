#pragma once

#include "data/read/column_builder.hpp"

// Weka's attribute-relation file format, dense and sparse. We read it as Weka does, except that:
//   - a date stays text, where Weka turns it into milliseconds;
//   - an empty string is missing, and so is a string or date that a sparse row leaves out;
//   - rows with weights and relational attributes are refused, because no method here could honour them.

namespace formicarium {

bool isArff(std::string_view text);

/// Reads all but the roles.
Table readArff(std::string_view text, ReadDiagnostics& notes, const ReadProgress& progress);

}  // namespace formicarium
