#pragma once

#include "data/read/dialect_sniffer.hpp"

// Where the table starts among a file's first rows, and whether it starts with names.

namespace formicarium {

/// How many of the rows are titles and notes above the table.
int countTitleRows(const FilePreview& preview, const ReadOptions& options);

struct HeaderInference {
  bool present = false;
  const char* reason = "";
};

HeaderInference inferHeader(const FilePreview& preview, int row);

/// How many rows at the top of `preview`, which follows the header `names`, hold units or questions.
int countNoteRows(const FilePreview& preview, std::span<const std::string> names, const ReadOptions& options);

}  // namespace formicarium
