#pragma once

#include "cluster/analysis/best_of_runs.hpp"
#include "cluster/model/analysis_results.hpp"
#include "cluster/model/cluster_problem.hpp"

namespace formicarium {

struct SweepOptions {
  std::string method;  ///< Empty for the table's default.
  SettingValues settings;
  int from = 2;
  int to = 10;
  int runs = 1;  ///< For each k.
};

/// Clusters a table with each k in turn, and scores the best run of each. It does the same with the columns
/// shuffled, to show what data without groups would score.
class KSweep final : public Clonable<KSweep, Run> {
 public:
  /// Throws InputError for invalid `options`.
  KSweep(std::shared_ptr<const ClusterProblem> problem, SweepOptions options);

  void step() override;
  bool isDone() const override { return clusterCount() > options_.to; }
  double getProgress() const override;
  std::size_t byteCount() const override;

  const SweepReport& getReport() const { return report_; }

 private:
  int clusterCount() const { return options_.from + getSize(report_.points); }
  SettingValues getSettingsFor(int k) const;
  void scoreBestRun();
  void addPoint();

  std::shared_ptr<const ClusterProblem> problem_;
  std::shared_ptr<const ClusterProblem> shuffled_;
  int maxShuffledK_ = 0;
  SweepOptions options_;
  SweepReport report_;
  std::optional<BestOfRuns> runs_;
  std::optional<SweepPoint> pendingPoint_;  ///< Set while `runs_` are those on the shuffled table.
};

}  // namespace formicarium
