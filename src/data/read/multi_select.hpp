#pragma once

#include <span>
#include <string>

#include "data/read/dialect_sniffer.hpp"

// Recognises columns whose cells are lists of options.

namespace formicarium {

/// Converts a categorical column if its categories are combinations of a few options.
bool inferMultiSelect(Column& column);

/// Converts a categorical column. If `options` is empty, they are the items that occur.
void convertToMultiSelect(Column& column, std::span<const std::string> options);

/// Whether the column at `index` holds lists of codes such as "1,3", and not numbers with a decimal comma.
bool containsCodeLists(const FilePreview& preview, int index, std::string_view name);

}  // namespace formicarium
