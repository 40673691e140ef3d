#include "cluster/methods/kprototypes.hpp"

#include "cluster/methods/alternating_run.hpp"
#include "cluster/methods/common_settings.hpp"
#include "cluster/model/prototypes_model.hpp"

namespace formicarium {
namespace {

class KPrototypes final : public Clonable<KPrototypes, AlternatingRun> {
 public:
  using Clonable::Clonable;
  std::size_t byteCount() const override { return getAlternatingByteCount() + labels_.size() * sizeof(int); }

 private:
  Matrix<double> computeAllDistances(const Centres& centres) const {
    return getSpace().model->computeDistances(centres, makeIndexRange(getSpace().rowCount()));
  }

  Assigned assign(const Centres& centres) override {
    const Matrix<double> distances = computeAllDistances(centres);
    labels_.resize(distances.rows, -1);
    double cost = 0;
    int movedCount = 0;
    for (int row = 0; row < distances.rows; ++row) {
      const auto nearest =
          static_cast<int>(std::ranges::min_element(distances[row]) - distances[row].begin());
      cost += distances[row][nearest];
      movedCount += std::exchange(labels_[row], nearest) != nearest;
    }
    return {.cost = cost, .converged = movedCount == 0, .moved = movedCount};
  }

  Updated update(const Centres& /*centres*/) override {
    auto memberships = Matrix<double>::makeFilled(getSize(labels_), clusterCount());
    for (int row = 0; row < memberships.rows; ++row) memberships[row][labels_[row]] = 1;
    Updated updated{getSpace().model->fitCentres(memberships, 1)};
    const Matrix<double> distances = computeAllDistances(updated.centres);
    for (int row = 0; row < distances.rows; ++row) updated.cost += distances[row][labels_[row]];
    for (int l = 0; l < clusterCount(); ++l) {
      if (std::ranges::find(labels_, l) == labels_.end()) updated.empty.push_back(l);
    }
    return updated;
  }

  std::vector<int> labels_;
};

ClusterSpace makePrototypesSpace(const ClusterProblem& problem, const Settings& settings) {
  ClusterSpace space =
      problem.getMixedSpace(settings.getText("scale") == "z" ? NumberEncoding::zScores : NumberEncoding::raw);
  space.model = makePrototypesModel(space.mixed, settings.getReal("gamma"));
  return space;
}

}  // namespace

ClusterMethod makeKPrototypesMethod() {
  using namespace clustering;
  const SettingSpec gamma{.id = "gamma",
                          .label = "Mismatch cost γ",
                          .help =
                              "What one differing category adds to a distance; automatic is half the numeric "
                              "columns' mean standard deviation.",
                          .initial = "0",
                          .valid = {0, 1e9},
                          .slider = Range{0, 3},
                          .zeroMeans = "automatic",
                          .primary = true};
  return {
      {.id = "kprototypes",
       .label = "k-prototypes",
       .summary = "k-means and k-modes in one: a centre has a mean for each numeric column and a mode for "
                  "each other.",
       .source = "Huang 1998",
       .settings = {makeKSetting(), gamma,
                    makeStartSetting({{"kmeans++", "k-means++"}, {"random", "Random rows"}}),
                    makeScaleSetting(), makeStartRowsSetting(), makeIterationsSetting("300"),
                    makeSeedSetting()},
       .steps = {{"Start", "The prototypes are k rows, spread out by k-means++.",
                  "d(x, z) = Σ_{numeric j} (x_{j} − z_{j})^{2} + γ × mismatches"},
                 {"Assign", "Each row joins its nearest prototype.", "label(i) = argmin_{l} d(x_{i}, z_{l})"},
                 {"Update",
                  "A prototype takes its rows' mean in each numeric column, and their commonest category in "
                  "each other.",
                  ""}},
       .traits = {.alternating = true, .objective = "prototype-distances"}},
      makePrototypesSpace,
      startMethod<KPrototypes>};
}

}  // namespace formicarium
