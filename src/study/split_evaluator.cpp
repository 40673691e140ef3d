#include "study/split_evaluator.hpp"

#include <utility>

namespace formicarium::study {

std::optional<Selection> SplitEvaluator::advanceSelector(double milliseconds) {
  if (selector_.use_count() > 1) selector_ = cloneRun(*selector_);
  selector_->stepFor(milliseconds);
  if (!selector_->isDone()) return std::nullopt;
  return std::exchange(selector_, nullptr)->getSelection();
}

void SplitEvaluator::addTrial(std::string classifier, std::vector<int> features) {
  trials_.push_back({std::move(classifier), std::move(features)});
}

Scores SplitEvaluator::scoreNextTrial() {
  const Trial& trial = trials_[scoredCount_++];
  return split_->scoreFeatures(trial.classifier, trial.features);
}

}  // namespace formicarium::study
