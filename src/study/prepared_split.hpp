#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "data/split.hpp"
#include "select/model/problem.hpp"
#include "study/types.hpp"

namespace formicarium::study {

/// Throws InputError for a table without two classes to score on.
Split makeSplit(const Table& table, const SplitRule& rule);

/// One split, scaled by its training rows. Selectors receive `getTraining()`; the test rows are private, and
/// only scores are exposed.
class PreparedSplit {
 public:
  PreparedSplit(const Table& table, const SplitRule& rule);

  const SplitRule& getRule() const { return rule_; }
  const std::shared_ptr<const SelectionProblem>& getTraining() const { return training_; }
  int trainRowCount() const { return training_->getSamples().rowCount(); }
  int testRowCount() const { return test_.rowCount(); }
  /// The classes that have training rows but no test row, in ascending order.
  const std::vector<int>& getUntestedClasses() const { return untestedClasses_; }
  double getScalingMs() const { return scalingMs_; }

  /// Learns from the training rows' `features`, whose order does not matter, and predicts the test rows.
  Scores scoreFeatures(std::string_view classifier, std::vector<int> features) const;
  /// Scores the baseline that predicts the majority class of the training rows.
  Scores scoreMajority() const;

 private:
  Scores scoreTestRows(const std::vector<int>& predicted) const;

  SplitRule rule_;
  std::shared_ptr<const SelectionProblem> training_;
  Samples test_;
  std::vector<int> untestedClasses_;
  double scalingMs_ = 0;
};

}  // namespace formicarium::study
