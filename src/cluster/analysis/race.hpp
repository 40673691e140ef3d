#pragma once

#include "cluster/analysis/inner_run.hpp"
#include "cluster/model/analysis_results.hpp"
#include "cluster/model/cluster_problem.hpp"

namespace formicarium {

struct RaceOptions {
  std::vector<RaceEntry> lanes;  ///< Empty for the default lanes.
  SettingValues settings;
  int budget = 0;  ///< In cost evaluations. 0 is automatic.
  int seeds = 100;
};

/// Methods side by side on one table and one objective, each cut off at the same number of cost evaluations.
/// Every lane runs one seed before any runs the next, so the report is fair at any moment.
class ClusterRace final : public Clonable<ClusterRace, Run> {
 public:
  /// Throws InputError for invalid `options`.
  ClusterRace(std::shared_ptr<const ClusterProblem> problem, const RaceOptions& options);

  void step() override;
  bool isDone() const override { return report_.seedsDone == report_.seeds; }
  double getProgress() const override;
  std::size_t byteCount() const override;

  RaceReport getReport() const;

 private:
  void addLane(RaceEntry entry, const SettingValues& shared);
  void requireOneObjective();
  InnerRun startRun(const RaceEntry& entry) const;
  void finishRun();

  std::shared_ptr<const ClusterProblem> problem_;
  RaceReport report_;  ///< Without the summary statistics.
  int lane_ = 0;
  InnerRun running_;
  // The lane that is running, on this seed.
  int restarts_ = 0;
  double evaluationsUsed_ = 0;
  std::vector<CostRecord> trace_;
};

}  // namespace formicarium
