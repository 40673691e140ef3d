#include "classify/decision_tree.hpp"

namespace formicarium {

void DecisionTree::splitNode(int node, int feature, float threshold) {
  nodes[node] = {.feature = feature, .threshold = threshold, .low = getSize(nodes)};
  nodes.resize(nodes.size() + 2);
}

void DecisionTree::partitionBranch(const Branch& branch, const Matrix<float>& x,
                                   std::vector<Branch>& stack) const {
  const TreeNode node = nodes[branch.node];
  const std::span<const float> values = x[node.feature];
  const std::span<int> rows = branch.rows;
  int low = 0;
  for (int& slot : rows) {  // Always swapping is faster than a branch that cannot be predicted.
    const int row = slot;
    slot = rows[low];
    rows[low] = row;
    low += values[row] <= node.threshold;
  }
  stack.push_back({node.low + 1, rows.subspan(low)});
  stack.push_back({node.low, rows.first(low)});
}

}  // namespace formicarium
