// GCACO+, our own selector. It keeps GCACO's colony and its grouped graph, and addresses three weaknesses:
// - GCACO is blind to features that matter only together. Here relevance also listens to ReliefF
//   (relevance.hpp).
// - Its separability grows with a subset's length. Here all walks are of one length, the number of features
//   that beat chance (candidate_list.hpp), so that only a better subset scores higher (subset_measures.hpp).
// - It spends picks on every group, even one of pure noise. Here groups win picks by their weight, and so the
//   colony learns how many each deserves.
// It is a filter: no classifier runs inside it.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "select/ants/candidate_list.hpp"
#include "select/ants/colony.hpp"
#include "select/ants/gcaco_spec.hpp"
#include "select/ants/methods.hpp"
#include "select/ants/relevance.hpp"
#include "select/ants/subset_measures.hpp"
#include "select/ants/transition_rule.hpp"
#include "select/baselines/ranking.hpp"

namespace formicarium {
namespace {

/// Merit takes time in the cube of a walk's length, and in the square of the rows that purity reads.
constexpr int longestWalk = 200;
constexpr int purityRows = 320;
constexpr double summedWeight = 0.5;
constexpr double explainedWeight = 0.2;
constexpr double purityWeight = 0.3;
/// What a pick that is not credible must add to be kept: more than the noise threshold.
constexpr double doubtCost = 0.005;

/// The maximum subset size: `size`, or without one 3√d up to 50.
int computeSizeBound(int size, int features) {
  return size > 0 ? std::min(size, longestWalk)
                  : std::min(static_cast<int>(std::ceil(3 * std::sqrt(features))), 50);
}

/// The construction graph. A slot is an index into the candidate list. Copies of a run share it.
struct ConstructionGraph {
  ConstructionGraph(const SelectionProblem& problem, const FeatureGraph& graph, RelevanceScores found,
                    int bound, Random random)
      : evidence(std::move(found)),
        list(makeCandidateList(problem, evidence, bound)),
        squares(Matrix<double>::makeFilled(getSize(list.features), getSize(list.features))),
        placesIn(graph.groups.size()),
        slotByFeature(problem.featureCount(), -1),
        measures(problem, list.features, sampleRows(problem, purityRows, random)) {
    for (int slot = 0; slot < squares.rows; ++slot) {
      const int feature = list.features[slot];
      groupAt.push_back(graph.groupByFeature[feature]);
      placesIn[groupAt.back()].push_back(slot);
      slotByFeature[feature] = slot;
      for (int other = 0; other < squares.rows; ++other) {
        const double r = graph.correlations->getCorrelation(feature, list.features[other]);
        squares[slot][other] = r * r;
      }
    }
  }

  RelevanceScores evidence;
  CandidateList list;
  Matrix<double> squares;                  ///< r², by slot.
  std::vector<int> groupAt;                ///< By slot.
  std::vector<std::vector<int>> placesIn;  ///< By group.
  std::vector<int> slotByFeature;          ///< By feature, or -1.
  SubsetMeasures measures;
};

/// An ant on its way.
struct Ant {
  Random* random;
  std::vector<int>* picks;
  std::vector<Pick>* reasons;
  std::vector<double> redundancy;  ///< By slot, the largest r² with a pick so far.
};

class GcacoPlus final : public Clonable<GcacoPlus, Colony> {
 public:
  GcacoPlus(const std::shared_ptr<const SelectionProblem>& problem, const Settings& settings, int size)
      : Clonable(problem, settings, settings.getInteger("ants")),
        size_(size),
        bound_(computeSizeBound(size, problem->featureCount())),
        threshold_(settings.getReal("theta")),
        depositors_(settings.getInteger("depositors")) {}

  Selection getSelection() const override {
    const CandidateList& list = construction_->list;
    // Equal pheromone, which is all there is without ants, leaves the heuristic's order.
    std::vector<double> tieBreak = construction_->evidence.relevance;
    for (int slot = 0; slot < getSize(list.features); ++slot) {
      tieBreak[list.features[slot]] = 1 + getSize(list.features) - slot;
    }
    Selection selection = selectByPheromone(list.size, tieBreak);
    if (!construction_->evidence.beatsChance) {
      selection.notes.push_back(
          makeDiagnostic("noCredibleFeature",
                         "No feature scores clearly higher than noise would, so this choice may be luck."));
    } else if (list.credible > bound_ && bound_ != size_) {
      selection.notes.push_back(
          makeDiagnostic("moreCredibleFeatures", "More than these {} features beat chance. {}", bound_,
                         size_ == 0 ? "Give a larger size to keep more."
                                    : "To keep more, choose a ranking such as relieff."));
    }
    return selection;
  }

  std::vector<double> getRelevance() const override { return construction_->evidence.relevance; }

  ColonyTerms getTerms() const override {
    return {.quality = "merit",
            .relevance = "blend of Fisher, ReliefF and information scores",
            .redundancy = "largest r² with a pick so far",
            .share = fmt::format("share = pheromone × relevance × (1 − {} redundancy), normalised",
                                 redundancyDiscount),
            .walksGroups = true,
            .q0 = getQ0(),
            .evaporation = getEvaporation()};
  }

 private:
  /// The graph, then relevance, then the shortlist.
  bool prepare() override {
    if (!graph_) {
      graph_ = getProblem().getGraph(threshold_);
    } else if (!search_) {
      search_.emplace(getProblem(), Random(getSeed(), {-1}));
    } else if (!search_->isDone()) {
      search_->step();
    } else {
      construction_ = std::make_shared<ConstructionGraph>(getProblem(), *graph_, search_->getScores(), bound_,
                                                          Random(getSeed(), {-2}));
      search_.reset();
    }
    return construction_ != nullptr;
  }

  /// How many picks each group gets: the ant draws as many slots as a walk has picks, and counts them by
  /// group.
  std::vector<int> allocateQuotas(Random& random) const {
    const CandidateList& list = construction_->list;
    std::vector<double> weights = list.heuristicValues;
    for (int slot = 0; slot < getSize(weights); ++slot) weights[slot] *= getPheromone()[list.features[slot]];
    std::vector<int> quotas(construction_->placesIn.size());
    std::vector<int> drawn;
    while (getSize(drawn) < list.size) {
      drawn.push_back(chooseCandidate({weights, drawn}, getQ0(), random).position);
      ++quotas[construction_->groupAt[drawn.back()]];
    }
    return quotas;
  }

  /// A walk: the groups that won picks, in random order.
  void constructWalk(Random& random, std::vector<int>& picks, std::vector<Pick>* reasons) const override {
    const std::vector<int> quotas = allocateQuotas(random);
    Ant ant{&random, &picks, reasons, std::vector<double>(construction_->list.features.size())};
    for (const int group : random.sample(getSize(quotas), getSize(quotas))) {
      if (quotas[group] > 0) walkGroup(ant, construction_->placesIn[group], quotas[group]);
    }
  }

  void walkGroup(Ant& ant, const std::vector<int>& slots, int quota) const {
    const auto candidate = [&](int u) {
      const int feature = construction_->list.features[slots[u]];
      const double relevance = construction_->evidence.relevance[feature];
      const double redundancy = ant.redundancy[slots[u]];
      return Candidate{feature, getPheromone()[feature], relevance, redundancy,
                       applyRedundancyDiscount(relevance, redundancy)};
    };
    std::vector<double> weights(slots.size());
    std::vector<int> taken;
    while (getSize(taken) < quota) {
      for (int u = 0; u < getSize(slots); ++u) weights[u] = candidate(u).pheromone * candidate(u).heuristic;
      const RouletteWheel wheel{weights, taken};
      const Draw draw = chooseCandidate(wheel, getQ0(), *ant.random);
      if (ant.reasons) ant.reasons->push_back(explainChoice(wheel, draw, candidate));
      taken.push_back(draw.position);
      ant.picks->push_back(candidate(draw.position).feature);
      const std::span<const double> squares = construction_->squares[slots[draw.position]];
      for (int slot = 0; slot < getSize(squares); ++slot) {
        ant.redundancy[slot] = std::max(ant.redundancy[slot], squares[slot]);
      }
    }
    if (ant.reasons) ant.reasons->back().onward = Onward::leavesAfterQuota;
  }

  /// Merit: what a straight boundary can use, plus what a curved one can, less the doubtful picks.
  double computeQuality(const std::vector<int>& picks) const override {
    std::vector<int> slots = picks;
    for (int& slot : slots) slot = construction_->slotByFeature[slot];
    // In one order, so that rounding cannot make one subset beat itself.
    std::ranges::sort(slots);
    const auto uncertainCount = slots.end() - std::ranges::lower_bound(slots, construction_->list.credible);
    SubsetMeasures& measures = construction_->measures;
    return summedWeight * measures.computeSummedSeparation(slots) +
           explainedWeight * measures.computeExplainedVariance(slots) +
           purityWeight * measures.computePurity(slots) - doubtCost * static_cast<double>(uncertainCount);
  }

  void assignDeposits(std::vector<Walk>& walks) override { depositOnBest(walks, depositors_); }

  double estimateWalkWork() const override {
    const double rows = std::min(purityRows, getProblem().getSamples().rowCount());
    const double length = construction_->list.size;
    return length * (rows * rows / 4 + length * (length + getProblem().getSamples().classes));
  }

  int size_;
  int bound_;
  double threshold_;
  int depositors_;
  std::shared_ptr<const FeatureGraph> graph_;
  std::optional<RelevanceSearch> search_;
  std::shared_ptr<ConstructionGraph> construction_;
};

}  // namespace

SelectMethod makeGcacoPlusMethod() {
  return {.spec = makeGcacoPlusSpec(), .choosesOwnSize = true, .start = startRun<GcacoPlus>};
}

}  // namespace formicarium
