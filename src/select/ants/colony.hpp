#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <vector>

#include "base/random.hpp"
#include "select/model/colony_run.hpp"
#include "select/model/problem.hpp"

namespace formicarium {

/// The base class of the ant methods. In each iteration every ant walks, from a random stream of its own and
/// on the same pheromone; the walks are scored and rewarded; and then τ ← (1 − ρ) τ + what the ants left.
class Colony : public ColonyRun {
 public:
  void step() final;
  bool isDone() const final { return prepared_ && iteration_ == iterations_; }
  double getProgress() const final;
  std::size_t byteCount() const override;

  int antCount() const final { return ants_; }
  int iterationCount() const final { return iterations_; }
  int completedIterationCount() const final { return iteration_; }
  bool isBetweenIterations() const final { return prepared_ && nextAnt_ == 0; }
  const std::vector<double>& getPheromone() const final { return pheromone_; }
  const std::vector<Walk>& getLastWalks() const final { return lastWalks_; }
  std::vector<Pick> explainNextWalk(int ant) const final;

 protected:
  /// Reads the settings `iterationCount`, `getPheromone`, `rho`, `getQ0` and `getSeed`.
  Colony(std::shared_ptr<const SelectionProblem> problem, const Settings& settings, int ants);

  /// Does a bounded part of what must precede the first walk, and says whether that was the last.
  virtual bool prepare() = 0;
  /// Called whenever the pheromone has changed, before any ant walks on it.
  virtual void beginIteration() {}
  /// Adds one ant's picks to the empty `picks`, and why it made each to `reasons`, unless that is null.
  virtual void constructWalk(Random& random, std::vector<int>& picks, std::vector<Pick>* reasons) const = 0;
  virtual double computeQuality(const std::vector<int>& picks) const = 0;
  /// Sets the deposit of each of an iteration's walks.
  virtual void assignDeposits(std::vector<Walk>& walks) = 0;
  /// Roughly the arithmetic operations that one walk and its score take, which decides how many fit a step.
  virtual double estimateWalkWork() const = 0;

  /// The `count` features with most pheromone. Ties go by `tieBreak`, if given.
  Selection selectByPheromone(int count, std::span<const double> tieBreak = {}) const;

  const SelectionProblem& getProblem() const { return *problem_; }
  std::uint32_t getSeed() const { return seed_; }
  double getQ0() const { return q0_; }
  double getEvaporation() const { return evaporation_; }

 private:
  Random makeRandomStream(int ant) const { return Random(seed_, {iteration_, ant}); }
  void endIteration();

  std::shared_ptr<const SelectionProblem> problem_;
  std::uint32_t seed_;
  int iterations_;
  int ants_;
  double q0_;
  double evaporation_;

  bool prepared_ = false;
  int iteration_ = 0;
  int nextAnt_ = 0;
  std::vector<double> pheromone_;
  std::vector<Walk> walks_;
  std::vector<Walk> lastWalks_;
};

/// The best `count` walks each deposit 1 / count, and the others nothing.
void depositOnBest(std::vector<Walk>& walks, int count);

/// `scores` as parts of the highest, with 0 for those below 0.
std::vector<double> normaliseByMax(std::vector<double> scores);

// The settings that the colonies share, each with the method's own default.
SettingSpec makeAntsSetting(std::string initial);
SettingSpec makeIterationsSetting(std::string initial);
SettingSpec makePheromoneSetting(std::string initial);
SettingSpec makeEvaporationSetting(std::string initial);
SettingSpec makeGreedinessSetting(std::string initial);
SettingSpec makeThresholdSetting();
/// `setting`, but not among those that the page shows first.
SettingSpec markSecondary(SettingSpec setting);

}  // namespace formicarium
