#pragma once

#include "data/read_diagnostics.hpp"

namespace formicarium {

/// Gives each column the role that `notes.options` choose, or else a guessed one, and notes why. It starts
/// afresh each time. Throws ReadError if a feature has ambiguous cells.
void assignRoles(Table& table, ReadDiagnostics& notes);

}  // namespace formicarium
