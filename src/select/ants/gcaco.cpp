// GCACO: graph clustering with ant colony optimisation (Moradi and Rostami, Knowledge-Based Systems 84,
// 2015). Steps 1 and 2, the graph and its groups, are in select/graph.
//
// Our decisions, where the paper is silent:
// - η is floored at 10⁻⁶, since relevance less redundancy is negative about half the time.
// - A greedy pick breaks ties at random.
// - Separability has a small ridge.
// - The result takes the features with most pheromone from all groups together; ties go to the more relevant.
// Our additions, off by default: a fixed number of picks per group, and only the best few ants depositing.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "select/ants/colony.hpp"
#include "select/ants/gcaco_spec.hpp"
#include "select/ants/group_heuristic.hpp"
#include "select/ants/methods.hpp"
#include "select/ants/row_cache.hpp"
#include "select/ants/separability.hpp"
#include "select/ants/transition_rule.hpp"
#include "select/baselines/ranking.hpp"

namespace formicarium {
namespace {

/// Separability takes time in the cube of a walk's length.
constexpr double longestMeanWalk = 600;

/// Step 3, relevance: the Fisher scores, softmax-scaled.
std::vector<double> computeRelevance(const SelectionProblem& problem) {
  std::vector<double> scores = problem.getFisherScores();
  const double mean = std::accumulate(scores.begin(), scores.end(), 0.0) / getSize(scores);
  double variance = 0;
  for (const double score : scores) variance += (score - mean) * (score - mean) / getSize(scores);
  for (double& score : scores) {
    score = variance > 0 ? 1 / (1 + std::exp((mean - score) / std::sqrt(variance))) : 0.5;
  }
  return scores;
}

/// The features group after group, so that a group is a contiguous range of slots. Its last feature repeats
/// as padding.
struct Layout {
  explicit Layout(const FeatureGraph& graph) {
    for (const std::vector<int>& group : graph.groups) {
      featureAt.insert(featureAt.end(), group.begin(), group.end());
      while (getSize(featureAt) % GroupHeuristic::padding != 0) featureAt.push_back(group.back());
      groupStart.push_back(getSize(featureAt));
    }
  }

  std::vector<int> groupStart{0};  ///< With one more to end the last.
  std::vector<int> featureAt;
};

/// The construction graph. Copies of a run share it: it changes only by caching.
struct ConstructionGraph : Layout {
  ConstructionGraph(const SelectionProblem& problem, const std::shared_ptr<const FeatureGraph>& grouped)
      : Layout(*grouped),
        graph(grouped),
        relevance(computeRelevance(problem)),
        weights(problem.featureCount(), getSize(featureAt),
                [this](int feature, std::span<float> row) { computeEdgeWeights(feature, row); }),
        separability(problem),
        weightSums(featureAt.size()),
        choiceWeights(featureAt.size()) {
    for (const int feature : featureAt) relevanceAt.push_back(static_cast<float>(relevance[feature]));
  }

  void computeEdgeWeights(int feature, std::span<float> row) const {
    for (int slot = 0; slot < getSize(row); ++slot)
      row[slot] = graph->correlations->getCorrelation(feature, featureAt[slot]);
    graph->correlations->toWeights(row);
  }

  std::shared_ptr<const FeatureGraph> graph;
  std::vector<double> relevance;  ///< By feature.
  std::vector<float> relevanceAt;
  RowCache weights;  ///< From a feature to every slot, unpruned.
  Separability separability;

  // Scratch buffers of the current ant.
  std::vector<int> route;
  std::vector<int> taken;
  std::vector<float> weightSums;
  std::vector<double> choiceWeights;
};

class Gcaco final : public Clonable<Gcaco, Colony> {
 public:
  Gcaco(const std::shared_ptr<const SelectionProblem>& problem, const Settings& settings, int size)
      : Clonable(problem, settings, settings.getInteger("ants")),
        size_(size),
        threshold_(settings.getReal("theta")),
        omega_(settings.getInteger("omega")),
        alpha_(settings.getReal("alpha")),
        beta_(settings.getReal("beta")),
        epsilon_(settings.getReal("epsilon")),
        picksPerGroup_(settings.getInteger("picks-per-group")),
        depositors_(settings.getInteger("depositors")) {}

  /// Step 7, the result.
  Selection getSelection() const override {
    const int byGroups =
        std::min(omega_ * getSize(construction_->graph->groups), getProblem().featureCount());
    return selectByPheromone(size_ > 0 ? size_ : byGroups, getProblem().getFisherScores());
  }

  std::vector<double> getRelevance() const override { return construction_->relevance; }

  ColonyTerms getTerms() const override {
    const auto power = [](double exponent) { return exponent == 1 ? "" : fmt::format("^{}", exponent); };
    std::vector<std::string> factors;
    if (alpha_ != 0) factors.push_back("pheromone" + power(alpha_));
    if (beta_ != 0) factors.push_back("(relevance − redundancy)" + power(beta_));
    return {.quality = "separability",
            .relevance = "Fisher score",
            .redundancy = "mean similarity to the picks so far",
            .share = factors.empty() ? "every candidate has the same share"
                                     : fmt::format("share = {}{}, normalised", factors[0],
                                                   factors.size() > 1 ? " × " + factors[1] : ""),
            .qualityGrowsWithSize = true,
            .walksGroups = true,
            .q0 = getQ0(),
            .evaporation = getEvaporation()};
  }

 private:
  bool prepare() override {
    construction_ = std::make_shared<ConstructionGraph>(getProblem(), getProblem().getGraph(threshold_));
    const double stay = picksPerGroup_ > 0 ? picksPerGroup_ : 1 / epsilon_;
    for (const std::vector<int>& group : construction_->graph->groups)
      meanWalk_ += std::min<double>(stay, getSize(group));
    if (meanWalk_ > longestMeanWalk) {
      throwInputError(
          "walkTooLong",
          "Each ant would pick about {:.0f} features from {}, and scoring more than {} takes too long. Lower "
          "theta for fewer groups, or raise epsilon or lower picks-per-group for fewer picks in each.",
          meanWalk_, formatCount(getSize(construction_->graph->groups), "group"), longestMeanWalk);
    }
    return true;
  }

  void beginIteration() override {
    // Only ratios matter, and dividing by the maximum keeps a large α from overflowing.
    const double maxPheromone = std::ranges::max(getPheromone());
    attraction_.clear();
    for (const int feature : construction_->featureAt) {
      const double fraction = maxPheromone > 0 ? getPheromone()[feature] / maxPheromone : 0;
      attraction_.push_back(alpha_ == 1 ? fraction : std::pow(fraction, alpha_));
    }
  }

  /// Step 4, a walk: every group once, in random order.
  void constructWalk(Random& random, std::vector<int>& picks, std::vector<Pick>* reasons) const override {
    std::vector<int>& route = construction_->route;
    route.resize(construction_->graph->groups.size());
    std::iota(route.begin(), route.end(), 0);
    random.shuffle(route);
    for (const int group : route) walkGroup(group, random, picks, reasons);
  }

  void walkGroup(int group, Random& random, std::vector<int>& picks, std::vector<Pick>* reasons) const {
    ConstructionGraph& construction = *construction_;
    const std::vector<int>& features = construction.graph->groups[group];
    const int start = construction.groupStart[group];
    GroupHeuristic visit(
        std::span(construction.relevanceAt).subspan(start, construction.groupStart[group + 1] - start),
        &attraction_[start], construction.weightSums.data());
    construction.taken.clear();

    for (Onward onward = Onward::stays; onward == Onward::stays;) {
      while (visit.pickCount() < getSize(picks) && (beta_ != 0 || reasons)) {
        visit.addPick(&construction.weights[picks[visit.pickCount()]][start]);
      }
      visit.computeWeights(beta_, construction.choiceWeights.data());
      const RouletteWheel wheel{std::span(construction.choiceWeights).first(features.size()),
                                construction.taken};
      const Draw draw = chooseCandidate(wheel, getQ0(), random);
      onward = chooseNextMove(getSize(construction.taken) + 1, getSize(features), random);
      if (reasons) reasons->push_back(explainPick(features, visit, wheel, draw, onward));
      construction.taken.push_back(draw.position);
      picks.push_back(features[draw.position]);
    }
  }

  Onward chooseNextMove(int picked, int groupSize, Random& random) const {
    if (picked == groupSize) return Onward::leavesUsedUp;
    if (picksPerGroup_ > 0) return picked == picksPerGroup_ ? Onward::leavesAfterQuota : Onward::stays;
    return random.drawBernoulli(epsilon_) ? Onward::leavesByChance : Onward::stays;
  }

  Pick explainPick(std::span<const int> features, const GroupHeuristic visit, const RouletteWheel& wheel,
                   const Draw& draw, Onward onward) const {
    Pick pick = explainChoice(wheel, draw, [&](int u) {
      const int feature = features[u];
      return Candidate{feature, getPheromone()[feature], visit.getRelevance(u), visit.getRedundancy(u),
                       visit.getHeuristic(u)};
    });
    pick.onward = onward;
    pick.allAtFloor = beta_ != 0;
    for (int u = 0; u < getSize(features) && pick.allAtFloor; ++u) {
      pick.allAtFloor =
          visit.getHeuristic(u) == GroupHeuristic::heuristicFloor || std::ranges::count(wheel.taken, u) > 0;
    }
    return pick;
  }

  /// Step 5, separability.
  double computeQuality(const std::vector<int>& picks) const override {
    return construction_->separability(picks);
  }

  /// Step 6, pheromone: an ant leaves its subset's separability on each of its picks.
  void assignDeposits(std::vector<Walk>& walks) override {
    if (depositors_ > 0) {
      depositOnBest(walks, depositors_);
    } else {
      for (Walk& finished : walks) finished.deposit = finished.quality;
    }
  }

  double estimateWalkWork() const override {
    return meanWalk_ * (getProblem().featureCount() +
                        meanWalk_ * (meanWalk_ + getProblem().getSamples().rowCount() / 8.0));
  }

  int size_;
  double threshold_;
  int omega_;
  double alpha_;
  double beta_;
  double epsilon_;
  int picksPerGroup_;
  int depositors_;

  std::shared_ptr<ConstructionGraph> construction_;
  double meanWalk_ = 0;
  std::vector<double> attraction_;  ///< τ^α, by slot.
};

}  // namespace

SelectMethod makeGcacoMethod() {
  return {.spec = makeGcacoSpec(), .hasDefaultSize = true, .start = startRun<Gcaco>};
}

}  // namespace formicarium
