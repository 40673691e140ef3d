#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "data/read_diagnostics.hpp"
#include "data/read_options.hpp"
#include "data/table.hpp"

namespace formicarium {

/// Receives the completed fraction of a read, from 0 to 1.
using ReadProgress = std::function<void(double)>;

/// The table in `text`, which is CSV, TSV, UCI's .data or ARFF, in UTF-8. Its `notes` explain each guess.
Table readTable(std::string_view text, const ReadOptions& options = {}, const ReadProgress& progress = {});

/// The same, but the table takes ownership of `bytes` instead of copying them.
Table readTable(std::vector<std::uint8_t> bytes, const ReadOptions& options, const ReadProgress& progress,
                WorkbookInfo workbook = {});

/// What `readTable` would give with `options`, which differ from the table's own in the roles alone.
Table reassignRoles(Table table, const ReadOptions& options);

}  // namespace formicarium
