// ACOFS: a wrapper, after Kabir, Shahjahan and Murase (Expert Systems with Applications 39, 2012). Ants build
// subsets of a drawn size, led by information gain, and a classifier's cross-validated accuracy decides what
// they deposit.
//
// Our decisions: the size is uniform up to a bound; any of our classifiers replaces the paper's neural
// network; the ants deposit one mean accuracy between them and the iteration's best adds its own; and the
// result is the best subset seen, the smaller of equals.

#include <algorithm>
#include <utility>

#include "select/ants/colony.hpp"
#include "select/ants/methods.hpp"
#include "select/ants/transition_rule.hpp"
#include "select/baselines/information.hpp"
#include "select/baselines/ranking.hpp"
#include "select/baselines/subset_scorer.hpp"
#include "select/baselines/wrapper_run.hpp"

namespace formicarium {
namespace {

/// The longest subset when no size is given.
constexpr int defaultSizeBound = 20;
/// So that a feature with no gain by itself is still tried now and then.
constexpr double heuristicFloor = 0.01;

SubsetFitness getFitness(const Walk& walk) { return {walk.quality, getSize(walk.picks)}; }

class Acofs final : public Clonable<Acofs, Colony> {
 public:
  Acofs(const std::shared_ptr<const SelectionProblem>& problem, const Settings& settings, int size)
      : Clonable(problem, settings, settings.getInteger("ants")), bound_(size), scorer_(problem, settings) {}

  Selection getSelection() const override {
    std::vector<int> chosen;
    for (const int feature : rankByScore(getPheromone())) {
      if (std::ranges::count(best_.picks, feature) > 0) chosen.push_back(feature);
    }
    Selection selection = makeSelection(chosen, getPheromone(), "pheromone", getSize(chosen));
    selection.notes.push_back(scorer_.makeNote(best_.quality));
    return selection;
  }

  std::vector<double> getRelevance() const override { return relevance_; }

  ColonyTerms getTerms() const override {
    return {.quality = "cross-validated accuracy",
            .relevance = "information gain",
            .share = "share = pheromone × relevance, normalised",
            .q0 = getQ0(),
            .evaporation = getEvaporation()};
  }

  std::size_t byteCount() const override { return Colony::byteCount() + pool_.size() * sizeof(int); }

 private:
  bool prepare() override {
    const Information information(getProblem());
    relevance_ = normaliseByMax(information.getGains());
    pool_ = makeCandidatePool(getProblem(), information.getGains(), std::max(bound_, 1));
    bound_ = std::min(bound_ > 0 ? bound_ : defaultSizeBound, getSize(pool_));
    return true;
  }

  Candidate describeCandidate(int position) const {
    const int feature = pool_[position];
    return {.feature = feature,
            .pheromone = getPheromone()[feature],
            .relevance = relevance_[feature],
            .heuristic = std::max(relevance_[feature], heuristicFloor)};
  }

  void constructWalk(Random& random, std::vector<int>& picks, std::vector<Pick>* reasons) const override {
    std::vector<double> weights;
    for (int u = 0; u < getSize(pool_); ++u)
      weights.push_back(describeCandidate(u).pheromone * describeCandidate(u).heuristic);
    std::vector<int> taken;
    for (int left = 1 + random.nextInt(bound_); left > 0; --left) {
      const RouletteWheel wheel{weights, taken};
      const Draw draw = chooseCandidate(wheel, getQ0(), random);
      if (reasons)
        reasons->push_back(explainChoice(wheel, draw, [this](int u) { return describeCandidate(u); }));
      taken.push_back(draw.position);
      picks.push_back(pool_[draw.position]);
    }
  }

  double computeQuality(const std::vector<int>& picks) const override {
    return scorer_.computeAccuracy(picks);
  }

  void assignDeposits(std::vector<Walk>& walks) override {
    Walk* best = walks.data();
    for (Walk& finished : walks) {
      finished.deposit = finished.quality / antCount();
      if (getFitness(finished).isBetterThan(getFitness(*best))) best = &finished;
    }
    best->deposit += best->quality;
    if (best_.picks.empty() || getFitness(*best).isBetterThan(getFitness(best_))) best_ = *best;
  }

  double estimateWalkWork() const override {
    return 1.0 * bound_ * getProblem().getSamples().rowCount() * getProblem().getSamples().rowCount();
  }

  int bound_;
  SubsetScorer scorer_;
  std::vector<double> relevance_;
  std::vector<int> pool_;
  Walk best_;
};

}  // namespace

SelectMethod makeAcofsMethod() {
  return {
      .spec = {.id = "acofs",
               .label = "ACOFS",
               .task = Task::select,
               .summary = "Ants build subsets, and a classifier's accuracy on each decides its pheromone.",
               .source = "After Kabir, Shahjahan and Murase, Expert Systems with Applications 39, 2012",
               .settings = makeWrapperSettings({makeAntsSetting("30"), makeEvaporationSetting("0.2"),
                                                markSecondary(makeGreedinessSetting("0")),
                                                makePheromoneSetting("1")}),
               .steps = {{"Walk",
                          "Each ant draws a size, and picks that many features from the most informative.",
                          "share_{u} ∝ τ_{u} I(u; class)"},
                         {"Score", "A classifier is cross-validated on each ant's subset.", ""},
                         {"Deposit",
                          "Pheromone evaporates; each ant adds by its accuracy, and the best adds more.",
                          "τ_{u} ← (1 − ρ) τ_{u} + Σ_{ants that picked u} accuracy / ants + accuracy_{best}"},
                         {"Result", "The most accurate subset seen is kept; of equals, the smaller.", ""}}},
      .choosesOwnSize = true,
      .start = startRun<Acofs>};
}

}  // namespace formicarium
