#include "classify/knn.hpp"

#include "classify/min_max_scaler.hpp"
#include "classify/neighbours.hpp"
#include "classify/votes.hpp"

namespace formicarium {
namespace {

class NearestNeighbours : public Model {
 public:
  NearestNeighbours(const Samples& train, const Settings& settings)
      : k_(settings.getInteger("k")),
        classes_(train.classes),
        labels_(train.y),
        ranges_(train.x),
        search_(ranges_.transform(train.x), Metric::squaredEuclidean) {}

  std::vector<int> predict(const Samples& test) const override {
    std::vector<int> predicted(test.rowCount());
    std::vector<int> votes;
    search_.findNearestWithTies(ranges_.transform(test.x), k_,
                                [&](int row, int, std::span<const NeighbourRow> nearest) {
                                  votes.assign(classes_, 0);
                                  for (const NeighbourRow& neighbour : nearest)
                                    ++votes[labels_[neighbour.row]];
                                  predicted[row] = argmax(votes);
                                });
    return predicted;
  }

 private:
  int k_;
  int classes_;
  std::vector<int> labels_;
  MinMaxScaler ranges_;
  NeighbourSearch search_;
};

}  // namespace

Classifier makeKnnClassifier() {
  return {{.id = "knn",
           .label = "Nearest neighbours",
           .task = Task::classify,
           .summary = "Gives a row the class of the training rows nearest to it.",
           .source = "Aha, Kibler and Albert 1991",
           .settings = {{.id = "k",
                         .label = "Neighbours k",
                         .help = "How many of the nearest training rows vote.",
                         .kind = SettingKind::integer,
                         .initial = "1",
                         .valid = {1, 500},
                         .slider = Range{1, 25},
                         .primary = true}},
           .steps = {{"Measure", "Distances are Euclidean, with each feature's training range as its unit.",
                      "d(x, z)^{2} = Σ_{j} ((x_{j} − z_{j}) / range_{j})^{2}"},
                     {"Vote", "The k nearest rows vote, with any that tie with the last of them."}}},
          fitModel<NearestNeighbours>};
}

}  // namespace formicarium
