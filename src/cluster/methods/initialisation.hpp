#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "cluster/model/cluster_run.hpp"

// Initialisation of centres.

namespace formicarium {

/// The centres that the setting `start-rows` or `centres` gives, if either does.
std::optional<Centres> parseGivenStart(const ClusterSpace& space, const Settings& settings);

/// k random rows, no two of them equal.
std::vector<int> drawDistinctRows(const ClusterSpace& space, int k, Random& random);

/// A random cluster for each row, with none left empty.
std::vector<int> makeRandomPartition(int rows, int k, Random& random);

/// Huang (1998): each entry of a mode is drawn by its category's frequency, and then the mode moves to the
/// nearest row that is not yet taken.
std::vector<int> selectHuangRows(const CategorySpace& space, int k, Random& random);

/// Cao, Liang and Bai (2009): the densest row, and then each time the row with the greatest density ×
/// distance to its nearest mode. A row's density is the mean frequency of its categories. It draws nothing.
std::vector<int> selectCaoRows(const CategorySpace& space, int k);

/// k-means++ (Arthur and Vassilvitskii 2007), one centre at a time. Each is drawn in proportion to its
/// distance from the nearest so far, and the best of `trialCount` draws is kept.
class KMeansPlusPlusInit {
 public:
  KMeansPlusPlusInit(Random random, int trialCount) : random_(random), trialCount_(trialCount) {}

  void addRow(const ClusterSpace& space);
  const std::vector<int>& getRows() const { return rows_; }
  int trialCount() const { return trialCount_; }
  std::size_t byteCount() const { return nearest_.size() * sizeof(double); }

 private:
  Random random_;
  int trialCount_;
  std::vector<int> rows_;
  std::vector<double> nearest_;
};

/// Moves each of the `empty` clusters' centres to the row that is furthest from every other centre, and says
/// so.
std::vector<ClusterNote> reseedCentres(const ClusterSpace& space, Centres& centres,
                                       std::span<const int> empty);

}  // namespace formicarium
