#include "select/baselines/ranking.hpp"

#include <algorithm>
#include <limits>

#include "base/text_format.hpp"

namespace formicarium {
namespace {

class FinishedRun : public Clonable<FinishedRun, BaseSelector> {
 public:
  explicit FinishedRun(Selection selection)
      : selection_(std::make_shared<const Selection>(std::move(selection))) {}

  void step() override {}
  bool isDone() const override { return true; }
  double getProgress() const override { return 1; }
  std::size_t byteCount() const override { return sizeof(*this); }
  Selection getSelection() const override { return *selection_; }

 private:
  std::shared_ptr<const Selection> selection_;
};

}  // namespace

Selection selectKBest(std::vector<double> scores, std::string scoreName, int size) {
  return makeSelection({}, std::move(scores), std::move(scoreName), size);
}

Selection makeSelection(const std::vector<int>& chosen, std::vector<double> scores, std::string scoreName,
                        int size) {
  std::vector<char> isChosen(scores.size());
  for (const int feature : chosen) isChosen[feature] = 1;
  std::vector<int> ranking = chosen;
  for (const int feature : rankByScore(scores)) {
    if (!isChosen[feature]) ranking.push_back(feature);
  }
  std::vector<int> features(ranking.begin(), ranking.begin() + size);
  return {std::move(features), std::move(ranking), std::move(scores), std::move(scoreName)};
}

Selection selectByFisherScore(const SelectionProblem& problem, const std::vector<int>& chosen, int size) {
  Selection selection = makeSelection(chosen, problem.getFisherScores(), "Fisher score", size);
  int infiniteCount = 0;
  for (double& score : selection.scores) {
    if (score < infiniteFisherScore) continue;
    score = std::numeric_limits<double>::infinity();
    ++infiniteCount;
  }
  if (infiniteCount > 0) {
    selection.notes.push_back(makeDiagnostic("infiniteFisherScore",
                                             "The Fisher score is infinite for {} with no variance within "
                                             "any class. Ties go to the larger variance between classes.",
                                             formatCount(infiniteCount, "feature")));
  }
  return selection;
}

std::unique_ptr<BaseSelector> makeFinishedRun(Selection selection) {
  return std::make_unique<FinishedRun>(std::move(selection));
}

int computeItemsPerStep(double operations) {
  constexpr double operationsPerStep = 4e7;
  constexpr double minItemCount = 64;  // The neighbour search is slower in smaller batches.
  return static_cast<int>(std::max(minItemCount, operationsPerStep / (operations + 1)));
}

}  // namespace formicarium
