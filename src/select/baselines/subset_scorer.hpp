#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/settings.hpp"
#include "select/model/problem.hpp"

// What the wrappers share.

namespace formicarium {

/// `classifier`, `folds` and `sample`. A method that lists them also lists `seed`.
std::vector<SettingSpec> makeScorerSettings();

/// Scores subsets by stratified cross-validation inside the problem's rows, on folds that the seed fixes.
/// Copies share one cache of subset scores, which changes no score.
class SubsetScorer {
 public:
  SubsetScorer(std::shared_ptr<const SelectionProblem> problem, const Settings& settings);

  /// The fraction of the rows predicted correctly, from 0 to 1, whatever the order of `features`; 0 for none.
  double computeAccuracy(std::span<const int> features) const;

  /// The notes for a chosen subset with this accuracy.
  Diagnostic makeNote(double accuracy) const;

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

/// The features that `hgafs` and `acofs` search among, in ascending order: the 100 with the highest `gains`
/// (see Information), or twice `size` if that is more. Constant features are in it only to make up `size`.
std::vector<int> makeCandidatePool(const SelectionProblem& problem, std::span<const double> gains, int size);

}  // namespace formicarium
