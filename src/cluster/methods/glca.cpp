#include "cluster/methods/glca.hpp"

#include <fmt/format.h>

#include <array>

#include "cluster/methods/common_settings.hpp"
#include "cluster/methods/evolution.hpp"
#include "cluster/model/mixture_em.hpp"
#include "cluster/model/mixture_model.hpp"

namespace formicarium {
namespace {

constexpr MixturePrior prior{.pseudoRowCount = 1, .isAdaptive = true};

// Tolerances, as costs for each row.
constexpr double finalTolerance = 1e-6;     ///< Ends the final EM.
constexpr double improveTolerance = 1e-4;   ///< Ends Improve, and identifies duplicate chromosomes.
constexpr double progressTolerance = 5e-4;  ///< A smaller gain does not extend the search.

struct MixtureGenes {
  std::shared_ptr<const MixtureState> state;
  bool isConverged = false;
  ChildChanges changes;
};

/// The rows that the search uses, and limits on its work. They depend on the table's size, never on time.
struct SearchPlan {
  SearchPlan(const MixedSpace& space, int k, int populationSize, Random random) {
    const int sampleSize = std::max(5000, 100 * k);
    rows = space.rowCount() > sampleSize ? random.sample(space.rowCount(), sampleSize)
                                         : makeIndexRange(space.rowCount());
    std::ranges::sort(rows);
    rowShare = 1.0 * getSize(rows) / space.rowCount();
    // One EM step costs about this many SIMD operations.
    const double entryCount =
        1.0 * getSize(space.slots) + 3.0 * getSize(space.numbers) + 12.0 * space.rowCount();
    const double stepWork = 2 * entryCount * rowShare * std::ceil(k / 4.0) + 40.0 * space.slotCount * k;
    const double stepBudget = 3e8 * std::max(1.0, k * k / 64.0) / stepWork;
    maxEvaluations = stepBudget * rowShare;
    improveStepCount = static_cast<int>(std::clamp(stepBudget / populationSize / 10, 2.0, 10.0));
    finalStepCount = static_cast<int>(std::clamp(maxEvaluations / 4, 10.0, 200.0));
  }

  std::vector<int> rows;
  double rowShare = 1;
  double maxEvaluations = 0;  ///< No generation starts beyond it, unless the setting `patience` is given.
  int improveStepCount = 0;
  int finalStepCount = 0;
};

class GeneticLatentClass final : public Clonable<GeneticLatentClass, GeneticRun<MixtureGenes>> {
 public:
  explicit GeneticLatentClass(std::shared_ptr<const ClusterSetup> given)
      : Clonable(std::move(given)),
        plan_(std::make_shared<const SearchPlan>(getMixedSpace(), clusterCount(), populationSize_,
                                                 Random(getSetup().seed))),
        mutationRate_(getSetup().settings.getReal("mutation")),
        maxStallRounds_(getSetup().settings.getInteger("patience")),
        hasWorkLimit_(maxStallRounds_ == 0) {
    if (maxStallRounds_ == 0) maxStallRounds_ = clusterCount() == 1 ? 1 : 3 + clusterCount() / 2;
  }

  std::span<const ClusterPhase> getPhaseCycle() const override {
    using enum ClusterPhase;
    static constexpr std::array phases{rank, select, crossover, mutate, improve, replace};
    return phases;
  }

  /// Assumes that no further generation will make progress.
  double getProgress() const override {
    if (isDone()) return 1;
    return GeneticRun::getProgress() * getRoundLimit() /
           std::min(getRoundLimit(), progressRound_ + maxStallRounds_);
  }

  ChildChanges getChanges(int child) const override { return children_[child].genes.changes; }
  /// The cost already charges for the parameters of the columns, so only those of each cluster's weight and
  /// its placement remain.
  std::optional<double> getCriterion() const override {
    return 2 * best_.cost + 2 * (clusterCount() - 1) * std::log(getSpace().rowCount());
  }

  std::vector<ClusterNote> getRemarks() const override {
    if (!isSampled()) return {};
    return {{ClusterNoteKind::sampled,
             fmt::format("The search used a random sample of {} rows. The result is fitted to all {}.",
                         formatInteger(getSize(plan_->rows)), formatInteger(getSpace().rowCount()))}};
  }

 private:
  bool advance() override {
    switch (getPhase()) {
      case ClusterPhase::start:
        if (!forEachIndividual([&](int index) { return createIndividual(makeRandomStream(index)); }))
          return false;
        recordBestParent();
        return true;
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
        return replace();
    }
  }

  bool createIndividual(Random random) {
    const int passCount = std::min(plan_->improveStepCount, 5);
    addEvaluations(passCount * plan_->rowShare);
    refit(parents_.emplace_back(),
          partitionByKMeans(getMixedSpace(), plan_->rows, clusterCount(), passCount, random));
    return true;
  }

  /// Uniform crossover on matched components. The rows are then assigned to the new set, which is refitted.
  bool performCrossover(Individual& child, Random random) {
    if (child.mate < 0) return true;
    const Matrix<double>& mate = parents_[child.mate].genes.state->mixture.parameters;
    Matrix<double> components = child.genes.state->mixture.parameters;
    child.genes.changes.fromMate =
        crossCentres(components, mate, computeComponentDistances(components, mate), random);
    if (components != child.genes.state->mixture.parameters)
      reassign(child, components, AssignmentRule::soft);
    return true;
  }

  /// Removes a random component, and splits another between two of its rows.
  bool mutate(Individual& child, Random random) {
    constexpr int candidateCount = 64;
    constexpr double splitFraction = 0.2;
    if (clusterCount() == 1 || !random.drawBernoulli(mutationRate_)) return true;
    std::vector<int> rows(candidateCount);
    for (int& row : rows) row = plan_->rows[random.nextInt(getSize(plan_->rows))];
    const std::vector<int> labels = computeArgmaxLabels(decodeMemberships(child.genes, rows));
    const int split = labels[0];
    const auto second = std::find(labels.begin() + 1, labels.end(), split);
    if (second == labels.end()) return true;
    const int removed = (split + 1 + random.nextInt(clusterCount() - 1)) % clusterCount();
    Matrix<double> components = child.genes.state->mixture.parameters;
    components[split][0] /= 2;
    std::ranges::copy(components[split], components[removed].begin());
    moveTowardRow(getMixedSpace(), rows[0], splitFraction, components[removed]);
    moveTowardRow(getMixedSpace(), rows[second - labels.begin()], splitFraction, components[split]);
    child.genes.changes.jump = {removed, rows[0]};
    reassign(child, components, AssignmentRule::hard);
    return true;
  }

  /// Takes one EM step. Returns true once the child has converged or has had its steps.
  bool improve(Individual& child) {
    if (child.genes.isConverged) return true;
    const double previousCost = child.cost;
    refit(child, child.genes.state->counts.sums);
    child.genes.isConverged = previousCost - child.cost < improveTolerance * getSpace().rowCount();
    return ++child.genes.changes.emStepCount == plan_->improveStepCount || child.genes.isConverged;
  }

  /// Selects the survivors. After the last generation it also finishes the best, which may take several
  /// steps.
  bool replace() {
    if (!children_.empty()) {
      selectSurvivors(improveTolerance * getSpace().rowCount());
      recordBestParent();
      const bool isOverBudget = hasWorkLimit_ && evaluationCount() >= plan_->maxEvaluations;
      if (!isOverBudget && getRound() - progressRound_ < maxStallRounds_ && getRound() < getRoundLimit())
        return true;
    }
    while (finalStepsTaken_++ < plan_->finalStepCount) {
      const double previousCost = best_.cost;
      addEvaluations(1);
      updateBestWith(runEmStep(getMixedSpace(), getAllRows(), best_.genes.state->counts.sums, prior));
      if (previousCost - best_.cost < finalTolerance * getSpace().rowCount()) break;
      if (isStepBudgetExhausted()) return false;
    }
    parents_[0].genes = best_.genes;
    parents_[0].cost = best_.cost;
    endGeneration();
    stop();
    return true;
  }

  void reassign(Individual& individual, const Matrix<double>& components, AssignmentRule rule) {
    addEvaluations(plan_->rowShare);
    refit(individual, runEStep(getMixedSpace(), plan_->rows, components, rule).sums);
  }

  /// Makes `individual` the result of one EM step from `sums`. On a sample, its cost is an estimate.
  void refit(Individual& individual, const Matrix<double>& sums) {
    addEvaluations(plan_->rowShare);
    individual.genes.state =
        std::make_shared<const MixtureState>(runEmStep(getMixedSpace(), plan_->rows, sums, prior));
    individual.genes.isConverged = false;
    individual.cost = individual.genes.state->getCost() / plan_->rowShare;
    if (!isSampled()) updateBest(individual);
  }

  /// Notes whether the search has made progress. Records hold exact costs, so after a search on a sample the
  /// best parent is refitted to all rows.
  void recordBestParent() {
    const Individual& parent = *std::ranges::min_element(parents_, {}, &Individual::cost);
    if (parent.cost > progressCost_ - progressTolerance * getSpace().rowCount()) return;
    progressCost_ = parent.cost;
    progressRound_ = getRound();
    if (!isSampled()) return;
    addEvaluations(2);
    const std::vector<int> rows = getAllRows();
    const ExpectedCounts counts = runEStep(getMixedSpace(), rows, parent.genes.state->mixture.parameters);
    updateBestWith(runEmStep(getMixedSpace(), rows, counts.sums, prior));
  }

  void updateBestWith(MixtureState state) {
    const double cost = state.getCost();
    updateBest({{.cost = cost}, {std::make_shared<const MixtureState>(std::move(state))}});
  }

  bool isSampled() const { return plan_->rowShare < 1; }
  std::vector<int> getAllRows() const { return makeIndexRange(getSpace().rowCount()); }
  const MixedSpace& getMixedSpace() const { return *getSpace().mixed; }
  Centres decodeCentres(const MixtureGenes& genes) const override {
    return {.means = genes.state->mixture.parameters};
  }
  Matrix<double> decodeMemberships(const MixtureGenes& genes, std::span<const int> rows) const override {
    return getSpace().model->computeMemberships(
        getSpace().model->computeDistances(decodeCentres(genes), rows), 1);
  }
  std::size_t getGenesByteCount() const override {
    return static_cast<std::size_t>(getSpace().model->estimateCentresBytes(clusterCount()));
  }

  std::shared_ptr<const SearchPlan> plan_;
  double mutationRate_;
  int maxStallRounds_;
  bool hasWorkLimit_;
  double progressCost_ = INFINITY;  ///< The best parent's cost in `progressRound_`.
  int progressRound_ = 0;           ///< The last generation that gained more than `progressTolerance`.
  int finalStepsTaken_ = 0;
};

}  // namespace

ClusterSpace makeAdaptiveMixtureSpace(const ClusterProblem& problem) {
  ClusterSpace space = problem.getMixedSpace(NumberEncoding::normalScores);
  space.model = makeMixtureModel(space.mixed, prior);
  return space;
}

ClusterMethod makeGeneticLatentClassMethod() {
  using namespace clustering;
  return {
      {.id = "glca",
       .label = "Genetic latent class analysis",
       .summary =
           "Breeds mixtures, in which a cluster is a distribution over each column. It takes any mix of "
           "columns, discounts those that are noise, and can choose k.",
       .source = "Ours",
       .settings = {makeChosenKSetting(), makePopulationSetting("10"), makeCrossoverSetting("0.6"),
                    makeMutationSetting(
                        "0.6", "The chance that a child loses one cluster and splits another in two.", 1),
                    makeMateSelectionSetting(), makeGenerationsSetting("100"),
                    makeAutomaticPatienceSetting(
                        "The run stops after this many generations without a clearly lower "
                        "cost; automatic is 3 + k/2, or fewer on a large table."),
                    makeBetaSetting(), makeSeedSetting()},
       .steps = {{"Start",
                  "A chromosome is a mixture of k clusters, first from k-means. Its cost is the negative "
                  "log-likelihood, plus a penalty for differences between clusters.",
                  mixtureCostFormula},
                 {"Rank", "The chromosomes are sorted by cost. Fitness depends on the rank alone.",
                  rankFormula},
                 {"Select", "A roulette wheel of fitness draws each child's parent, and a different mate.",
                  ""},
                 {"Crossover",
                  "The two parents' clusters are paired by likeness, and a coin picks one of each pair.", ""},
                 {"Mutate", "One cluster is removed, and another splits in two between two of its rows.", ""},
                 {"Improve",
                  "A few steps of expectation-maximisation (EM): share each row among the clusters by its "
                  "probability, then refit the clusters.",
                  "w_{li} = π_{l} p_{l}(x_{i}) / Σ_{h} π_{h} p_{h}(x_{i})"},
                 {"Replace", "The best different chromosomes among parents and children survive.", ""}},
       .traits = {.chromosome = ChromosomeEncoding::centres,
                  .crossover = true,
                  .fuzzy = true,
                  .objective = "log-likelihood",
                  .roundName = "Generation",
                  .defaultFor = {"categorical", "mixed", "numeric"}}},
      [](const ClusterProblem& problem, const Settings& /*settings*/) {
        return makeAdaptiveMixtureSpace(problem);
      },
      startMethod<GeneticLatentClass>,
      true};
}

}  // namespace formicarium
