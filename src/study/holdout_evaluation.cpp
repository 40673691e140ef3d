#include "study/holdout_evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/seeds.hpp"
#include "classify/classifier.hpp"
#include "study/protocols.hpp"

namespace formicarium::study {
namespace {

constexpr int randomSubsetStream = -2;
/// Quick, and it gains from features that matter only together and suffers from noise.
constexpr std::string_view sizeClassifier = "knn";

enum Subset { chosenSubset, randomSubset, allFeatures, subsetKinds };

int getFirstSizeSeries() { return subsetKinds * getSize(getClassifiers()); }

/// 1, 2, 3, 5, 8, ... and every feature.
std::vector<int> makeSizeGrid(int features) {
  const double growth = std::max(1.5, std::pow(features, 0.1));
  std::vector<int> sizes;
  for (int size = 1; size * 1.2 < features; size = static_cast<int>(std::ceil(size * growth)))
    sizes.push_back(size);
  sizes.push_back(features);
  return sizes;
}

std::vector<int> takeFirst(const std::vector<int>& order, int count) {
  return {order.begin(), order.begin() + count};
}

/// Over the first `splits` scores.
HoldoutScore summariseScores(const std::vector<Scores>& scores, int splits) {
  std::vector<double> accuracies;
  std::vector<double> balanced;
  for (int split = 0; split < splits; ++split) {
    accuracies.push_back(scores[split].accuracy);
    balanced.push_back(scores[split].balancedAccuracy.value_or(NAN));
  }
  return {computeMeanStd(accuracies), computeMeanStd(balanced)};
}

}  // namespace

HoldoutRun::HoldoutRun(std::shared_ptr<const Table> table, std::string method, SettingValues settings,
                       int splits)
    : table_(std::move(table)), method_(std::move(method)), settings_(std::move(settings)), splits_(splits) {
  SettingValues protocolValues{{"splits", std::to_string(splits)}};
  if (const auto seed = settings_.find("seed"); seed != settings_.end()) protocolValues.insert(*seed);
  seed_ = Settings(getProtocolSpec(Task::select), protocolValues).getInteger("seed");
  startSplit();
  sizes_ = makeSizeGrid(split_->getTraining()->featureCount());
  series_.resize(getFirstSizeSeries() + 2 * sizes_.size());
}

void HoldoutRun::startSplit() {
  split_.reset();
  split_ = std::make_shared<const PreparedSplit>(*table_, SplitRule{.seed = seed_, .index = splitsDone_});
  majority_.push_back(split_->scoreMajority());
  untestedClasses_.insert(split_->getUntestedClasses().begin(), split_->getUntestedClasses().end());
  settings_["seed"] = std::to_string(offsetSeed(seed_, splitsDone_));
  evaluator_ = {split_, startSelection(split_->getTraining(), method_, settings_)};
}

void HoldoutRun::step() {
  if (evaluator_.isSelecting()) {
    if (const std::optional<Selection> selection = evaluator_.advanceSelector(0)) planTrials(*selection);
  } else if (evaluator_.hasPendingTrials()) {
    std::vector<Scores>& series = series_[evaluator_.getScoredCount()];
    series.push_back(evaluator_.scoreNextTrial());
    if (evaluator_.hasPendingTrials()) return;
    evaluator_ = {};
    ++splitsDone_;
  } else {
    startSplit();
  }
}

void HoldoutRun::planTrials(const Selection& selection) {
  subsets_.push_back(selection.features);
  const int features = getSize(selection.ranking);
  const std::vector<int> shuffled =
      Random(seed_, {randomSubsetStream, splitsDone_}).sample(features, features);
  for (const Classifier& classifier : getClassifiers()) {
    evaluator_.addTrial(classifier.spec.id, selection.features);
    evaluator_.addTrial(classifier.spec.id, takeFirst(shuffled, getSize(selection.features)));
    evaluator_.addTrial(classifier.spec.id, shuffled);
  }
  for (const int size : sizes_) {
    evaluator_.addTrial(std::string(sizeClassifier), takeFirst(selection.ranking, size));
    evaluator_.addTrial(std::string(sizeClassifier), takeFirst(shuffled, size));
  }
}

double HoldoutRun::getProgress() const {
  const double selecting =
      evaluator_.isSelecting() || evaluator_.hasPendingTrials() ? evaluator_.getSelectorProgress() : 0;
  return (splitsDone_ + 0.3 * selecting + 0.7 * evaluator_.getScoredCount() / getSize(series_)) / splits_;
}

std::vector<FeatureFrequency> HoldoutRun::countFeatureFrequencies() const {
  std::vector<double> times(split_->getTraining()->featureCount());
  for (const std::vector<int>& subset : subsets_) {
    for (const int feature : subset) ++times[feature];
  }
  std::vector<FeatureFrequency> chosen;
  for (const int feature : rankByScore(times)) {
    if (times[feature] == 0) break;
    chosen.push_back({feature, split_->getTraining()->getNames()[feature], static_cast<int>(times[feature])});
  }
  return chosen;
}

std::string HoldoutRun::formatConclusion(const HoldoutReport& report) const {
  if (splitsDone_ == 0) return {};
  const auto bySplit = [&](Subset subset) {
    std::vector<double> means(splitsDone_);
    for (int series = subset; series < getFirstSizeSeries(); series += subsetKinds) {
      for (int split = 0; split < splitsDone_; ++split) {
        means[split] += series_[series][split].accuracy / getSize(getClassifiers());
      }
    }
    return means;
  };
  const std::vector<double> chosen = bySplit(chosenSubset);
  const auto against = [&](Subset subset) {
    const std::vector<double> other = bySplit(subset);
    const PairedTest test = runCorrectedTTest(chosen, other, 1.0 * report.testRows / report.trainRows);
    return std::pair{computeMeanStd(other).mean, test.p >= significanceLevel ? "not clearly different from"
                                                 : test.difference > 0       ? "better than"
                                                                             : "worse than"};
  };
  const auto [all, versusAll] = against(allFeatures);
  const auto [random, versusRandom] = against(randomSubset);
  return fmt::format(
      "On rows that the selector never saw, {:g} of {} features score {:.1f}% on average: {} all features "
      "({:.1f}%), and {} a random choice ({:.1f}%).",
      std::round(report.meanSize * 10) / 10, formatInteger(report.features), computeMeanStd(chosen).mean,
      versusAll, all, versusRandom, random);
}

HoldoutReport HoldoutRun::getReport() const {
  if (!split_)
    throwInputError("holdoutFailed",
                    "The hold-out evaluation failed while preparing a split. Start it again.");
  HoldoutReport report{
      .splits = splits_,
      .selections = getSize(subsets_),
      .trainRows = split_->trainRowCount(),
      .testRows = split_->testRowCount(),
      .features = split_->getTraining()->featureCount(),
      .majority = summariseScores(majority_, getSize(majority_)),
      .sizeClassifier = findMethod(getClassifiers(), sizeClassifier, "classifier").spec.label,
      .tallies = countFeatureFrequencies()};
  for (const std::vector<int>& subset : subsets_)
    report.meanSize += 1.0 * getSize(subset) / getSize(subsets_);
  for (const int label : untestedClasses_)
    report.untestedClasses.push_back(table_->findColumnByRole(Role::class_)->categories[label]);
  report.stability = computeStability(subsets_, report.features);

  const std::vector<Scores>* series = series_.data();
  for (const Classifier& classifier : getClassifiers()) {
    const int splits = getSize(series[allFeatures]);
    report.classifiers.push_back(
        {classifier.spec.id, classifier.spec.label, splits, summariseScores(series[chosenSubset], splits),
         summariseScores(series[allFeatures], splits), summariseScores(series[randomSubset], splits)});
    series += subsetKinds;
  }
  for (const int size : sizes_) {
    if (splitsDone_ == 0) break;
    report.sizes.push_back({size, summariseScores(series[0], splitsDone_).accuracy,
                            summariseScores(series[1], splitsDone_).accuracy});
    series += 2;
  }
  report.verdict = formatConclusion(report);
  return report;
}

}  // namespace formicarium::study
