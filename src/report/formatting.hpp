#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/sections.hpp"

namespace formicarium::report {

/// The maximum number of clusters in a cross-tabulation, a legend or the list of profiles.
inline constexpr int maxShownClusters = 12;

/// Returns `text`, cut at a character boundary if it exceeds 1,000 bytes.
std::string truncateText(std::string_view text);

/// "37%". Only 0 and 1 give "0%" and "100%".
std::string formatPercent(double fraction);

/// Returns "2. Commuters", or "Cluster 2" for an unnamed cluster.
std::string formatClusterLabel(const ClusterAnalysis& analysis, int cluster);

/// Returns a cell with the cluster's label and colour.
ReportCell makeClusterCell(const ClusterAnalysis& analysis, int cluster);

/// Returns the indices of the `maxCount` largest `values`, ascending.
std::vector<int> selectLargest(std::span<const double> values, int maxCount);

/// Returns the indices of the `maxShownClusters` largest clusters that have rows, ascending.
std::vector<int> selectShownClusters(const ClusterAnalysis& analysis);

/// Returns a sentence with a leading space if `selectShownClusters` omits any, and otherwise nothing.
std::string describeShownClusters(const ClusterAnalysis& analysis);

/// Returns the texts of the result's notes of `kind`.
std::vector<std::string> getNoteTexts(const ClusterAnalysis& analysis, ClusterNoteKind kind);

/// Returns the first `maxCount` of `notes`, truncated, and then the number of omitted ones.
std::vector<std::string> limitNotes(std::vector<std::string> notes, int maxCount);

}  // namespace formicarium::report
