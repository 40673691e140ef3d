#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/run.hpp"
#include "cluster/model/clustering.hpp"
#include "cluster/model/results.hpp"

namespace formicarium {

class ClusterPopulation;

/// The validated inputs of a run.
struct ClusterSetup {
  ClusterSpace space;
  std::string method;
  MethodTraits traits;
  std::vector<MethodStep> steps;  ///< The start, and then the phases of a round.
  Settings settings;              ///< With k resolved.
  int k = 0;
  double alpha = 1;
  TieRule ties = TieRule::first;
  std::uint32_t seed = 0;
  std::optional<Centres> givenStart;  ///< From the setting `start-rows` or `centres`.
  std::vector<ClusterNote> notes;
};

/// The entry of a mode that a move of tabu search changed.
struct ModeMove {
  int cluster = 0;
  int attribute = 0;
  int from = 0;
  int to = 0;
  double change = 0;    ///< In the cost. It may be positive.
  int forbidden = 0;    ///< Better neighbours that the list ruled out.
  int sinceRecord = 0;  ///< Moves.
};

/// A clustering method in progress.
///
/// A run goes through the phase `start` (round 0), then through `getPhaseCycle()` once a round. A step does
/// one phase, or on a large table a part of one. A new run has done nothing: its first step begins `start`.
///
/// A viewer may ask anything between steps. Whatever is as large as the table is computed on
/// demand, so watching changes nothing, not watching costs nothing, and copies are small.
class ClusterRun : public Run {
 public:
  explicit ClusterRun(std::shared_ptr<const ClusterSetup> setup) : setup_(std::move(setup)) {}

  void step() final;
  bool isDone() const final { return done_; }

  const ClusterSetup& getSetup() const { return *setup_; }
  const ClusterSpace& getSpace() const { return setup_->space; }
  int clusterCount() const { return setup_->k; }

  /// The phases of a round, in order.
  virtual std::span<const ClusterPhase> getPhaseCycle() const = 0;
  /// The phase that the latest step worked on, and whether that step finished it.
  ClusterPhase getPhase() const {
    return phaseIndex_ < 0 ? ClusterPhase::start : getPhaseCycle()[phaseIndex_];
  }
  bool isPhaseComplete() const { return phaseComplete_; }
  /// The generation, iteration or move that `getPhase()` belongs to.
  int getRound() const { return round_; }
  /// The maximum number of rounds.
  virtual int getRoundLimit() const = 0;
  /// What happened in the latest phase, such as the reseeding of an empty cluster.
  std::span<const ClusterNote> getEvents() const { return std::span(notes_).subspan(firstEvent_); }
  /// All events so far.
  const std::vector<ClusterNote>& getHistory() const { return notes_; }

  /// Work done. One evaluation is one pass that sets every row against k centres.
  double evaluationCount() const { return evaluations_; }
  /// Each new lowest cost. Empty until something has a cost.
  const std::vector<CostRecord>& getRecords() const { return records_; }
  /// The cost of `getBestClustering()`; infinite until something has one.
  virtual double getObjective() const {
    return records_.empty() ? std::numeric_limits<double>::infinity() : records_.back().cost;
  }

  /// The Bayesian information criterion of the best clustering, for a method that fits a mixture.
  virtual std::optional<double> getCriterion() const { return std::nullopt; }

  /// The start is complete, so `getBestClustering()` and `getCurrentClustering()` may be called.
  bool hasStarted() const { return phaseIndex_ >= 0 || phaseComplete_; }
  /// The best clustering so far. A start from centres has no memberships until its first assignment.
  virtual Clustering getBestClustering() const = 0;
  /// The current solution. Only tabu search ever leaves its best.
  virtual Clustering getCurrentClustering() const { return getBestClustering(); }
  /// What a result's reader should know that `getBestClustering()` and `getHistory()` do not show.
  virtual std::vector<ClusterNote> getRemarks() const { return {}; }

  /// Null for a method without one. Valid until the next step.
  virtual const ClusterPopulation* getPopulation() const { return nullptr; }
  /// For tabu search, after a move.
  virtual std::optional<ModeMove> getLastMove() const { return std::nullopt; }
  /// `getLastMove()` with the names of its column and categories.
  virtual std::optional<NamedMove> describeLastMove() const { return std::nullopt; }
  /// True if the distance function changes during the run, so that costs of different rounds are not
  /// comparable.
  virtual bool hasAdaptiveDistance() const { return false; }
  /// Two runs on one table minimise the same objective exactly if their keys are equal.
  std::string getObjectiveKey() const;
  /// After an assignment by a hard method, the rows that changed cluster.
  virtual std::optional<int> movedRowCount() const { return std::nullopt; }

 protected:
  /// Works on `getPhase()`, until it is complete (true) or `isStepBudgetExhausted()`.
  virtual bool advance() = 0;

  void stop() { done_ = true; }
  /// Counts work, in evaluations.
  void addEvaluations(double evaluations);
  /// Counts work that bounds a step but is no evaluation of its own.
  void addStepWork(double evaluations) { stepWork_ += evaluations; }
  /// True if this step has used its work budget. It depends on the work counted, never on time.
  bool isStepBudgetExhausted() const;
  /// Records `cost`, and returns whether it is the lowest so far by more than rounding.
  bool recordCostIfLower(double cost);
  void addEvent(ClusterNote event) { notes_.push_back(std::move(event)); }
  /// Adds the event that centres coincide, the first time that they do.
  void checkCollapse(const Centres& centres);
  /// Completes a clustering with its labels.
  Clustering makeClustering(Centres centres, Matrix<double> memberships, double cost) const;
  std::size_t getBaseByteCount() const;

 private:
  std::shared_ptr<const ClusterSetup> setup_;
  int phaseIndex_ = -1;  ///< In the cycle.
  int round_ = 0;
  bool phaseComplete_ = false;
  bool done_ = false;
  double evaluations_ = 0;
  double stepWork_ = 0;
  std::vector<CostRecord> records_;
  std::vector<ClusterNote> notes_;
  std::size_t firstEvent_ = 0;
};

/// A note that centres coincide, and what to try; or nothing.
std::optional<ClusterNote> makeCollapseNote(const ClusterSetup& setup, const Centres& centres);

/// `cost` is below `other` by more than rounding.
inline bool isCostImprovement(double cost, double other) {
  return cost < other * (other < 0 ? 1 + 1e-11 : 1 - 1e-11);
}

}  // namespace formicarium
