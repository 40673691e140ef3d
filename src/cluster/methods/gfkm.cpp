#include "cluster/methods/gfkm.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "base/text_format.hpp"
#include "cluster/kernels/assignment_cache.hpp"
#include "cluster/kernels/memberships.hpp"
#include "cluster/methods/common_settings.hpp"
#include "cluster/methods/evolution.hpp"

namespace formicarium {
namespace {

/// A chromosome is a membership matrix W. We keep how it was made, which is much smaller, and make it again
/// on demand.
struct MembershipGenes {
  std::optional<Random> drawn;     ///< W is this stream's draws,
  Modes source;                    ///< or else the memberships that these modes give,
  std::optional<Random> mutation;  ///< except in the rows that this stream redraws.
  Modes modes;                     ///< Z(W).
};

class GeneticFuzzyKModes final : public Clonable<GeneticFuzzyKModes, GeneticRun<MembershipGenes>> {
 public:
  explicit GeneticFuzzyKModes(std::shared_ptr<const ClusterSetup> given)
      : Clonable(std::move(given)),
        kernel_(std::make_shared<ModeKernel>(getSpace().categories, clusterCount(), getSetup().alpha)),

        mutationRate_(getSetup().settings.getReal("mutation")) {}

  std::span<const ClusterPhase> getPhaseCycle() const override {
    using enum ClusterPhase;
    static constexpr std::array phases{rank, select, improve, mutate, replace};
    return phases;
  }

  ChildChanges getChanges(int child) const override {
    if (getPhase() != ClusterPhase::mutate || children_[child].elite) return {};
    return {.mutatedRows = getMutatedRows(children_[child].genes)};
  }

  std::vector<ClusterNote> getRemarks() const override {
    const int count = getSize(getMutatedRows(best_.genes));
    if (count == 0) return {};
    return {
        {ClusterNoteKind::mutatedRows,
         fmt::format(
             "The best chromosome has random memberships in {}, left by its last mutation. gfkm+ has none.",
             formatCount(count, "row"))}};
  }

 private:
  bool advance() override {
    switch (getPhase()) {
      case ClusterPhase::start:
        return forEachIndividual([&](int index) { return createIndividual(index); });
      case ClusterPhase::rank:
        rankGeometrically();
        return true;
      case ClusterPhase::select:
        drawChildren(true);
        return true;
      case ClusterPhase::improve:
        return forEachIndividual(
            [&](int index) { return children_[index].elite || improve(children_[index]); });
      case ClusterPhase::mutate:
        return forEachIndividual([&](int index) {
          return children_[index].elite || mutate(children_[index], makeRandomStream(index));
        });
      default:
        replaceParents();
        return true;
    }
  }

  /// Each row's memberships are k uniform numbers divided by their sum.
  bool createIndividual(int index) {
    FittedModes fit = kernel_->drawAll(makeRandomStream(index)).fitModes(kernel_->getSpace());
    addEvaluations(1);
    addParent({.drawn = makeRandomStream(index), .modes = std::move(fit.modes)}, fit.cost);
    return true;
  }

  /// One step of fuzzy k-modes: the chromosome's modes give it new memberships.
  bool improve(Individual& child) {
    const AssignmentCache::Entry& improved = cache_->getAssignment(*kernel_, child.genes.modes);
    child.genes = {.source = improved.from, .modes = improved.fit.modes};
    child.cost = improved.fit.cost;
    addEvaluations(1);
    return true;
  }

  /// A few rows have their memberships drawn afresh.
  bool mutate(Individual& child, Random random) {
    child.genes.mutation = random;
    const AssignmentCache::Entry& improved = cache_->getAssignment(*kernel_, child.genes.source);
    const std::vector<int> rows = drawRows(random);
    CategoryWeights categoryWeights = improved.weights;
    kernel_->redrawRows(rows, random, improved.distances, categoryWeights);
    FittedModes fit = categoryWeights.fitModes(kernel_->getSpace());
    child.genes.modes = std::move(fit.modes);
    child.cost = fit.cost;
    addStepWork(std::max(10 * mutationRate_, 0.1));
    updateBest(child);
    return true;
  }

  std::vector<int> drawRows(Random& random) const {
    return drawBernoulliRows(getSpace().rowCount(), mutationRate_, random);
  }

  std::vector<int> getMutatedRows(const MembershipGenes& genes) const {
    std::optional<Random> random = genes.mutation;
    return random ? drawRows(*random) : std::vector<int>{};
  }

  Centres decodeCentres(const MembershipGenes& genes) const override { return {.modes = genes.modes}; }

  Matrix<double> decodeMemberships(const MembershipGenes& genes, std::span<const int> rows) const override {
    if (genes.drawn) return drawMemberships(*genes.drawn, getSpace().rowCount(), clusterCount(), rows);
    Matrix<double> memberships = computeMemberships(
        getSpace().model->computeDistances({.modes = genes.source}, rows), getSetup().alpha);
    if (!genes.mutation) return memberships;
    Random random = *genes.mutation;
    const std::vector<int> mutated = drawRows(random);
    const Matrix<double> redrawn =
        drawMemberships(random, getSize(mutated), clusterCount(), makeIndexRange(getSize(mutated)));
    for (int i = 0; i < getSize(rows); ++i) {
      const auto found = std::ranges::lower_bound(mutated, rows[i]);
      if (found == mutated.end() || *found != rows[i]) continue;
      std::ranges::copy(redrawn[static_cast<int>(found - mutated.begin())], memberships[i].begin());
    }
    return memberships;
  }

  std::size_t getGenesByteCount() const override { return 2 * best_.genes.modes.byteCount(); }

  std::shared_ptr<const ModeKernel> kernel_;
  std::shared_ptr<AssignmentCache> cache_ = std::make_shared<AssignmentCache>();

  double mutationRate_;
};

}  // namespace

ClusterMethod makeGeneticFuzzyKModesMethod() {
  using namespace clustering;
  return {
      {.id = "gfkm",
       .label = "Genetic fuzzy k-modes",
       .summary = "Breeds a population of membership matrices, each improved by one step of fuzzy "
                  "k-modes, exactly as published.",
       .source = "Gan, Wu and Yang 2009",
       .settings = {makeKSetting(), makeAlphaSetting("1.2"), makePopulationSetting("20"),
                    makeMutationSetting("0.01", "The chance that a row's memberships are drawn afresh.", 0.1),
                    makeSelectionSetting(), makeGenerationsSetting("15"), makeBetaSetting(),
                    makeTiesSetting(), makeBinsSetting(), makeSeedSetting()},
       .steps = {{"Start",
                  "A chromosome is a membership matrix, drawn at random. Its cost is F with the modes "
                  "that it gives.",
                  fuzzyCostFormula},
                 {"Rank", "The chromosomes are sorted by cost. Fitness depends on the rank alone.",
                  rankFormula},
                 {"Select",
                  "The best chromosome goes through unchanged. A roulette wheel of fitness draws the "
                  "other parents.",
                  ""},
                 {"Improve",
                  "Each child takes one step of fuzzy k-modes: its modes, and then the memberships that "
                  "those give. The paper calls this crossover, though it has one parent.",
                  membershipFormula},
                 {"Mutate", "Each row of each child has a small chance of new random memberships.", ""},
                 {"Replace", "The children become the parents.", ""}},
       .traits = {.chromosome = ChromosomeEncoding::memberships,
                  .fuzzy = true,
                  .objective = "mismatches",
                  .roundName = "Generation",
                  .improveStep = "fuzzy k-modes, which the paper calls crossover"}},
      makeModesSpace,
      startMethod<GeneticFuzzyKModes>};
}

}  // namespace formicarium
