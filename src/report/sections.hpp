#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cluster/model/analysis_results.hpp"
#include "report/cluster_report.hpp"
#include "study/report/document.hpp"

// The sections of the report on a clustering. Each has limits, so the file's size is independent of the
// table's.

namespace formicarium::report {

using study::ReportBlock;
using study::ReportCell;
using study::ReportSection;
using study::ReportTable;

/// Everything that is computed before the sections are written.
struct ClusterAnalysis {
  const ClusterSetup& setup;
  const ReportOptions& options;
  Clustering clustering;
  ClusterReport result;
  StabilityReport stability;
  SweepReport sweep;
  int sweepRowCount = 0;
  int sweepRunCount = 0;  ///< For each k.

  const Table& getTable() const { return *setup.space.table; }
};

ReportSection makeVerdictSection(const ClusterAnalysis& analysis);
/// The profiles by cluster and by column; without groups, one section that says why there are none.
std::vector<ReportSection> makeProfileSections(const ClusterAnalysis& analysis);
ReportSection makeMapSection(const ClusterAnalysis& analysis);
ReportSection makeChoiceOfKSection(const ClusterAnalysis& analysis);
/// Absent if no row has a class.
std::optional<ReportSection> makeAgreementSection(const ClusterAnalysis& analysis);
ReportSection makeDataSection(const ClusterAnalysis& analysis);
ReportSection makeMethodSection(const ClusterAnalysis& analysis);

}  // namespace formicarium::report
