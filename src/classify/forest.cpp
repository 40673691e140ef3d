#include "classify/forest.hpp"

#include <algorithm>
#include <bit>

#include "base/indices.hpp"
#include "base/random.hpp"
#include "classify/decision_tree.hpp"
#include "classify/split_finder.hpp"
#include "classify/votes.hpp"

namespace formicarium {
namespace {

class Forest : public Model {
 public:
  Forest(const Samples& train, const Settings& settings) : classes_(train.classes) {
    const int trees = settings.getInteger("trees");
    const int requested = settings.getInteger("tried");
    tried_ = requested > 0 ? requested : std::bit_width(static_cast<unsigned>(train.featureCount()));
    // A tree has at most one leaf for each of the 63% of the rows that it draws.
    requireMemory(0.64 * trees * train.rowCount() * (2 * sizeof(TreeNode) + sizeof(ClassProbability)),
                  "This forest", "Use fewer trees or fewer rows.");
    SplitFinder finder(train);
    for (int t = 0; t < trees; ++t) {
      Random random(settings.getSeed(), {t});
      trees_.push_back(growTree(train, finder, random));
    }
  }

  std::vector<int> predict(const Samples& test) const override {
    auto votes = Matrix<float>::makeFilled(test.rowCount(), classes_);
    std::vector<int> rows = makeIndexRange(test.rowCount());
    for (const DecisionTree& tree : trees_) {
      tree.forEachLeaf({0, rows}, test.x, [&](const Branch& leaf) {
        const int answer = tree.nodes[leaf.node].answer;
        for (int s = probabilityOffsets_[answer]; s < probabilityOffsets_[answer + 1]; ++s) {
          const ClassProbability probability = probabilities_[s];
          for (const int row : leaf.rows) votes[row][probability.label] += probability.fraction;
        }
      });
    }
    return argmaxRows(votes);
  }

 private:
  /// A class's part of a leaf.
  struct ClassProbability {
    int label = 0;
    float fraction = 0;
  };

  DecisionTree growTree(const Samples& train, SplitFinder& finder, Random& random) {
    // Bootstrap: n draws with replacement. A row that is drawn again is handled once, and counts for more.
    std::vector<std::uint8_t> copies(train.rowCount());
    for (int draw = 0; draw < train.rowCount(); ++draw) ++copies[random.nextInt(train.rowCount())];
    std::vector<int> rows(train.rowCount());
    int drawn = 0;
    for (int row = 0; row < train.rowCount(); ++row) {
      rows[drawn] = row;
      drawn += copies[row] != 0;
    }

    DecisionTree tree;
    std::vector<int> features = makeIndexRange(train.featureCount());
    std::vector<Branch> stack{{0, std::span(rows).first(drawn)}};
    while (!stack.empty()) {
      const Branch branch = stack.back();
      stack.pop_back();
      finder.setRows(branch.rows, copies);
      const FeatureSplit split = chooseSplit(finder, features, random);
      if (split.feature == TreeNode::none) {
        tree.nodes[branch.node].answer = addLeaf(finder);
      } else {
        tree.splitNode(branch.node, split.feature, split.cut.getMidpoint());
        tree.partitionBranch(branch, train.x, stack);
      }
    }
    tree.nodes.shrink_to_fit();
    return tree;
  }

  /// The greatest gain among `tried_` random features, or the first gain after them.
  FeatureSplit chooseSplit(SplitFinder& finder, std::vector<int>& features, Random& random) const {
    FeatureSplit best{.cut = {.gain = negligibleGain}};
    if (finder.isPure()) return best;
    for (int i = 0; i < getSize(features) && (i < tried_ || best.feature == TreeNode::none); ++i) {
      std::swap(features[i], features[i + random.nextInt(getSize(features) - i)]);
      const SplitCandidate cut = finder.findBestSplit(features[i], 1);
      if (cut.gain > best.cut.gain) best = {features[i], cut};
    }
    return best;
  }

  int addLeaf(const SplitFinder& finder) {
    for (const int c : finder.getPresentClasses()) {
      probabilities_.push_back(
          {c, static_cast<float>(finder.getClassCount(c)) / static_cast<float>(finder.rowCount())});
    }
    probabilityOffsets_.push_back(getSize(probabilities_));
    return getSize(probabilityOffsets_) - 2;
  }

  int classes_;
  int tried_ = 0;
  std::vector<DecisionTree> trees_;
  std::vector<ClassProbability> probabilities_;
  std::vector<int> probabilityOffsets_{0};  ///< By a leaf's `answer`, with one more to end the last.
};

}  // namespace

Classifier makeForestClassifier() {
  return {
      {.id = "forest",
       .label = "Random forest",
       .task = Task::classify,
       .summary = "Many unpruned trees vote, each grown on its own draw of the rows and features.",
       .source = "Breiman 2001",
       .settings = {{.id = "trees",
                     .label = "Trees",
                     .help = "More trees give a steadier vote and take longer.",
                     .kind = SettingKind::integer,
                     .initial = "100",
                     .valid = {1, 10000},
                     .slider = Range{1, 500},
                     .primary = true},
                    {.id = "tried",
                     .label = "Features tried at a split",
                     .help = "Automatic is one more than the base-2 logarithm of the number of features.",
                     .kind = SettingKind::integer,
                     .initial = "0",
                     .valid = {0, 1e6},
                     .slider = Range{0, 50},
                     .zeroMeans = "automatic",
                     .primary = true},
                    makeSeedSetting()},
       .steps = {{"Draw", "Each tree draws as many rows as there are, with replacement."},
                 {"Grow",
                  "Each node takes the cut with the most information gain among a few random features.",
                  "⌊log_{2} d⌋ + 1 features"},
                 {"Vote", "A row goes to the class with the greatest share of the leaves that it reaches."}}},
      fitModel<Forest>};
}

}  // namespace formicarium
