#pragma once

#include <memory>
#include <vector>

#include "select/baselines/subset_scorer.hpp"
#include "select/model/base_selector.hpp"

namespace formicarium {

/// What a subset scored, and with how many features.
struct SubsetFitness {
  double accuracy = -1;
  int size = 0;

  /// Of equal accuracies, the smaller subset wins.
  bool isBetterThan(const SubsetFitness& other) const {
    return accuracy != other.accuracy ? accuracy > other.accuracy : size < other.size;
  }
};

/// A population that searches for a subset. A step scores one member, and the result is the best subset seen.
/// A feature's score is the fraction of all the subsets tried that held it.
class WrapperRun : public BaseSelector {
 public:
  WrapperRun(std::shared_ptr<const SelectionProblem> problem, const Settings& settings, int members);

  void step() final;
  bool isDone() const final { return iteration_ > iterations_; }
  double getProgress() const final;
  Selection getSelection() const final;

 protected:
  /// The features that a member encodes.
  virtual std::vector<int> getSubset(int member) const = 0;
  /// Moves the population on, once every member is scored. Iteration 0 is the population at the start.
  virtual void advance(int iteration, std::span<const SubsetFitness> fitnesses) = 0;

  const SelectionProblem& getProblem() const { return *problem_; }

 private:
  std::shared_ptr<const SelectionProblem> problem_;
  SubsetScorer scorer_;
  int members_;
  int iterations_;
  int iteration_ = 0;
  std::vector<SubsetFitness> fitnesses_;  ///< Of this iteration's members so far.
  std::vector<double> uses_;
  std::vector<int> best_;
  SubsetFitness bestFitness_;
};

/// `size`, the method's own settings, `iterations`, the scorer's settings and `seed`.
std::vector<SettingSpec> makeWrapperSettings(std::vector<SettingSpec> methodSettings);

}  // namespace formicarium
