// The evidence for a clustering: stability, the choice of k, and agreement with the class.
#include <fmt/format.h>

#include <numeric>

#include "report/formatting.hpp"
#include "study/report/formatting.hpp"

namespace formicarium::report {
namespace {

using study::formatFixed;

/// Rounds to two decimals, or to more where two would cross the threshold.
std::string formatJaccard(double jaccard) {
  constexpr double threshold = StabilityReport::minStableJaccard;
  const bool roundsToThreshold = jaccard < threshold && jaccard >= threshold - 0.005;
  return roundsToThreshold ? formatFixed(std::floor(1000 * jaccard) / 1000, 3) : formatFixed(jaccard, 2);
}

std::string describeSourceOfK(const ClusterAnalysis& analysis) {
  const int k = analysis.setup.k;
  if (!getNoteTexts(analysis, ClusterNoteKind::automaticK).empty()) {
    return analysis.sweep.criterion == SweepCriterion::bic
               ? fmt::format("k = {} was chosen by the Bayesian information criterion (BIC).", k)
               : fmt::format("k = {} is this method's default for a table without classes.", k);
  }
  const std::optional<ClassConfusion>& confusion = analysis.result.confusion;
  if (confusion && getSize(confusion->classes) == k)
    return fmt::format("k = {} is the number of classes.", k);
  return fmt::format("k = {} was given as a setting.", k);
}

std::string describeBestK(const ClusterAnalysis& analysis, const study::PlotCurve& curve) {
  const SweepReport& sweep = analysis.sweep;
  if (!sweep.suggested || curve.x.size() < 2) return " Too few values of k could be scored to compare them.";
  const int best = *sweep.suggested;
  const auto last = static_cast<int>(curve.x.back());
  return fmt::format(" From k = {} to {}, {} at k = {}{}.", static_cast<int>(curve.x.front()), last,
                     sweep.criterion == SweepCriterion::bic ? "BIC is lowest" : "the silhouette is highest",
                     best,
                     best == 1      ? ", which means no groups"
                     : best == last ? ", the largest k tried"
                                    : "");
}

std::string describeSweep(const ClusterAnalysis& analysis) {
  std::string text =
      analysis.sweep.criterion == SweepCriterion::bic
          ? "BIC (Schwarz 1978) weighs fit against the number of parameters. Lower is better."
          : "The silhouette (Rousseeuw 1987) compares a row's distance to its own cluster with "
            "that to the nearest other. Higher is better.";
  text +=
      " “Shuffled” is the table with each column shuffled separately: what data without groups would score.";
  if (analysis.sweepRunCount > 1)
    text += fmt::format(" Each value is for the best of {} runs.", analysis.sweepRunCount);
  if (analysis.sweepRowCount < analysis.getTable().rows)
    text += fmt::format(" Both are for a random sample of {} rows.", formatInteger(analysis.sweepRowCount));
  return text;
}

}  // namespace

ReportSection makeVerdictSection(const ClusterAnalysis& analysis) {
  const StabilityReport& stability = analysis.stability;
  ReportSection section{.name = "Are the groups real?", .verdict = stability.sentence};
  if (analysis.setup.k == 1) return section;
  const bool hasGroups =
      stability.verdict == GroupVerdict::real || stability.verdict == GroupVerdict::doubtful;
  ReportTable table{.headings = {"Cluster", "Rows", "Share", "Stability"}};
  for (int cluster = 0; cluster < analysis.setup.k; ++cluster) {
    const int size = analysis.result.sizes[cluster];
    const double jaccard = stability.jaccard[cluster];
    const bool isUnstable = size > 0 && jaccard < StabilityReport::minStableJaccard;
    table.rows.push_back(
        {makeClusterCell(analysis, cluster),
         {formatInteger(size)},
         {formatPercent(1.0 * size / analysis.getTable().rows)},
         {.text = size == 0 ? "–" : formatJaccard(jaccard) + (isUnstable ? " (unstable)" : ""),
          .mark = isUnstable ? study::Mark::failed : study::Mark::none}});
  }
  section.blocks.push_back(
      {.title = "Size and stability",
       .help =
           fmt::format("Stability is a cluster's mean Jaccard index with its closest match in {} bootstrap "
                       "samples (Hennig 2007). It is 1 if the same rows always form the cluster, and below "
                       "{} the cluster is unstable.{}",
                       stability.resamples, StabilityReport::minStableJaccard,
                       hasGroups ? "" : " Rows without groups can still be divided in a stable way."),
       .table = std::move(table)});
  return section;
}

ReportSection makeChoiceOfKSection(const ClusterAnalysis& analysis) {
  const bool usesBic = analysis.sweep.criterion == SweepCriterion::bic;
  const auto formatCriterion = [&](std::optional<double> value) {
    return !value ? "–" : usesBic ? formatFixed(*value, 1) : formatFixed(*value, 3);
  };
  study::PlotCurve observed{.label = "This table", .series = study::accentColour};
  study::PlotCurve shuffled{.label = "Shuffled", .series = study::mutedColour};
  ReportTable table{.headings = {"k", observed.label, shuffled.label}};
  std::vector<std::string> collapsedKs;
  for (const SweepPoint& point : analysis.sweep.points) {
    if (!point.criterion) continue;
    if (point.score.collapsed) collapsedKs.push_back(std::to_string(point.k));
    observed.x.push_back(point.k);
    observed.y.push_back(*point.criterion);
    if (point.nullCriterion) {
      shuffled.x.push_back(point.k);
      shuffled.y.push_back(*point.nullCriterion);
    }
    table.rows.push_back(
        {{fmt::format("{}{}", point.k, point.k == analysis.setup.k ? " (used)" : "")},
         {.text = formatCriterion(point.criterion),
          .mark = point.k == analysis.sweep.suggested ? study::Mark::best : study::Mark::none},
         {formatCriterion(point.nullCriterion)}});
  }
  ReportSection section{.name = "Choice of k",
                        .verdict = describeSourceOfK(analysis) + describeBestK(analysis, observed)};
  if (observed.x.size() < 2) return section;
  ReportBlock block{.title = usesBic ? "BIC for each k" : "Silhouette for each k",
                    .help = describeSweep(analysis),
                    .plot = study::Plot{"Number of clusters k", {observed}},
                    .table = std::move(table)};
  if (!shuffled.x.empty()) block.plot->curves.push_back(shuffled);
  if (!collapsedKs.empty())
    block.notes.push_back("Not counted, because two centres coincide: k = " + formatList(collapsedKs) + ".");
  section.blocks.push_back(std::move(block));
  return section;
}

std::optional<ReportSection> makeAgreementSection(const ClusterAnalysis& analysis) {
  constexpr int maxClassCount = 30;
  const ClusterScore& score = analysis.result.runs[0];
  if (!analysis.result.confusion || !score.ari || !score.nmi || !score.misclassified) return std::nullopt;
  const auto& [classes, counts] = *analysis.result.confusion;
  std::vector<double> classSizes;
  for (int index = 0; index < counts.rows; ++index)
    classSizes.push_back(std::accumulate(counts[index].begin(), counts[index].end(), 0.0));

  const std::vector<int> clusters = selectShownClusters(analysis);
  ReportTable table{.headings = {"Class"}};
  for (const int cluster : clusters) table.headings.push_back(formatClusterLabel(analysis, cluster));
  for (const int index : selectLargest(classSizes, maxClassCount)) {
    table.rows.push_back({{truncateText(classes[index])}});
    for (const int cluster : clusters) table.rows.back().push_back({formatInteger(counts[index][cluster])});
  }
  ReportBlock block{.title = "Rows by class and cluster",
                    .help = "The method was not given any row's class." + describeShownClusters(analysis),
                    .table = std::move(table)};
  if (counts.rows > maxClassCount)
    block.help += fmt::format(" Only the largest {} of the {} classes are listed.", maxClassCount,
                              formatInteger(counts.rows));
  const int labelledCount = std::accumulate(counts.values.begin(), counts.values.end(), 0);
  return ReportSection{
      .name = "Agreement with the class",
      .verdict =
          fmt::format("Against “{}”, the corrected Rand index is {} (0 is chance, 1 is full agreement) and "
                      "the normalised mutual information is {}. Of {} with a class, {} {} outside the "
                      "majority class of their cluster.",
                      truncateText(analysis.result.classColumn.value_or("")), formatFixed(*score.ari, 3),
                      formatFixed(*score.nmi, 3), formatCount(labelledCount, "row"),
                      formatInteger(*score.misclassified), *score.misclassified == 1 ? "is" : "are"),
      .blocks = {std::move(block)}};
}

}  // namespace formicarium::report
