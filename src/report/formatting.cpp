#include "report/formatting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/argsort.hpp"
#include "export/cluster_names.hpp"

namespace formicarium::report {

std::string truncateText(std::string_view text) {
  std::size_t length = 1000;
  if (text.size() <= length) return std::string(text);
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0) == 0x80) --length;
  return std::string(text.substr(0, length)) + "…";
}

std::string formatPercent(double fraction) {
  constexpr double tolerance = 1e-9;
  if (fraction > tolerance && fraction <= 0.005) return "<1%";
  if (fraction >= 0.995 && fraction < 1 - tolerance) return ">99%";
  return fmt::format("{}%", std::lround(100 * fraction));
}

std::string formatClusterLabel(const ClusterAnalysis& analysis, int cluster) {
  const std::vector<std::string>& names = analysis.options.clusterNames;
  const std::string name = getClusterName(names, cluster);
  return hasClusterName(names, cluster) ? fmt::format("{}. {}", cluster + 1, name) : name;
}

ReportCell makeClusterCell(const ClusterAnalysis& analysis, int cluster) {
  return {.text = formatClusterLabel(analysis, cluster), .colour = cluster};
}

std::vector<int> selectLargest(std::span<const double> values, int maxCount) {
  std::vector<double> keys;
  for (const double value : values) keys.push_back(-value);
  std::vector<int> indices = argsort(keys, maxCount);
  std::ranges::sort(indices);
  return indices;
}

std::vector<int> selectShownClusters(const ClusterAnalysis& analysis) {
  const std::vector<int>& sizes = analysis.result.sizes;
  std::vector<int> clusters =
      selectLargest(std::vector<double>(sizes.begin(), sizes.end()), maxShownClusters);
  std::erase_if(clusters, [&](int cluster) { return sizes[cluster] == 0; });
  return clusters;
}

std::string describeShownClusters(const ClusterAnalysis& analysis) {
  const int count = getSize(selectShownClusters(analysis));
  if (count == analysis.setup.k) return "";
  return fmt::format(" Only the largest {} of the {} clusters are listed.", count, analysis.setup.k);
}

std::vector<std::string> getNoteTexts(const ClusterAnalysis& analysis, ClusterNoteKind kind) {
  std::vector<std::string> texts;
  for (const ClusterNote& note : analysis.result.notes) {
    if (note.kind == kind) texts.push_back(note.text);
  }
  return texts;
}

std::vector<std::string> limitNotes(std::vector<std::string> notes, int maxCount) {
  if (const int omittedCount = getSize(notes) - maxCount; omittedCount > 0) {
    notes.resize(maxCount);
    notes.push_back(fmt::format("And {} more.", formatInteger(omittedCount)));
  }
  for (std::string& note : notes) note = truncateText(note);
  return notes;
}

}  // namespace formicarium::report
