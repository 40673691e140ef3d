#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "select/methods.hpp"
#include "study/prepared_split.hpp"

namespace formicarium::study {

/// Hold-out evaluation of one split, in steps: runs a selector on the training rows, then scores each queued
/// feature subset on the test rows. A copy is an independent checkpoint.
class SplitEvaluator {
 public:
  SplitEvaluator() = default;
  /// `selector` is null when the features were selected externally.
  SplitEvaluator(std::shared_ptr<const PreparedSplit> split, std::shared_ptr<SelectionRun> selector)
      : split_(std::move(split)), selector_(std::move(selector)) {}

  bool isSelecting() const { return selector_ != nullptr; }
  double getSelectorProgress() const { return selector_ ? selector_->getProgress() : 1; }
  std::size_t getSelectorByteCount() const { return selector_ ? selector_->byteCount() : 0; }
  /// Steps the selector at least once, and for about `milliseconds`. Returns its selection when it finishes.
  std::optional<Selection> advanceSelector(double milliseconds);

  void addTrial(std::string classifier, std::vector<int> features);
  bool hasPendingTrials() const { return scoredCount_ < getSize(trials_); }
  int getScoredCount() const { return scoredCount_; }
  /// Scores trials in the order added. A trial that throws is consumed.
  Scores scoreNextTrial();

 private:
  struct Trial {
    std::string classifier;
    std::vector<int> features;
  };

  std::shared_ptr<const PreparedSplit> split_;
  std::shared_ptr<SelectionRun> selector_;  ///< Copy-on-write.
  std::vector<Trial> trials_;
  int scoredCount_ = 0;
};

}  // namespace formicarium::study
