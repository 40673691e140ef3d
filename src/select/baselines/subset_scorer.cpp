#include "select/baselines/subset_scorer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "classify/classifier.hpp"
#include "classify/votes.hpp"
#include "data/scaling.hpp"
#include "data/split.hpp"
#include "select/model/base_selector.hpp"

namespace formicarium {

std::vector<SettingSpec> makeScorerSettings() {
  std::vector<Choice> choices;
  for (const Classifier& classifier : getClassifiers())
    choices.push_back({classifier.spec.id, classifier.spec.label});
  return {
      {.id = "classifier",
       .label = "Judge subsets with",
       .help = "The classifier whose cross-validated accuracy scores a subset; knn has 5 neighbours here.",
       .kind = SettingKind::choice,
       .initial = "knn",
       .choices = std::move(choices),
       .primary = true},
      {.id = "folds",
       .label = "Folds",
       .help = "The rows are dealt into this many parts, and each is predicted from the others.",
       .kind = SettingKind::integer,
       .initial = "5",
       .valid = {2, 20}},
      {.id = "sample",
       .label = "Most rows to score on",
       .help = "On a longer table, subsets are scored on a stratified sample of this many rows.",
       .kind = SettingKind::integer,
       .initial = "5000",
       .valid = {20, 1e9},
       .slider = Range{100, 10000}}};
}

struct SubsetScorer::Shared {
  std::shared_ptr<const SelectionProblem> problem;
  Samples sampled;  ///< Empty when every row is used.
  std::string classifier;
  SettingValues classifierSettings;
  std::vector<Split> folds;
  std::map<std::vector<int>, double> seen;
  std::size_t bytesSeen = 0;

  const Samples& getSamples() const { return sampled.rowCount() > 0 ? sampled : problem->getSamples(); }
};

namespace {

constexpr std::size_t maxBytesSeen = 1 << 26;

/// `count` rows at even intervals of a list that is in random order within each class.
std::vector<int> drawStratifiedSample(const Samples& samples, int count, Random& random) {
  std::vector<int> order;
  for (std::vector<int>& rows : groupRowsByClass(samples)) {
    random.shuffle(rows);
    order.insert(order.end(), rows.begin(), rows.end());
  }
  std::vector<int> sample(count);
  for (int i = 0; i < count; ++i) sample[i] = order[static_cast<int>((i + 0.5) * samples.rowCount() / count)];
  return sample;
}

}  // namespace

SubsetScorer::SubsetScorer(std::shared_ptr<const SelectionProblem> problem, const Settings& settings)
    : shared_(std::make_shared<Shared>()) {
  Shared& data = *shared_;
  data.problem = std::move(problem);
  data.classifier = settings.getText("classifier");
  data.classifierSettings["seed"] = settings.getText("seed");
  if (data.classifier == "knn") data.classifierSettings["k"] = "5";
  Random random(settings.getSeed(), {-1});
  const Samples& all = data.problem->getSamples();
  if (const int maxRowCount = settings.getInteger("sample"); all.rowCount() > maxRowCount) {
    data.sampled = selectRows(all, drawStratifiedSample(all, maxRowCount, random));
  }
  data.folds = makeKFoldSplits(data.getSamples().y, settings.getInteger("folds"), random);
}

double SubsetScorer::computeAccuracy(std::span<const int> features) const {
  if (features.empty()) return 0;
  Shared& data = *shared_;
  std::vector<int> key(features.begin(), features.end());
  std::ranges::sort(key);
  if (const auto known = data.seen.find(key); known != data.seen.end()) return known->second;

  const Samples subset = selectFeatures(data.getSamples(), key);
  int right = 0;
  for (const Split& fold : data.folds) {
    const auto model =
        fitClassifier(data.classifier, selectRows(subset, fold.train), data.classifierSettings);
    const std::vector<int> predicted = model->predict(selectRows(subset, fold.test));
    for (int i = 0; i < getSize(predicted); ++i) right += predicted[i] == subset.y[fold.test[i]];
  }
  const double accuracy = 1.0 * right / subset.rowCount();
  if (data.bytesSeen < maxBytesSeen) {
    data.bytesSeen += key.size() * sizeof(int) + 64;
    data.seen.emplace(std::move(key), accuracy);
  }
  return accuracy;
}

Diagnostic SubsetScorer::makeNote(double accuracy) const {
  const Shared& data = *shared_;
  return makeDiagnostic(
      "optimisticAccuracy",
      "With {}, this subset scored {:.1f}% in {}-fold cross-validation on {}{}. It was chosen for that "
      "score, so expect less on new rows.",
      data.classifier, 100 * accuracy, data.folds.size(), data.sampled.rowCount() > 0 ? "a sample of " : "",
      formatCount(data.getSamples().rowCount(), "row"));
}

std::vector<int> makeCandidatePool(const SelectionProblem& problem, std::span<const double> gains, int size) {
  std::vector<int> pool = rankByScore(gains, problem.getMoments().variances);
  const int varying =
      static_cast<int>(std::ranges::count_if(pool, [&](int f) { return !problem.isConstant(f); }));
  pool.resize(std::max({1, size, std::min(varying, std::max(100, 2 * size))}));
  std::ranges::sort(pool);
  return pool;
}

}  // namespace formicarium
