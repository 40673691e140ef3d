#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "select/baselines/relieff.hpp"
#include "select/model/problem.hpp"

namespace formicarium {

/// What the rows say about each feature.
struct RelevanceScores {
  std::vector<double> relevance;  ///< From 0 to 1.
  std::vector<bool> credible;     ///< It beats chance, or comes near enough to the best feature.
  bool beatsChance = false;       ///< Some feature scores higher than the noise threshold.
};

/// Computes relevance in bounded steps, from three scores. The fraction of a feature's variance that the
/// class explains sees a shift between classes, and information gain also sees a change of spread. ReliefF
/// sees what a feature does together with others, and looks twice: the second time it finds neighbours by the
/// features that did well the first. A search of pairs (synergy.hpp) adds to the gain.
class RelevanceSearch {
 public:
  /// `problem` must outlive this.
  RelevanceSearch(const SelectionProblem& problem, Random random);

  void step();
  bool isDone() const { return !firstPassWeights_.empty() && relief_->isDone(); }
  /// Once `isDone()`.
  RelevanceScores getScores() const;

 private:
  const SelectionProblem* problem_;
  /// A sample of the rows. After the real features come decoys: shuffled copies, which show what chance
  /// scores.
  std::shared_ptr<const Samples> sample_;
  std::optional<ReliefF> relief_;
  std::vector<double> firstPassWeights_;  ///< ReliefF's weights, once the second look has begun.
};

/// At most `count` rows, in random order. Each class has a part in proportion to the root of its size, as far
/// as its rows go, so that a rare one is not lost.
std::vector<int> sampleRows(const SelectionProblem& problem, int count, Random& random);

}  // namespace formicarium
