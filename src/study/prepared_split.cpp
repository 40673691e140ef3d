#include "study/prepared_split.hpp"

#include <algorithm>

#include "base/seeds.hpp"
#include "base/stopwatch.hpp"
#include "classify/classifier.hpp"
#include "data/scaling.hpp"

namespace formicarium::study {
namespace {

/// Keeps the splits' random numbers apart from those of a method with the same seed.
constexpr int splitStream = -1;

}  // namespace

Split makeSplit(const Table& table, const SplitRule& rule) {
  const Column* classes = table.findColumnByRole(Role::class_);
  if (classes == nullptr)
    throwInputError("noClassColumn",
                    "Scoring a selection needs a class column. Choose the column to predict.");
  if (classes->categories.size() < 2) {
    throwInputError(
        "tooFewClassesToScore",
        "Scoring a selection needs two or more classes, but \"{}\" has {}. Choose another class column.",
        classes->name, classes->categories.size());
  }
  Random random(rule.seed, {splitStream, rule.folds > 0 ? rule.index / rule.folds : rule.index});
  if (rule.folds == 0) return makeHoldoutSplit(table, rule.trainShare, random, rule.stratified);
  return makeKFoldSplits(table, rule.folds, random, rule.stratified)[rule.index % rule.folds];
}

PreparedSplit::PreparedSplit(const Table& table, const SplitRule& rule) : rule_(rule) {
  const Split split = makeSplit(table, rule);
  const Stopwatch stopwatch;
  const Scaling scaling(table, split.train);
  training_ = std::make_shared<const SelectionProblem>(scaling.transform(table, split.train),
                                                       getFeatureNames(table), getFeatureColumns(table));
  scalingMs_ = stopwatch.getElapsedMs();
  test_ = scaling.transform(table, split.test);

  std::vector<int> untestedRowCounts = training_->getMoments().classRows;
  for (const int label : test_.y) untestedRowCounts[label] = 0;
  for (int label = 0; label < test_.classes; ++label) {
    if (untestedRowCounts[label] > 0) untestedClasses_.push_back(label);
  }
}

Scores PreparedSplit::scoreTestRows(const std::vector<int>& predicted) const {
  const Scores scores = scorePredictions(test_.y, predicted, test_.classes);
  return untestedClasses_.empty() ? scores : Scores{.accuracy = scores.accuracy};
}

Scores PreparedSplit::scoreFeatures(std::string_view classifier, std::vector<int> features) const {
  std::ranges::sort(features);
  const std::vector<int> predicted =
      fitAndPredict(classifier, selectFeatures(training_->getSamples(), features),
                    selectFeatures(test_, features), offsetSeed(rule_.seed, rule_.index));
  return scoreTestRows(predicted);
}

Scores PreparedSplit::scoreMajority() const {
  const std::vector<int>& counts = training_->getMoments().classRows;
  const auto majority = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
  return scoreTestRows(std::vector<int>(test_.rowCount(), majority));
}

}  // namespace formicarium::study
