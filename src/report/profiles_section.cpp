// What distinguishes each cluster, and each column's distribution in each cluster.
#include <fmt/format.h>

#include <cmath>

#include "cluster/model/column_profiles.hpp"
#include "report/formatting.hpp"
#include "study/report/formatting.hpp"

namespace formicarium::report {
namespace {

constexpr int maxFeatureCount = 60;
constexpr int maxDescriptiveCount = 20;
constexpr int maxLevelCount = 20;
constexpr int maxTraitCount = 5;
constexpr double minTraitStrength = 0.15;

std::string formatColumnTitle(const ColumnProfile& profile) {
  return truncateText(profile.column) + (profile.descriptive ? " (descriptive)" : "");
}

/// Formats `value` with enough decimals to resolve a hundredth of the column's spread.
std::string formatValue(double value, const ColumnProfile& profile) {
  const NumberSummary& overall = profile.summaries.back();
  const double interquartileRange = overall.upperQuartile - overall.lowerQuartile;
  const double spread = interquartileRange > 0 ? interquartileRange : overall.max - overall.min;
  if (spread < 1e-6 || std::abs(value) >= 1e15) return fmt::format("{:.6g}", value);
  return study::formatFixed(value, static_cast<int>(std::max(0.0, 2 - std::floor(std::log10(spread)))));
}

std::string describeTrait(const ColumnProfile& profile, int cluster) {
  const ClusterTrait& trait = profile.traits[cluster];
  if (!trait.category) {
    // A central cluster has the mean of the other rows, and differs from them only in its spread.
    const auto formatSummary = [&](const NumberSummary& summary) {
      return fmt::format("{} (quartiles {} to {})", formatValue(summary.mean, profile),
                         formatValue(summary.lowerQuartile, profile),
                         formatValue(summary.upperQuartile, profile));
    };
    return fmt::format("{} — mean {}, against {} in all rows.", formatColumnTitle(profile),
                       formatSummary(profile.summaries[cluster]), formatSummary(profile.summaries.back()));
  }
  return fmt::format("{} — “{}”: {}, against {} of the other rows.", formatColumnTitle(profile),
                     truncateText(*trait.category), formatPercent(trait.inside),
                     formatPercent(trait.outside));
}

ReportBlock makeClusterBlock(const ClusterAnalysis& analysis, const ColumnProfiles& profiles, int cluster) {
  const int size = profiles.sizes[cluster];
  const bool isStable = analysis.stability.jaccard[cluster] >= StabilityReport::minStableJaccard;
  ReportBlock block{
      .title = formatClusterLabel(analysis, cluster),
      .help = fmt::format("{} ({}).{}", formatCount(size, "row"),
                          formatPercent(1.0 * size / analysis.getTable().rows),
                          isStable ? "" : " This cluster is unstable, so its profile may be chance.")};
  for (const int index : profiles.ranking[cluster]) {
    const ColumnProfile& profile = profiles.columns[index];
    if (getSize(block.notes) == maxTraitCount || profile.traits[cluster].strength < minTraitStrength) break;
    block.notes.push_back(describeTrait(profile, cluster));
  }
  if (block.notes.empty()) block.help += " No single column sets it apart.";
  return block;
}

void addSummaryRows(ReportTable& table, const ColumnProfile& profile, std::span<const int> clusters) {
  static constexpr std::pair<const char*, double NumberSummary::*> statistics[] = {
      {"Mean", &NumberSummary::mean},
      {"Lower quartile", &NumberSummary::lowerQuartile},
      {"Median", &NumberSummary::median},
      {"Upper quartile", &NumberSummary::upperQuartile}};
  for (const auto& [label, field] : statistics) {
    std::vector<ReportCell> row{{label}};
    for (const int cluster : clusters)
      row.push_back(
          {profile.counts[cluster] > 0 ? formatValue(profile.summaries[cluster].*field, profile) : "–"});
    row.push_back({formatValue(profile.summaries.back().*field, profile)});
    table.rows.push_back(std::move(row));
  }
}

void addLevelRows(ReportTable& table, const ColumnProfile& profile, std::span<const int> clusters) {
  const auto makeShareCell = [](double share, int colour) {
    return ReportCell{.text = formatPercent(share), .colour = colour, .share = share};
  };
  for (const int level : selectLargest(profile.overall, maxLevelCount)) {
    std::vector<ReportCell> row{{truncateText(profile.levels[level])}};
    for (const int cluster : clusters)
      row.push_back(profile.counts[cluster] > 0 ? makeShareCell(profile.shares[cluster][level], cluster)
                                                : ReportCell{"–"});
    row.push_back(makeShareCell(profile.overall[level], study::mutedColour));
    table.rows.push_back(std::move(row));
  }
}

ReportBlock makeColumnBlock(const ClusterAnalysis& analysis, const ColumnProfile& profile,
                            std::span<const int> clusters) {
  ReportBlock block{.title = formatColumnTitle(profile)};
  int observedCount = 0;
  for (const int count : profile.counts) observedCount += count;
  if (observedCount == 0) return {.title = block.title, .help = "No row has a value."};
  ReportTable table{.headings = {""}};
  for (const int cluster : clusters) table.headings.push_back(formatClusterLabel(analysis, cluster));
  table.headings.emplace_back("All rows");
  if (profile.type == ColumnType::numeric) {
    addSummaryRows(table, profile, clusters);
  } else {
    addLevelRows(table, profile, clusters);
    if (profile.type == ColumnType::multi_select) block.help = "A row can have several of these. ";
    if (getSize(profile.levels) > maxLevelCount)
      block.help += fmt::format("The {} most common of {} values.", maxLevelCount,
                                formatInteger(getSize(profile.levels)));
  }
  if (observedCount < analysis.getTable().rows) {
    table.rows.push_back({{"Rows with a value"}});
    for (const int cluster : clusters) table.rows.back().push_back({formatInteger(profile.counts[cluster])});
    table.rows.back().push_back({formatInteger(observedCount)});
    table.footRows = 1;
  }
  block.table = std::move(table);
  return block;
}

}  // namespace

std::vector<ReportSection> makeProfileSections(const ClusterAnalysis& analysis) {
  if (analysis.stability.verdict == GroupVerdict::none)
    return {{.name = "Profiles", .verdict = "There are no profiles, because no groups were found."}};
  if (analysis.setup.k == 1)
    return {{.name = "Profiles", .verdict = "There are no profiles, because k is 1."}};

  const ColumnProfiles profiles = computeColumnProfiles(analysis.clustering);
  const std::vector<int> clusters = selectShownClusters(analysis);
  ReportSection byCluster{.name = "Profiles",
                          .verdict = "The columns in which each cluster differs most from the other rows."};
  if (analysis.stability.verdict == GroupVerdict::continuum)
    byCluster.verdict += " They describe parts of a continuum, not separate groups.";
  if (analysis.getTable().findColumnByRole(Role::descriptive))
    byCluster.verdict += " A descriptive column was no input to the clustering.";
  byCluster.verdict += describeShownClusters(analysis);
  for (const int cluster : clusters)
    byCluster.blocks.push_back(makeClusterBlock(analysis, profiles, cluster));

  ReportSection byColumn{.name = "Columns by cluster",
                         .verdict =
                             "The column that differs most between clusters is first. A percentage is of "
                             "the cluster's rows that have a value." +
                             describeShownClusters(analysis)};
  int featureCount = 0;
  int descriptiveCount = 0;
  for (const ColumnProfile& profile : profiles.columns) {
    if (profile.descriptive ? ++descriptiveCount <= maxDescriptiveCount : ++featureCount <= maxFeatureCount)
      byColumn.blocks.push_back(makeColumnBlock(analysis, profile, clusters));
  }
  if (byColumn.blocks.size() < profiles.columns.size()) {
    byColumn.verdict += fmt::format(" Only {} of the {} columns are listed.", byColumn.blocks.size(),
                                    formatInteger(getSize(profiles.columns)));
  }
  return {std::move(byCluster), std::move(byColumn)};
}

}  // namespace formicarium::report
