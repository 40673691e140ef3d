#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "study/holdout_report.hpp"
#include "study/split_evaluator.hpp"

namespace formicarium::study {

/// Hold-out evaluation of a selector. On each split in turn it selects from the training rows,
/// then scores one subset with one classifier at each step.
class HoldoutRun final : public Clonable<HoldoutRun, Run> {
 public:
  /// Throws InputError if `table` or `settings` is invalid for the first selection.
  HoldoutRun(std::shared_ptr<const Table> table, std::string method, SettingValues settings, int splits);

  void step() override;
  bool isDone() const override { return splitsDone_ == splits_; }
  double getProgress() const override;
  std::size_t byteCount() const override { return sizeof(*this) + evaluator_.getSelectorByteCount(); }

  HoldoutReport getReport() const;

 private:
  void startSplit();
  void planTrials(const Selection& selection);
  std::vector<FeatureFrequency> countFeatureFrequencies() const;
  std::string formatConclusion(const HoldoutReport& report) const;

  std::shared_ptr<const Table> table_;
  std::string method_;
  SettingValues settings_;
  int seed_ = 1;
  int splits_;
  int splitsDone_ = 0;
  std::shared_ptr<const PreparedSplit> split_;
  SplitEvaluator evaluator_;  ///< Its trials are in the order of `series_`.

  std::vector<int> sizes_;
  std::vector<std::vector<int>> subsets_;
  std::vector<Scores> majority_;
  std::set<int> untestedClasses_;
  /// Scores by split: three series for each classifier (chosen, random, all), then two for each size.
  std::vector<std::vector<Scores>> series_;
};

}  // namespace formicarium::study
