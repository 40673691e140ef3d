#include "classify/tree.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/indices.hpp"
#include "classify/decision_tree.hpp"
#include "classify/split_finder.hpp"
#include "classify/votes.hpp"

namespace formicarium {
namespace {

/// Of the features whose gain is at least the average, the one with the greatest gain ratio.
FeatureSplit chooseSplit(SplitFinder& finder, const Samples& train, int leafRows) {
  const int rows = finder.rowCount();
  if (finder.isPure() || rows < 2 * leafRows) return {};
  // A large node may not shed a sliver: a side needs a tenth of an average class, or 25 rows if that is less.
  const int tenthOfClass = (rows + 10 * train.classes - 1) / (10 * train.classes);
  const int minRowCount = std::max(leafRows, std::min(tenthOfClass, 25));

  std::vector<FeatureSplit> useful;
  double totalGain = 0;
  for (int f = 0; f < train.featureCount(); ++f) {
    SplitCandidate cut = finder.findBestSplit(f, minRowCount);
    if (cut.candidates == 0) continue;
    cut.gain -= std::log2(cut.candidates) / rows;  // The MDL correction: the bits that name the cut.
    if (cut.gain < negligibleGain) continue;
    useful.push_back({f, cut});
    totalGain += cut.gain;
  }

  FeatureSplit best;
  double bestRatio = 0;
  for (const FeatureSplit& split : useful) {
    if (split.cut.gain < totalGain / getSize(useful) - 1e-3) continue;
    const double ratio = split.cut.gain / finder.computeSplitInformation(split.cut);
    if (ratio > bestRatio + negligibleGain) {
      best = split;
      bestRatio = ratio;
    }
  }
  return best;
}

DecisionTree growTree(const Samples& train, int leafRows) {
  DecisionTree tree;
  SplitFinder finder(train);
  std::vector<int> rows = makeIndexRange(train.rowCount());
  std::vector<Branch> stack{{0, rows}};
  while (!stack.empty()) {
    const Branch branch = stack.back();
    stack.pop_back();
    finder.setRows(branch.rows);
    const FeatureSplit split = chooseSplit(finder, train, leafRows);
    if (split.feature == TreeNode::none) continue;
    // C4.5's thresholds are values that occur: the greatest that does not pass the midpoint.
    const std::span<const float> values = finder.getValues(split.feature);
    tree.splitNode(branch.node, split.feature,
                   *(std::ranges::upper_bound(values, split.cut.getMidpoint()) - 1));
    tree.partitionBranch(branch, train.x, stack);
  }
  return tree;
}

/// The errors to expect of a leaf: the upper confidence limit of a binomial, as C4.5 approximates it.
class PruningErrorEstimator {
 public:
  explicit PruningErrorEstimator(double confidence) : confidence_(confidence) {
    for (int halvings = 0; halvings < 48; ++halvings) {  // The z with that much of the normal above it.
      const double further = z_ + std::ldexp(4.0, -halvings);
      if (std::erfc(further / std::numbers::sqrt2) / 2 >= confidence) z_ = further;
    }
  }

  double estimateErrors(double rows, int wrong) const {
    if (wrong == 0) return rows * (1 - std::pow(confidence_, 1 / rows));
    const double rate = (wrong + 0.5) / rows;
    const double spread = z_ * std::sqrt(rate * (1 - rate) / rows + z_ * z_ / (4 * rows * rows));
    return rows * (rate + z_ * z_ / (2 * rows) + spread) / (1 + z_ * z_ / rows);
  }

 private:
  double confidence_;
  double z_ = 0;
};

class Pruner {
 public:
  Pruner(DecisionTree& tree, const Samples& train, double confidence)
      : tree_(tree),
        train_(train),
        errorEstimator_(confidence),
        errors_(tree.nodes.size()),
        counts_(train.classes) {}

  /// Makes a leaf of each subtree that gets no more training rows right than a leaf would.
  void collapseSubtrees() {
    visitPostOrder([&](const Branch& branch, const Branch&) {
      const int wrong = labelAsLeaf(branch);
      TreeNode& node = tree_.nodes[branch.node];
      if (!node.isLeaf() && sumChildErrors(node) >= wrong) node.feature = TreeNode::none;
      errors_[branch.node] = node.isLeaf() ? wrong : sumChildErrors(node);
      return true;
    });
  }

  /// Replaces each subtree by a leaf, or else by its larger branch, where that is expected to do as well.
  void prune() {
    constexpr double slack = 0.1;  // C4.5 prefers the simpler tree by this many errors.
    visitPostOrder([&](const Branch& branch, const Branch& larger) {
      const double asLeaf = errors_[branch.node] = estimateLeafErrors(branch);
      TreeNode& node = tree_.nodes[branch.node];
      if (node.isLeaf()) return true;
      const double asItIs = sumChildErrors(node);
      double ifRaised = 0;
      tree_.forEachLeaf({larger.node, branch.rows}, train_.x, [&](const Branch& leaf) {
        ifRaised += errorEstimator_.estimateErrors(getSize(leaf.rows), countLeafErrors(leaf.rows));
      });
      if (asLeaf <= std::min(asItIs, ifRaised) + slack) {
        node.feature = TreeNode::none;
      } else if (ifRaised <= asItIs + slack) {
        node = tree_.nodes[larger.node];
        return false;  // The raised subtree now has more rows, so it is pruned afresh.
      } else {
        errors_[branch.node] = asItIs;
      }
      return true;
    });
  }

 private:
  /// Calls `settle(branch, its larger child)` for each node after its children, and walks a node's subtree
  /// again if that returns false.
  template <class NodeVisitor>
  void visitPostOrder(NodeVisitor settle) {
    struct Visit {
      Branch branch;
      Branch larger;
      bool opened = false;
    };
    std::vector<int> rows = makeIndexRange(train_.rowCount());
    std::vector<Visit> stack{{{0, rows}}};
    std::vector<Branch> children;
    while (!stack.empty()) {
      Visit& visit = stack.back();
      if (!visit.opened && !tree_.nodes[visit.branch.node].isLeaf()) {
        children.clear();
        tree_.partitionBranch(visit.branch, train_.x, children);
        visit.opened = true;
        visit.larger = children[children[0].rows.size() >= children[1].rows.size() ? 0 : 1];
        for (const Branch& child : children) stack.push_back({child});
      } else if (settle(visit.branch, visit.larger)) {
        stack.pop_back();
      } else {
        visit.opened = false;
      }
    }
  }

  /// The rows outside the majority class. It leaves their counts in `counts_`.
  int countLeafErrors(std::span<const int> rows) {
    std::ranges::fill(counts_, 0);
    for (const int row : rows) ++counts_[train_.y[row]];
    return getSize(rows) - std::ranges::max(counts_);
  }

  /// Assigns the majority class to the node, and returns the number of misclassified rows.
  int labelAsLeaf(const Branch& branch) {
    const int wrong = countLeafErrors(branch.rows);
    tree_.nodes[branch.node].answer = argmax(counts_);
    return wrong;
  }

  double estimateLeafErrors(const Branch& branch) {
    return errorEstimator_.estimateErrors(getSize(branch.rows), labelAsLeaf(branch));
  }

  double sumChildErrors(const TreeNode& node) const { return errors_[node.low] + errors_[node.low + 1]; }

  DecisionTree& tree_;
  const Samples& train_;
  PruningErrorEstimator errorEstimator_;
  std::vector<double> errors_;  ///< Of each settled node's subtree.
  std::vector<int> counts_;
};

class Tree : public Model {
 public:
  Tree(const Samples& train, const Settings& settings)
      : tree_(growTree(train, settings.getInteger("leaf-rows"))) {
    Pruner pruner(tree_, train, settings.getReal("confidence"));
    pruner.collapseSubtrees();
    if (settings.getBool("prune")) pruner.prune();
  }

  std::vector<int> predict(const Samples& test) const override {
    std::vector<int> predicted(test.rowCount());
    std::vector<int> rows = makeIndexRange(test.rowCount());
    tree_.forEachLeaf({0, rows}, test.x, [&](const Branch& leaf) {
      for (const int row : leaf.rows) predicted[row] = tree_.nodes[leaf.node].answer;
    });
    return predicted;
  }

 private:
  DecisionTree tree_;
};

}  // namespace

Classifier makeTreeClassifier() {
  return {
      {.id = "tree",
       .label = "Decision tree",
       .task = Task::classify,
       .summary = "C4.5: splits the rows on one feature at a time, then prunes what is unlikely to hold up.",
       .source = "Quinlan 1993 and 1996",
       .settings = {{.id = "confidence",
                     .label = "Pruning confidence",
                     .help = "A lower value expects more errors of small leaves, and so prunes harder.",
                     .initial = "0.25",
                     .valid = {0.0001, 0.5},
                     .primary = true},
                    {.id = "leaf-rows",
                     .label = "Fewest rows in a leaf",
                     .help = "A split must leave at least this many training rows on each side.",
                     .kind = SettingKind::integer,
                     .initial = "2",
                     .valid = {1, 1e6},
                     .slider = Range{1, 50},
                     .primary = true},
                    {.id = "prune",
                     .label = "Prune",
                     .help =
                         "Replaces a subtree by a leaf or by its larger branch where that should do as well.",
                     .kind = SettingKind::toggle,
                     .initial = "on",
                     .primary = true}},
       .steps = {{"Grow", "Of the cuts with at least average gain, take the one with the best gain ratio.",
                  "(gain − log_{2}(cuts tried) / n) / split information"},
                 {"Prune",
                  "From the leaves up, keep a leaf, the larger branch or the subtree, whichever "
                  "has the lowest pessimistic estimate of its errors."}}},
      fitModel<Tree>};
}

}  // namespace formicarium
