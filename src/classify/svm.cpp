#include "classify/svm.hpp"

#include "classify/hyperplane.hpp"
#include "classify/min_max_scaler.hpp"
#include "classify/votes.hpp"

namespace formicarium {
namespace {

class SupportVectorMachine : public Model {
 public:
  SupportVectorMachine(const Samples& train, const Settings& settings) : ranges_(train.x) {
    const std::vector<std::vector<int>> members = groupRowsByClass(train);
    for (int c = 0; c < train.classes; ++c) {
      if (!members[c].empty()) labels_.push_back(c);
    }
    const int classes = getSize(labels_);
    requireMemory(
        0.5 * classes * classes * (sizeof(PairClassifier) + sizeof(float) * (train.featureCount() + 8.0)),
        "A support vector machine for every pair of classes",
        "Check the class column, or use another classifier.");
    const Matrix<float> points = ranges_.transform(train.x);
    const SvmSettings margin{settings.getReal("cost"), settings.getReal("tolerance")};
    for (int first = 0; first < classes; ++first) {
      for (int second = first + 1; second < classes; ++second) {
        pairClassifiers_.push_back(
            {first, second, fitLinearSvm(points, members[labels_[first]], members[labels_[second]], margin)});
      }
    }
  }

  std::vector<int> predict(const Samples& test) const override {
    const Matrix<float> points = ranges_.transform(test.x);
    std::vector<int> predicted(test.rowCount());
    std::vector<int> votes;
    for (int row = 0; row < test.rowCount(); ++row) {
      votes.assign(labels_.size(), 0);
      for (const PairClassifier& classifier : pairClassifiers_)
        ++votes[classifier.plane.computeDecisionValue(points[row]) > 0 ? classifier.second
                                                                       : classifier.first];
      predicted[row] = labels_[argmax(votes)];
    }
    return predicted;
  }

 private:
  /// Two indices into `labels_`, and the plane that has the second on its positive side.
  struct PairClassifier {
    int first = 0;
    int second = 0;
    Hyperplane plane;
  };

  MinMaxScaler ranges_;
  std::vector<int> labels_;  ///< The classes that have rows.
  std::vector<PairClassifier> pairClassifiers_;
};

}  // namespace

Classifier makeSvmClassifier() {
  return {
      {.id = "svm",
       .label = "Support vector machine",
       .task = Task::classify,
       .summary = "Parts each pair of classes with the plane that leaves the widest margin.",
       .source = "Cortes and Vapnik 1995",
       .settings = {{.id = "cost",
                     .label = "Cost of an error C",
                     .help = "A higher cost fits the training rows more closely, with a narrower margin.",
                     .initial = "1",
                     .valid = {0.0001, 1000},
                     .slider = Range{0.01, 10},
                     .primary = true},
                    {.id = "tolerance",
                     .label = "Tolerance",
                     .help = "Fitting stops when no row breaks the conditions for the optimum by more.",
                     .initial = "0.001",
                     .valid = {0.0001, 0.1}}},
       .steps = {{"Fit", "Scale each feature's range to [0, 1], and find a plane for each pair of classes.",
                  "min |w|^{2} / 2 + C Σ_{i} max(0, 1 − y_{i} (w·x_{i} + b))"},
                 {"Vote", "Each plane votes for one of its two classes."}}},
      fitModel<SupportVectorMachine>};
}

}  // namespace formicarium
