#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "data/read/dialect_sniffer.hpp"

// Headers that are not one row with a name for each column: those of Qualtrics, SurveyMonkey, Orange and R.

namespace formicarium {

struct HeaderLayout {
  const char* reason = "";
  int extraRowCount = 0;  ///< Non-blank header rows below the first.
  bool isSurveyExport = false;
  std::vector<std::string> names;
  std::vector<ColumnDiagnostics> columns;  ///< With the types and roles that the header declares.
};

/// The layout of the header that starts at `preview.rows[start]`, or nothing for a plain one.
std::optional<HeaderLayout> findHeaderLayout(const FilePreview& preview, int start);

/// Declares as ignored the columns that a survey tool adds to the answers, if `names` shows such a tool.
void markSurveyMetadata(std::span<const std::string> names, ReadDiagnostics& notes);

}  // namespace formicarium
