// UFSACO: unsupervised feature selection by ant colony optimisation (Tabakhi, Moradi and Akhlaghian,
// Engineering Applications of Artificial Intelligence 32, 2014). Ants walk the full graph, always drawn to a
// feature unlike the one that they stand on, and the features visited most are kept. It never reads the
// classes.
//
// Our decisions: the feature on which an ant is set down does not count as a visit; and 10⁻⁴ is added to a
// cosine before dividing by it.

#include <algorithm>
#include <cmath>
#include <utility>

#include "select/ants/colony.hpp"
#include "select/ants/methods.hpp"
#include "select/ants/row_cache.hpp"
#include "select/ants/transition_rule.hpp"
#include "select/baselines/ranking.hpp"

namespace formicarium {
namespace {

constexpr double cosineOffset = 1e-4;

/// The cosine of two features' values, from their correlation and moments.
double computeCosine(const FeatureMoments& moments, double r, int a, int b) {
  const auto meanSquare = [&](int f) { return moments.variances[f] + moments.means[f] * moments.means[f]; };
  const double product =
      r * std::sqrt(moments.variances[a] * moments.variances[b]) + moments.means[a] * moments.means[b];
  const double lengths = std::sqrt(meanSquare(a) * meanSquare(b));
  return lengths > 0 ? std::abs(product) / lengths : 1;
}

class Ufsaco final : public Clonable<Ufsaco, Colony> {
 public:
  Ufsaco(const std::shared_ptr<const SelectionProblem>& problem, const Settings& settings, int size)
      : Clonable(problem, settings, std::min(settings.getInteger("ants"), problem->featureCount())),
        size_(size) {}

  Selection getSelection() const override { return selectByPheromone(size_); }
  std::vector<double> getRelevance() const override { return {}; }

  ColonyTerms getTerms() const override {
    return {.redundancy = "cosine with the feature that the ant stands on",
            .share = "share = pheromone / cosine, normalised",
            .q0 = getQ0(),
            .evaporation = getEvaporation()};
  }

 private:
  bool prepare() override {
    const auto fill = [correlations = getProblem().getCorrelations(), moments = &getProblem().getMoments()](
                          int from, std::span<float> row) {
      for (int to = 0; to < getSize(row); ++to) {
        row[to] = static_cast<float>(
            1 / (computeCosine(*moments, correlations->getCorrelation(from, to), from, to) + cosineOffset));
      }
    };
    heuristics_ = std::make_shared<RowCache>(getProblem().featureCount(), getProblem().featureCount(), fill);
    return true;
  }

  void constructWalk(Random& random, std::vector<int>& picks, std::vector<Pick>* reasons) const override {
    const std::span<const double> trail = getPheromone();
    std::vector<double> weights(trail.size());
    int here = random.nextInt(getProblem().featureCount());
    while (getSize(picks) < size_) {
      const std::span<const float> heuristic = (*heuristics_)[here];
      for (int to = 0; to < getSize(trail); ++to) weights[to] = trail[to] * heuristic[to];
      const RouletteWheel wheel{weights, picks};
      const Draw draw = chooseCandidate(wheel, getQ0(), random);
      if (reasons) {
        reasons->push_back(explainChoice(wheel, draw, [&](int to) {
          return Candidate{.feature = to,
                           .pheromone = trail[to],
                           .redundancy = 1 / heuristic[to] - cosineOffset,
                           .heuristic = heuristic[to]};
        }));
      }
      here = draw.position;
      picks.push_back(here);
    }
  }

  double computeQuality(const std::vector<int>& /*picks*/) const override { return 0; }

  /// A feature gains its fraction of all the iteration's visits.
  void assignDeposits(std::vector<Walk>& walks) override {
    for (Walk& finished : walks) finished.deposit = 1.0 / size_ / antCount();
  }

  double estimateWalkWork() const override { return 3.0 * size_ * getProblem().featureCount(); }

  int size_;
  std::shared_ptr<RowCache> heuristics_;  ///< η, from one feature to each.
};

}  // namespace

SelectMethod makeUfsacoMethod() {
  SettingSpec ants = makeAntsSetting("100");
  ants.help = "How many ants walk in each iteration, up to one for each feature.";
  return {
      .spec =
          {.id = "ufsaco",
           .label = "UFSACO",
           .task = Task::select,
           .summary = "Ants seek features that are unlike one another, without looking at the classes.",
           .source =
               "Tabakhi, Moradi and Akhlaghian, Engineering Applications of Artificial Intelligence 32, 2014",
           .settings = {makeSizeSetting(), ants, makeEvaporationSetting("0.2"), makeGreedinessSetting("0.7"),
                        makeIterationsSetting("50"), makePheromoneSetting("0.2"), makeSeedSetting()},
           .steps = {{"Walk",
                      "Each ant starts on a random feature and keeps moving to one unlike it: the top "
                      "candidate if its draw q is at most q0, and otherwise the wheel's choice.",
                      "share_{j} ∝ τ_{j} / (cosine_{ij} + 10^{−4})"},
                     {"Deposit", "Pheromone evaporates, and each feature gains its share of all the visits.",
                      "τ_{j} ← (1 − ρ) τ_{j} + visits_{j} / Σ visits"},
                     {"Result", "The features with most pheromone are kept.", ""}}},
      .supervised = false,
      .start = startRun<Ufsaco>};
}

}  // namespace formicarium
