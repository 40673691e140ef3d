#include "select/baselines/rrfs.hpp"

#include <fmt/format.h>

#include <cmath>

#include "select/baselines/ranking.hpp"

namespace formicarium {
namespace {

class Rrfs : public Clonable<Rrfs, BaseSelector> {
 public:
  Rrfs(std::shared_ptr<const SelectionProblem> problem, const Settings& settings, int size)
      : problem_(std::move(problem)),
        size_(size),
        limit_(settings.getReal("similarity")),
        order_(rankByScore(problem_->getFisherScores())) {}

  void step() override {
    for (int left = computeItemsPerStep(8.0 * problem_->getSamples().rowCount()); left > 0 && !isDone();
         --left) {
      const int feature = order_[next_++];
      if (problem_->isConstant(feature)) continue;
      if (kept_.empty() || computeSimilarity(feature, kept_.back()) < limit_) kept_.push_back(feature);
    }
  }

  bool isDone() const override { return getSize(kept_) == size_ || next_ == getSize(order_); }
  double getProgress() const override { return isDone() ? 1 : 1.0 * getSize(kept_) / size_; }
  std::size_t byteCount() const override { return (order_.size() + kept_.size()) * sizeof(int); }

  Selection getSelection() const override {
    Selection selection = selectByFisherScore(*problem_, kept_, size_);
    if (getSize(kept_) < size_) {
      selection.notes.push_back(makeDiagnostic(
          "tooFewDissimilarFeatures",
          "Only {} passed the similarity limit, so the rest are the next best by Fisher score.",
          formatCount(getSize(kept_), "feature")));
    }
    return selection;
  }

 private:
  /// |r| of one pair. The method looks at so few pairs that it does without the table of them all.
  double computeSimilarity(int a, int b) const {
    const FeatureMoments& moments = problem_->getMoments();
    const std::span<const float> first = problem_->getSamples().x[a];
    const std::span<const float> second = problem_->getSamples().x[b];
    double sum = 0;
    for (int row = 0; row < getSize(first); ++row) {
      sum += (first[row] - moments.means[a]) * (second[row] - moments.means[b]);
    }
    return std::abs(sum) / getSize(first) / std::sqrt(moments.variances[a] * moments.variances[b]);
  }

  std::shared_ptr<const SelectionProblem> problem_;
  int size_;
  double limit_;
  std::vector<int> order_;
  int next_ = 0;
  std::vector<int> kept_;
};

}  // namespace

SelectMethod makeRrfsMethod() {
  return {
      .spec = {.id = "rrfs",
               .label = "Relevance-redundancy (RRFS)",
               .task = Task::select,
               .summary = "Goes down the Fisher ranking and skips a feature that is like the last one kept.",
               .source = "After Ferreira and Figueiredo 2012",
               .settings = {makeSizeSetting(),
                            {.id = "similarity",
                             .label = "Similarity limit",
                             .help = "A feature is skipped if its absolute correlation with the last one "
                                     "kept reaches this.",
                             .initial = "0.8",
                             .valid = {0, 1},
                             .primary = true}},
               .steps = {{"Rank", "Sort the features by Fisher score."},
                         {"Skip", "Keep each in turn unless it is too like the last one kept.",
                          "|r(f, last kept)| < limit"}}},
      .start = startRun<Rrfs>};
}

}  // namespace formicarium
