#pragma once

#include "cluster/analysis/best_of_runs.hpp"
#include "cluster/model/analysis_results.hpp"

namespace formicarium {

/// Tests whether the clusters of a run's best clustering are real. It works for any method.
///
/// 1. Each cluster's stability is its mean Jaccard index with the most similar cluster that the same method
/// finds
///    in a bootstrap sample (C. Hennig, "Cluster-wise assessment of cluster stability", Computational
///    Statistics and Data Analysis 52, 2007). A row that is drawn twice is used once.
/// 2. Noise can be divided in a stable way, so glca's criterion decides whether the table has any groups.
/// 3. So can a continuum, so the density between neighbouring clusters is compared with that at their
/// centres.
class StabilityRun final : public Clonable<StabilityRun, Run> {
 public:
  /// Throws InputError if `run` has assigned no rows, or `resampleCount` is not from 1 to 1000.
  explicit StabilityRun(const ClusterRun& run, int resampleCount = StabilityReport::defaultResamples);
  /// Steps `run` to its end first.
  explicit StabilityRun(std::unique_ptr<ClusterRun> run,
                        int resampleCount = StabilityReport::defaultResamples);

  void step() override;
  bool isDone() const override { return report_.verdict.has_value(); }
  double getProgress() const override;
  std::size_t byteCount() const override;

  /// The means over the resamples so far. It has a verdict once the run is done.
  const StabilityReport& getReport() const { return report_; }

 private:
  StabilityRun(const ClusterSetup& setup, int resampleCount);

  void takeLabels(const ClusterRun& run);
  void stepResample();
  void addJaccardIndices(const std::vector<int>& labels, int k);
  void stepGroupTest();
  void decideVerdict();

  std::shared_ptr<const ClusterProblem> problem_;
  std::string method_;
  SettingValues settings_;
  std::uint32_t seed_;
  InnerRun unfinished_;  ///< The run to be tested, until it is done.
  std::shared_ptr<const std::vector<int>> labels_;
  StabilityReport report_;
  std::optional<BestOfRuns> runs_;
  std::vector<int> sampleRows_;
  std::vector<int> appearanceCounts_;  ///< By cluster: the resamples that had any of its rows.
  std::vector<int> pendingKs_;  ///< The values of k that the test for groups has yet to try, last first.
  std::optional<double> oneClusterCriterion_;
  bool hasGroups_ = false;
};

}  // namespace formicarium
