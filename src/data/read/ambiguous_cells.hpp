#pragma once

#include "data/read_diagnostics.hpp"

namespace formicarium {

/// Throws one ReadError that lists every word among the numbers of a feature, and every number that looks
/// like a missing-value code, such as −99. Its remedies resolve them all at once.
void requireUnambiguousCells(const Table& table, const ReadDiagnostics& notes);

}  // namespace formicarium
