#pragma once

#include <vector>

#include "select/model/base_selector.hpp"
#include "select/model/results.hpp"

namespace formicarium {

/// A selector whose ants can be watched. An iteration may take several steps, and so may the preparation.
class ColonyRun : public BaseSelector {
 public:
  virtual ColonyTerms getTerms() const = 0;
  virtual int antCount() const = 0;
  virtual int iterationCount() const = 0;
  virtual int completedIterationCount() const = 0;

  /// True once prepared, whenever no ant of the next iteration has walked yet. The rest needs this.
  virtual bool isBetweenIterations() const = 0;

  /// By feature.
  virtual const std::vector<double>& getPheromone() const = 0;
  /// By feature, from 0 to 1. Empty for a colony that has none.
  virtual std::vector<double> getRelevance() const = 0;
  /// By ant, for the iteration that has just ended.
  virtual const std::vector<Walk>& getLastWalks() const = 0;
  /// Replays alone, with its reasons, the walk that `ant` will take in the next iteration.
  virtual std::vector<Pick> explainNextWalk(int ant) const = 0;
};

}  // namespace formicarium
