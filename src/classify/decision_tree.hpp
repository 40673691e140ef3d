#pragma once

#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace formicarium {

/// A gain below this many bits is rounding, and no reason to split.
inline constexpr double negligibleGain = 1e-6;

struct TreeNode {
  static constexpr int none = -1;

  int feature = none;   ///< `none` in a leaf.
  float threshold = 0;  ///< Rows at or below it go to `low`, and the rest to the node after `low`.
  int low = 0;
  int answer = 0;  ///< What a leaf says, in the terms of the tree's owner.

  bool isLeaf() const { return feature == none; }
};

/// A node and the rows that reach it.
struct Branch {
  int node = 0;
  std::span<int> rows;
};

/// A binary tree of thresholds. Rows go down it together, which reads each feature's values in one sweep,
/// and walks use an explicit stack, since a tree can be as deep as its table is long.
struct DecisionTree {
  std::vector<TreeNode> nodes{1};  ///< The root is first.

  /// Splits a leaf into two children.
  void splitNode(int node, int feature, float threshold);

  /// Reorders the rows of `branch` between its node's children, and pushes both onto `stack`, low last.
  void partitionBranch(const Branch& branch, const Matrix<float>& x, std::vector<Branch>& stack) const;

  /// Calls `visit(Branch)` for each leaf that some of the rows of `start` reach.
  template <class Visitor>
  void forEachLeaf(const Branch& start, const Matrix<float>& x, Visitor visit) const {
    std::vector<Branch> stack{start};
    while (!stack.empty()) {
      const Branch branch = stack.back();
      stack.pop_back();
      if (branch.rows.empty()) continue;
      if (nodes[branch.node].isLeaf()) {
        visit(branch);
      } else {
        partitionBranch(branch, x, stack);
      }
    }
  }
};

}  // namespace formicarium
