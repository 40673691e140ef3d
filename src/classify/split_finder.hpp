#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "classify/decision_tree.hpp"
#include "classify/key_sort.hpp"
#include "classify/ranks.hpp"
#include "data/samples.hpp"

namespace formicarium {

/// The best binary split of one feature.
struct SplitCandidate {
  double gain = 0;     ///< Information gain, in bits a row.
  int candidates = 0;  ///< The number of thresholds compared. If 0, the other fields are undefined.
  int rowsAbove = 0;
  float below = 0;  ///< The values on either side of the cut.
  float above = 0;

  /// Halfway between the two, and always less than `above`.
  float getMidpoint() const {
    const float middle = below + (above - below) / 2;
    return middle < above ? middle : below;
  }
};

struct FeatureSplit {
  int feature = TreeNode::none;
  SplitCandidate cut;
};

/// The kernel of both kinds of tree: finds the cut of a node's rows that gains the most information.
class SplitFinder {
 public:
  explicit SplitFinder(const Samples& train);

  /// Turns to a node. A row counts `copies[row]` times, or once if `copies` is empty. `rows` must outlive
  /// the calls to `findBestSplit`.
  void setRows(std::span<const int> rows, std::span<const std::uint8_t> copies = {});

  int rowCount() const { return total_; }
  std::span<const int> getPresentClasses() const { return present_; }
  int getClassCount(int label) const { return counts_[label]; }
  bool isPure() const { return present_.size() < 2; }

  /// The best cut that leaves `minRowCount` on each side; of equals, the lowest.
  SplitCandidate findBestSplit(int feature, int minRowCount);

  /// The entropy, in bits, of the sizes of the two sides.
  double computeSplitInformation(const SplitCandidate& cut) const;

  /// A feature's distinct values in all the training rows, ascending.
  std::span<const float> getValues(int feature) const { return ranked_.values[feature]; }

 private:
  /// One class while a cut sweeps down through the node.
  struct ClassSplitCounts {
    int above = 0;
    int below = 0;
    std::int64_t term = 0;  ///< nLogN(above) + nLogN(below).
  };

  std::span<const int> classes_;
  RankedFeatures ranked_;
  /// n log2 n in fixed point, so that sums are exact in any order and equal cuts tie.
  std::vector<std::int64_t> nLogN_;

  std::span<const int> rows_;
  std::vector<std::uint32_t> tags_;  ///< The class and copies of each of `rows_`.
  std::vector<int> counts_;
  std::vector<int> present_;  ///< The classes with a count.
  int total_ = 0;

  std::vector<KeyedItem> items_;
  std::vector<ClassSplitCounts> classCounts_;
  KeySorter sorter_;
};

}  // namespace formicarium
