#pragma once

#include <memory>
#include <vector>

#include "classify/neighbours.hpp"
#include "data/samples.hpp"
#include "select/model/base_selector.hpp"

// ReliefF (Kononenko, ECML 1994) at Weka's defaults: every row, 10 neighbours of each class, Manhattan
// distance on ranges, and misses weighted by their class's prior. A class with too few rows gives those that
// it has, and of rows at equal distance the first is the nearer.

namespace formicarium {

struct ReliefOptions {
  int neighbours = 10;
  /// The rows whose neighbours are looked up, or all if empty. Any row can be a neighbour.
  std::vector<int> rows;
  /// By feature, its weight in the distance, which is not negative; 1 for all if empty. Every feature is
  /// scored whatever its weight, and those of weight 0 cost the search next to nothing.
  std::vector<float> distanceWeights;
};

/// ReliefF's weights, a few rows at a step. A copy is a checkpoint.
class ReliefF {
 public:
  /// `samples` must have classes.
  explicit ReliefF(const Samples& samples, const ReliefOptions& options = {});

  void step();
  bool isDone() const { return next_ == getSize(shared_->rows); }
  double getProgress() const { return 1.0 * next_ / getSize(shared_->rows); }
  std::size_t byteCount() const { return weights_.size() * sizeof(double); }

  /// By feature, from −1 to 1, once `isDone()`.
  const std::vector<double>& getWeights() const { return weights_; }

 private:
  struct Shared {
    int neighbours = 0;
    std::vector<int> rows;
    std::vector<int> labels;
    std::vector<int> classRows;
    NeighbourSearch search;
    Matrix<float> unweighted;  ///< The rows on their ranges. Empty when the search holds just those.
  };

  std::shared_ptr<const Shared> shared_;
  int next_ = 0;
  std::vector<double> weights_;
};

/// Runs ReliefF to its end.
std::vector<double> computeReliefWeights(const Samples& samples, const ReliefOptions& options = {});

SelectMethod makeRelieffMethod();

}  // namespace formicarium
