#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "study/result_table.hpp"

// A study as files. Whatever a user's names hold, each format shows them as that text.

namespace formicarium::study {

/// A line for each cell and classifier.
std::string formatResultsCsv(const ResultTable& resultTable);
/// A line for each split and classifier, or for each clustering run.
std::string formatScoresCsv(const ResultTable& resultTable);
/// A line for each row of data, with its side in each split. `splits` is by data set.
std::string formatSplitsCsv(const StudyDesign& design, const std::vector<std::vector<Split>>& splits);

/// The report, with a last section on all that it takes to run the study again.
Report makeReportForRecord(const ResultTable& resultTable, std::string_view version);

std::string formatMarkdown(const Report& report);
/// Tables for `\input`, which need the package booktabs.
std::string formatLatex(const Report& report);

inline constexpr std::string_view markLegend =
    "Bold is the best, italics cannot be told from it, and a figure in brackets is a rank.";

/// One page with its figures, which loads nothing and runs nothing. `legend` follows the protocol.
std::string formatHtml(const Report& report, std::string_view legend = markLegend);

/// A cell on one line: "94.1 ± 2.6 (2); published 93.0".
std::string formatCell(const ReportCell& cell);

/// `text` with each character for which `escape` returns a string replaced by that, and each control
/// character by a space.
std::string escapeText(std::string_view text, std::string (*escape)(char));

}  // namespace formicarium::study
