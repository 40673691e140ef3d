#include "cluster/methods/gfkm_plus.hpp"

#include <array>
#include <cmath>

#include "cluster/kernels/memberships.hpp"
#include "cluster/methods/common_settings.hpp"
#include "cluster/methods/descent.hpp"
#include "cluster/methods/evolution.hpp"
#include "cluster/methods/initialisation.hpp"
#include "cluster/model/modes_model.hpp"

namespace formicarium {
namespace {

struct ModeGenes {
  Modes modes;
  bool isLocalMinimum = false;  ///< A descent ended here, so another would find nothing.
  ChildChanges changes;
};

class GeneticFuzzyKModesPlus final : public Clonable<GeneticFuzzyKModesPlus, GeneticRun<ModeGenes>> {
 public:
  explicit GeneticFuzzyKModesPlus(std::shared_ptr<const ClusterSetup> given)
      : Clonable(std::move(given)),
        tables_(std::make_shared<ObjectiveTables>(getSpace().categories, clusterCount(), getSetup().alpha)),

        mutationRate_(getSetup().settings.getReal("mutation")),
        maxStallRounds_(getSetup().settings.getInteger("patience")) {
    // A mutation moves one mode of k, so the right one takes longer to come up the more there are.
    if (maxStallRounds_ == 0) maxStallRounds_ = std::max(15, 2 * clusterCount());
  }

  std::span<const ClusterPhase> getPhaseCycle() const override {
    using enum ClusterPhase;
    static constexpr std::array phases{rank, select, crossover, mutate, improve, replace};
    return phases;
  }

  /// As if no new record will come, so it falls back a little when one does.
  double getProgress() const override {
    if (isDone() || getRecords().empty()) return GeneticRun::getProgress();
    return GeneticRun::getProgress() * getRoundLimit() /
           std::min(getRoundLimit(), getRecords().back().round + maxStallRounds_);
  }

  ChildChanges getChanges(int child) const override { return children_[child].genes.changes; }

 private:
  bool advance() override {
    switch (getPhase()) {
      case ClusterPhase::start:
        return forEachIndividual([&](int index) { return createIndividual(makeRandomStream(index)); });
      case ClusterPhase::rank:
        rankGeometrically();
        return true;
      case ClusterPhase::select:
        drawChildrenAndMates();
        for (Individual& child : children_) child.genes.changes = {};
        return true;
      case ClusterPhase::crossover:
        return forEachIndividual(
            [&](int index) { return performCrossover(children_[index], makeRandomStream(index)); });
      case ClusterPhase::mutate:
        return forEachIndividual(
            [&](int index) { return mutate(children_[index], makeRandomStream(index)); });
      case ClusterPhase::improve:
        return forEachIndividual([&](int index) { return improve(children_[index]); });
      default:
        replace();
        return true;
    }
  }

  /// The modes are rows, each drawn in proportion to its distance from those before.
  bool createIndividual(Random random) {
    KMeansPlusPlusInit spread(random, 1);
    while (getSize(spread.getRows()) < clusterCount()) spread.addRow(getSpace());
    Modes modes = getSpace().model->makeCentresAtRows(spread.getRows()).modes;
    const double cost = IncrementalObjective(*tables_, modes).computeCost();
    addEvaluations(2);
    addParent({std::move(modes)}, cost);
    return true;
  }

  /// Uniform crossover picks one mode from each pair. Equal modes are paired with each other, so the child's
  /// all differ.
  bool performCrossover(Individual& child, Random random) {
    if (child.mate < 0) return true;
    const Modes& mateModes = parents_[child.mate].genes.modes;
    Modes modes = child.genes.modes;
    child.genes.changes.fromMate =
        crossCentres(modes, mateModes, computeModeDistances(modes, {.modes = mateModes}), random);
    if (modes == child.genes.modes) return true;
    addEvaluations(1);
    moveTo(child, IncrementalObjective(*tables_, std::move(modes)));
    return true;
  }

  /// One mode jumps to a row, drawn in proportion to its part of the cost.
  bool mutate(Individual& child, Random random) {
    if (!random.drawBernoulli(mutationRate_)) return true;
    IncrementalObjective objective(*tables_, child.genes.modes);
    addStepWork(1);
    const int pattern = random.drawRoulette(objective.getParts());
    if (objective.isTaken(getCategories().patterns[pattern])) return true;
    const int cluster = random.nextInt(clusterCount());
    objective.setActiveCluster(cluster);
    objective.tryMode(getCategories().patterns[pattern]);
    objective.acceptTrial();
    addEvaluations(1.0 / clusterCount());
    child.genes.changes.jump = {cluster, getCategories().firstRow[pattern]};
    moveTo(child, objective);
    return true;
  }

  /// Descends, over several steps if the table is large. True once the child is at a local minimum.
  bool improve(Individual& child) {
    ModeGenes& genes = child.genes;
    if (genes.isLocalMinimum) return true;
    if (!descent_) descent_.emplace(genes.changes.jump ? genes.changes.jump->cluster : 0);
    IncrementalObjective objective(*tables_, genes.modes);
    addStepWork(1);
    do {
      addEvaluations(1.0 * descent_->advance(getCategories(), objective, localMinima_) / clusterCount());
    } while (!descent_->isDone(clusterCount()) && !isStepBudgetExhausted());
    genes.changes.entriesImproved += countMismatches(genes.modes.values, objective.getModes().values);
    moveTo(child, objective);
    genes.isLocalMinimum = descent_->isDone(clusterCount());
    if (genes.isLocalMinimum) descent_.reset();
    return genes.isLocalMinimum;
  }

  void moveTo(Individual& child, const IncrementalObjective& objective) {
    child.genes.modes = objective.getModes();
    child.genes.isLocalMinimum = false;
    child.cost = objective.computeCost();
    updateBest(child);
  }

  void replace() {
    selectSurvivors(0);
    endGeneration();
    if (getRound() - getRecords().back().round >= maxStallRounds_) stop();
  }

  const CategorySpace& getCategories() const { return *getSpace().categories; }
  Centres decodeCentres(const ModeGenes& genes) const override { return {.modes = genes.modes}; }
  Matrix<double> decodeMemberships(const ModeGenes& genes, std::span<const int> rows) const override {
    return computeMemberships(getSpace().model->computeDistances(decodeCentres(genes), rows),
                              getSetup().alpha);
  }
  std::size_t getGenesByteCount() const override {
    return best_.genes.modes.byteCount() + clusterCount() * sizeof(int);
  }

  std::shared_ptr<const ObjectiveTables> tables_;

  double mutationRate_;
  int maxStallRounds_;
  LocalMinimaCache localMinima_;
  std::optional<ModeDescent> descent_;  ///< Of the child that Improve is in the middle of.
};

}  // namespace

ClusterMethod makeGeneticFuzzyKModesPlusMethod() {
  using namespace clustering;
  return {
      {.id = "gfkm+",
       .label = "Genetic fuzzy k-modes+",
       .summary = "Breeds sets of modes that start from real rows, swap modes between two parents and "
                  "descend by exact moves.",
       .source = "Ours",
       .settings = {makeKSetting(), makeAlphaSetting("1.2"), makePopulationSetting("20"),
                    makeCrossoverSetting("0.9"),
                    makeMutationSetting("0.8", "The chance that one of a child's modes jumps to a row.", 1),
                    makeMateSelectionSetting(), makeGenerationsSetting("100"),
                    makeAutomaticPatienceSetting("The run stops after this many generations without a new "
                                                 "lowest cost; automatic is 2k, and at least 15."),
                    makeBetaSetting(), makeTiesSetting(), makeBinsSetting(), makeSeedSetting()},
       .steps =
           {{"Start",
             "A chromosome is k modes: real rows, spread out. Its cost J is F with the best memberships for "
             "those modes.",
             reducedCostFormula},
            {"Rank", "The chromosomes are sorted by cost. Fitness depends on the rank alone.", rankFormula},
            {"Select", "A roulette wheel of fitness draws each child's parent, and a different mate.", ""},
            {"Crossover", "The two parents' modes are paired by likeness, and a coin picks one of each pair.",
             ""},
            {"Mutate", "One mode jumps to a row, most likely one that is far from every mode.", ""},
            {"Improve",
             "Entries of the modes change for as long as that lowers the cost. Two modes never coincide.",
             ""},
            {"Replace", "The best different chromosomes among parents and children survive.", ""}},
       .traits = {.chromosome = ChromosomeEncoding::centres,
                  .crossover = true,
                  .fuzzy = true,
                  .objective = "mismatches",
                  .roundName = "Generation"}},
      makeModesSpace,
      startMethod<GeneticFuzzyKModesPlus>};
}

}  // namespace formicarium
