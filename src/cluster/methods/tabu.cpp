#include "cluster/methods/tabu.hpp"

#include <algorithm>
#include <array>

#include "cluster/kernels/incremental_objective.hpp"
#include "cluster/kernels/memberships.hpp"
#include "cluster/methods/common_settings.hpp"
#include "cluster/methods/initialisation.hpp"

namespace formicarium {
namespace {

class TabuSearch final : public Clonable<TabuSearch, ClusterRun> {
 public:
  explicit TabuSearch(std::shared_ptr<const ClusterSetup> given)
      : Clonable(std::move(given)),
        tables_(std::make_shared<ObjectiveTables>(getSpace().categories, clusterCount(), getSetup().alpha)),
        neighbourCount_(getSetup().settings.getInteger("neighbours")),
        listLength_(getSetup().settings.getInteger("list")),
        maxStallRounds_(getSetup().settings.getInteger("patience")),
        maxMoves_(getSetup().settings.getInteger("moves")) {}

  std::span<const ClusterPhase> getPhaseCycle() const override {
    static constexpr std::array phases{ClusterPhase::move};
    return phases;
  }
  int getRoundLimit() const override { return maxMoves_; }
  double getProgress() const override {
    if (isDone() || getRecords().empty()) return isDone() ? 1 : 0;
    return 1.0 * getRound() / (std::min(maxMoves_, getRecords().back().round + maxStallRounds_) + 1);
  }
  std::size_t byteCount() const override {
    return getBaseByteCount() + 2 * modes_.byteCount() +
           (tabuList_.size() + neighbours_.size()) * sizeof(ModeMove);
  }

  Clustering getBestClustering() const override { return makeClusteringForModes(best_, getObjective()); }
  Clustering getCurrentClustering() const override { return makeClusteringForModes(modes_, cost_); }
  std::optional<ModeMove> getLastMove() const override { return lastMove_; }
  std::optional<NamedMove> describeLastMove() const override {
    if (!lastMove_) return std::nullopt;
    const ModeMove& last = *lastMove_;
    const CategoryAttribute& attribute = getCategories().encoding.attributes[last.attribute];
    return NamedMove{
        last.cluster, attribute.name, attribute.categories[last.from], attribute.categories[last.to],
        last.change,  last.forbidden};
  }

 private:
  bool advance() override {
    if (getPhase() == ClusterPhase::start) {
      initialise();
      return true;
    }
    if (evaluatedCount_ == 0) drawNeighbours();
    IncrementalObjective objective(*tables_, modes_);
    addStepWork(1);
    if (!evaluateNeighbours(objective)) return false;
    applyBestMove(objective);
    if (getRound() - getRecords().back().round >= maxStallRounds_ || getRound() == maxMoves_) stop();
    return true;
  }

  void initialise() {
    Random random(getSetup().seed);
    modes_ = getSpace().model->makeCentresAtRows(drawDistinctRows(getSpace(), clusterCount(), random)).modes;
    addEvaluations(1);
    setCurrentSolution(IncrementalObjective(*tables_, modes_));
    if (getCategories().attributeCount() == 0) stop();
  }

  /// Each neighbour has another category in one entry of one mode.
  void drawNeighbours() {
    Random random(getSetup().seed, {getRound()});
    neighbours_.assign(neighbourCount_, {});
    for (ModeMove& neighbour : neighbours_) {
      neighbour.cluster = random.nextInt(clusterCount());
      neighbour.attribute = random.nextInt(modes_.columns);
      neighbour.from = modes_[neighbour.cluster][neighbour.attribute];
      const int count = getSize(getCategories().encoding.attributes[neighbour.attribute].categories);
      neighbour.to = (neighbour.from + 1 + random.nextInt(count - 1)) % count;
    }
  }

  /// One mode at a time, over several steps if the table is large.
  bool evaluateNeighbours(IncrementalObjective& incremental) {
    while (evaluatedCount_ < clusterCount()) {
      const int cluster = evaluatedCount_++;
      if (std::ranges::count(neighbours_, cluster, &ModeMove::cluster) == 0) continue;
      incremental.setActiveCluster(cluster);
      const std::vector<double> deltas = incremental.computeMoveDeltas();
      for (ModeMove& neighbour : neighbours_) {
        if (neighbour.cluster == cluster)
          neighbour.change = deltas[getCategories().firstSlot[neighbour.attribute] + neighbour.to];
      }
      addEvaluations(2.0 / clusterCount());
      if (isStepBudgetExhausted() && evaluatedCount_ < clusterCount()) return false;
    }
    evaluatedCount_ = 0;
    return true;
  }

  /// Goes to the best neighbour that is not on the list, even if its cost is higher.
  void applyBestMove(IncrementalObjective& incremental) {
    lastMove_.reset();
    int forbidden = 0;
    while (!neighbours_.empty() && !lastMove_) {
      const ModeMove best = *std::ranges::min_element(neighbours_, {}, &ModeMove::change);
      std::erase_if(neighbours_, [&](const ModeMove& other) {
        return other.cluster == best.cluster && other.attribute == best.attribute && other.to == best.to;
      });
      Modes next = modes_;
      next[best.cluster][best.attribute] = best.to;
      if (incremental.isTaken(next[best.cluster])) continue;
      if (std::ranges::count(tabuList_, computeFingerprint(next.values)) > 0) {
        ++forbidden;
        continue;
      }
      incremental.setActiveCluster(best.cluster);
      incremental.tryMode(next[best.cluster]);
      incremental.acceptTrial();
      addEvaluations(1.0 / clusterCount());
      setCurrentSolution(incremental);
      lastMove_ = best;
      lastMove_->forbidden = forbidden;
      lastMove_->sinceRecord = getRound() - getRecords().back().round;
    }
    neighbours_.clear();
  }

  void setCurrentSolution(const IncrementalObjective& incremental) {
    modes_ = incremental.getModes();
    cost_ = incremental.computeCost();
    if (recordCostIfLower(cost_)) best_ = modes_;
    tabuList_.push_back(computeFingerprint(modes_.values));
    if (getSize(tabuList_) > listLength_) tabuList_.erase(tabuList_.begin());
  }

  Clustering makeClusteringForModes(const Modes& modes, double cost) const {
    const Centres centres{.modes = modes};
    return makeClustering(
        centres,
        computeMemberships(getSpace().model->computeDistances(centres, makeIndexRange(getSpace().rowCount())),
                           getSetup().alpha),
        cost);
  }

  const CategorySpace& getCategories() const { return *getSpace().categories; }

  std::shared_ptr<const ObjectiveTables> tables_;
  int neighbourCount_;
  int listLength_;
  int maxStallRounds_;
  int maxMoves_;
  Modes modes_;
  double cost_ = 0;
  Modes best_;
  std::vector<std::uint64_t> tabuList_;  ///< Fingerprints, oldest first.
  std::vector<ModeMove> neighbours_;
  int evaluatedCount_ = 0;  ///< The modes whose neighbours have been evaluated.
  std::optional<ModeMove> lastMove_;
};

}  // namespace

ClusterMethod makeTabuSearchMethod() {
  using namespace clustering;
  const SettingSpec neighbours{.id = "neighbours",
                               .label = "Neighbours",
                               .help = "How many changes of the modes are drawn and priced for each move.",
                               .kind = SettingKind::integer,
                               .initial = "100",
                               .valid = {1, 1e5},
                               .slider = Range{1, 500},
                               .primary = true};
  const SettingSpec list{.id = "list",
                         .label = "Tabu list",
                         .help = "How many of the latest sets of modes may not be visited again.",
                         .kind = SettingKind::integer,
                         .initial = "100",
                         .valid = {0, 1e5},
                         .slider = Range{0, 300},
                         .primary = true};
  const SettingSpec moves{.id = "moves",
                          .label = "Most moves",
                          .help = "The run stops here even if it is still finding records.",
                          .kind = SettingKind::integer,
                          .initial = "10000",
                          .valid = {1, 1e6},
                          .slider = Range{1, 10000}};
  return {
      {.id = "tabu",
       .label = "Tabu search",
       .summary = "Walks from one set of modes to its best neighbour, uphill if it must, and may not go back "
                  "where it has just been.",
       .source = "After Ng and Wong 2002",
       .settings = {makeKSetting(), makeAlphaSetting("1.2"), neighbours, list,
                    makePatienceSetting("100",
                                        "The run stops after this many moves without a new lowest cost."),
                    moves, makeTiesSetting(), makeBinsSetting(), makeSeedSetting()},
       .steps = {{"Start",
                  "The modes are k different rows. Their cost J is F with the best memberships for them.",
                  reducedCostFormula},
                 {"Move",
                  "Neighbours are drawn, each with one entry of one mode changed. The search moves to the "
                  "best that is not on the tabu list.",
                  ""}},
       .traits = {.fuzzy = true, .objective = "mismatches", .roundName = "Move"}},
      makeModesSpace,
      startMethod<TabuSearch>};
}

}  // namespace formicarium
