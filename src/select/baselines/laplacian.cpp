#include "select/baselines/laplacian.hpp"

#include <algorithm>
#include <cmath>

#include "base/indices.hpp"
#include "classify/min_max_scaler.hpp"
#include "classify/neighbours.hpp"
#include "select/baselines/ranking.hpp"

namespace formicarium {
namespace {

constexpr double worstScore = 2;

/// The rows, moved so that each feature starts at 0. No distance changes, and the search skips zeros.
Matrix<float> centrePoints(Matrix<float> x) {
  for (int f = 0; f < x.rows; ++f) {
    const float minValue = std::ranges::min(x[f]);
    for (float& value : x[f]) value -= minValue;
  }
  return transposeToPoints(x);
}

class Laplacian : public Clonable<Laplacian, BaseSelector> {
 public:
  Laplacian(std::shared_ptr<const SelectionProblem> problem, const Settings& settings, int size)
      : problem_(std::move(problem)),
        size_(size),
        rows_(problem_->getSamples().rowCount()),
        k_(std::min(settings.getInteger("neighbours"), rows_ - 1)) {
    requireMemory(1.0 * rows_ * k_ * (sizeof(NeighbourRow) + sizeof(Link)), "Linking the rows",
                  "Use fewer neighbours or fewer rows.");
    search_ = std::make_shared<const NeighbourSearch>(centrePoints(problem_->getSamples().x),
                                                      Metric::squaredEuclidean);
  }

  void step() override {
    if (searchedRowCount() < rows_) return findNeighbours();
    if (links_.empty()) return buildNeighbourGraph();
    const int count =
        std::min(computeItemsPerStep(8.0 * getSize(links_)), problem_->featureCount() - getSize(scores_));
    for (int i = 0; i < count; ++i) scores_.push_back(computeScore(getSize(scores_)));
  }

  bool isDone() const override { return getSize(scores_) == problem_->featureCount(); }
  double getProgress() const override {
    return (9.0 * searchedRowCount() / rows_ + 1.0 * getSize(scores_) / problem_->featureCount()) / 10;
  }
  std::size_t byteCount() const override {
    return nearest_.size() * sizeof(NeighbourRow) + links_.size() * sizeof(Link) +
           (degrees_.size() + scores_.size()) * sizeof(double);
  }

  Selection getSelection() const override {
    std::vector<double> negated = scores_;
    for (double& score : negated) score = -score;
    Selection selection = selectKBest(std::move(negated), "Laplacian score (lower is better)", size_);
    selection.scores = scores_;
    return selection;
  }

 private:
  struct Link {
    int a = 0;
    int b = 0;
    double similarity = 0;
  };

  int searchedRowCount() const { return getSize(nearest_) / k_; }
  std::span<const NeighbourRow> getNeighbours(int row) const {
    return std::span(nearest_).subspan(row * k_, k_);
  }

  void findNeighbours() {
    const int first = searchedRowCount();
    std::vector<int> rows =
        makeIndexRange(std::min(computeItemsPerStep(1.0 * rows_ * problem_->featureCount()), rows_ - first));
    for (int& row : rows) row += first;
    search_->findNearestOtherRows(rows, k_, [&](int, int, std::span<const NeighbourRow> found) {
      nearest_.insert(nearest_.end(), found.begin(), found.end());
    });
  }

  /// Two rows are linked, once, if either is among the other's nearest.
  void buildNeighbourGraph() {
    double total = 0;
    for (int a = 0; a < rows_; ++a) {
      for (const auto [b, squaredDistance] : getNeighbours(a)) {
        if (b < a && std::ranges::count(getNeighbours(b), a, &NeighbourRow::row) > 0) continue;
        links_.push_back({a, b, squaredDistance});
        total += squaredDistance;
      }
    }
    const double width = total > 0 ? total / getSize(links_) : 1;
    degrees_.resize(rows_);
    for (Link& link : links_) {
      link.similarity = std::exp(-link.similarity / width);
      degrees_[link.a] += link.similarity;
      degrees_[link.b] += link.similarity;
    }
  }

  /// gᵀLg / gᵀDg: how much the feature changes along links, against how much it varies in all.
  double computeScore(int feature) const {
    if (problem_->isConstant(feature)) return worstScore;
    const std::span<const float> x = problem_->getSamples().x[feature];
    double volume = 0;
    double sum = 0;
    for (int row = 0; row < rows_; ++row) {
      volume += degrees_[row];
      sum += degrees_[row] * x[row];
    }
    const double mean = sum / volume;
    double variation = 0;
    for (int row = 0; row < rows_; ++row) variation += degrees_[row] * (x[row] - mean) * (x[row] - mean);
    double roughness = 0;
    for (const Link& link : links_) {
      const double change = x[link.a] - x[link.b];
      roughness += link.similarity * change * change;
    }
    return variation > 0 ? roughness / variation : worstScore;
  }

  std::shared_ptr<const SelectionProblem> problem_;
  std::shared_ptr<const NeighbourSearch> search_;
  int size_;
  int rows_;
  int k_;
  std::vector<NeighbourRow> nearest_;  ///< k for each row searched.
  std::vector<Link> links_;
  std::vector<double> degrees_;
  std::vector<double> scores_;
};

}  // namespace

SelectMethod makeLaplacianMethod() {
  return {
      .spec = {.id = "laplacian",
               .label = "Laplacian score",
               .task = Task::select,
               .summary = "Prefers features that change little between neighbouring rows; needs no classes.",
               .source = "He, Cai and Niyogi 2005",
               .settings = {makeSizeSetting(),
                            {.id = "neighbours",
                             .label = "Neighbours",
                             .help = "Each row is linked to this many of the rows nearest to it.",
                             .kind = SettingKind::integer,
                             .initial = "5",
                             .valid = {1, 200},
                             .slider = Range{1, 30},
                             .primary = true}},
               .steps = {{"Link",
                          "Link two rows if either is among the other's nearest, more strongly the "
                          "nearer they are.",
                          "S_{ij} = exp(−|x_{i} − x_{j}|^{2} / t)"},
                         {"Score",
                          "Compare a feature's change along links with its whole variation. The "
                          "lowest scores are kept.",
                          "g^{T}Lg / g^{T}Dg"}}},
      .supervised = false,
      .start = startRun<Laplacian>};
}

}  // namespace formicarium
