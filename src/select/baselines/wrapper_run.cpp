#include "select/baselines/wrapper_run.hpp"

#include <algorithm>

#include "select/baselines/ranking.hpp"

namespace formicarium {

WrapperRun::WrapperRun(std::shared_ptr<const SelectionProblem> problem, const Settings& settings, int members)
    : problem_(std::move(problem)),
      scorer_(problem_, settings),
      members_(members),
      iterations_(settings.getInteger("iterations")),
      uses_(problem_->featureCount()) {}

void WrapperRun::step() {
  const std::vector<int> subset = getSubset(getSize(fitnesses_));
  const SubsetFitness fitness =
      fitnesses_.emplace_back(SubsetFitness{scorer_.computeAccuracy(subset), getSize(subset)});
  for (const int feature : subset) ++uses_[feature];
  if (fitness.isBetterThan(bestFitness_)) {
    best_ = subset;
    bestFitness_ = fitness;
  }
  if (getSize(fitnesses_) < members_) return;
  if (++iteration_ <= iterations_) advance(iteration_, fitnesses_);
  fitnesses_.clear();
}

double WrapperRun::getProgress() const {
  return (iteration_ + 1.0 * getSize(fitnesses_) / members_) / (iterations_ + 1);
}

Selection WrapperRun::getSelection() const {
  std::vector<double> frequencies = uses_;
  for (double& frequency : frequencies) frequency /= members_ * (iterations_ + 1.0);
  std::vector<char> inBest(frequencies.size());
  for (const int feature : best_) inBest[feature] = 1;
  std::vector<int> chosen = rankByScore(frequencies, problem_->getFisherScores());
  std::erase_if(chosen, [&](int feature) { return !inBest[feature]; });
  Selection selection =
      makeSelection(chosen, std::move(frequencies), "share of the subsets tried", getSize(best_));
  selection.notes.push_back(scorer_.makeNote(bestFitness_.accuracy));
  return selection;
}

std::vector<SettingSpec> makeWrapperSettings(std::vector<SettingSpec> methodSettings) {
  methodSettings.insert(methodSettings.begin(), makeSizeSetting());
  methodSettings.push_back({.id = "iterations",
                            .label = "Iterations",
                            .help = "How many times the whole population moves on and is scored again.",
                            .kind = SettingKind::integer,
                            .initial = "50",
                            .valid = {1, 10000},
                            .slider = Range{1, 200},
                            .primary = true});
  for (SettingSpec& setting : makeScorerSettings()) methodSettings.push_back(std::move(setting));
  methodSettings.push_back(makeSeedSetting());
  return methodSettings;
}

}  // namespace formicarium
