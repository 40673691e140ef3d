#include "cluster/methods/gka.hpp"

#include <array>
#include <cmath>

#include "cluster/kernels/nearest_means.hpp"
#include "cluster/methods/common_settings.hpp"
#include "cluster/methods/evolution.hpp"
#include "cluster/methods/initialisation.hpp"

namespace formicarium {
namespace {

/// A chromosome is a cluster for each row.
struct LabelGenes {
  HardPartition partition;
  std::vector<int> mutatedRows;  ///< Those whose cluster this generation's mutation changed.
};

class GeneticKMeans final : public Clonable<GeneticKMeans, GeneticRun<LabelGenes>> {
 public:
  explicit GeneticKMeans(std::shared_ptr<const ClusterSetup> given)
      : Clonable(std::move(given)), mutationRate_(getSetup().settings.getReal("mutation")) {}

  std::span<const ClusterPhase> getPhaseCycle() const override {
    using enum ClusterPhase;
    static constexpr std::array phases{rank, select, mutate, improve, replace};
    return phases;
  }

  ChildChanges getChanges(int child) const override {
    return {.mutatedRows = children_[child].genes.mutatedRows};
  }

 private:
  bool advance() override {
    switch (getPhase()) {
      case ClusterPhase::start:
        return forEachIndividual([&](int index) { return createIndividual(makeRandomStream(index)); });
      case ClusterPhase::rank:
        rank();
        return true;
      case ClusterPhase::select:
        drawChildren(false);
        return true;
      case ClusterPhase::mutate:
        return forEachIndividual(
            [&](int index) { return mutate(children_[index], makeRandomStream(index)); });
      case ClusterPhase::improve:
        return forEachIndividual([&](int index) { return improve(children_[index]); });
      default:
        for (Individual& child : children_) child.genes.mutatedRows = {};
        replaceParents();
        return true;
    }
  }

  bool createIndividual(Random random) {
    const HardPartition partition(getPoints(), clusterCount(),
                                  makeRandomPartition(getSpace().rowCount(), clusterCount(), random));
    addEvaluations(1);
    addParent({partition}, partition.computeCost(partition.computeMeans()));
    return true;
  }

  /// Sigma truncation: fitness is how far a cost is below the mean plus two deviations.
  void rank() {
    constexpr double deviations = 2;
    sortParents();
    double mean = 0;
    double variance = 0;
    for (const Individual& parent : parents_) mean += parent.cost / populationSize_;
    for (const Individual& parent : parents_)
      variance += (parent.cost - mean) * (parent.cost - mean) / populationSize_;
    const double limit = mean + deviations * std::sqrt(variance);
    setFitness([&](int /*rank*/, double cost) { return isCostImprovement(cost, limit) ? limit - cost : 0; });
  }

  /// A few rows draw a cluster again, favouring near centres. A row that sits on its centre stays.
  bool mutate(Individual& child, Random random) {
    HardPartition& partition = child.genes.partition;
    const std::vector<int> rows = drawBernoulliRows(getSpace().rowCount(), mutationRate_, random);
    Matrix<double> distances = getSpace().model->computeDistances(decodeCentres(child.genes), rows);
    for (int i = 0; i < getSize(rows); ++i) {
      const int own = partition.getLabel(rows[i]);
      const std::span<double> weights = distances[i];
      if (weights[own] == 0 || partition.size(own) == 1) continue;
      const double maxDistance = std::sqrt(std::ranges::max(weights));
      for (double& weight : weights) weight = 1.01 * maxDistance - std::sqrt(weight);
      const int drawn = random.drawRoulette(weights);
      if (drawn != own) child.genes.mutatedRows.push_back(rows[i]);
      partition.moveRow(getPoints(), rows[i], drawn);
    }
    child.cost = partition.computeCost(partition.computeMeans());
    addEvaluations(mutationRate_);
    return true;
  }

  /// One step of k-means, which takes the place of crossover.
  bool improve(Individual& child) {
    HardPartition& partition = child.genes.partition;
    const std::vector<int> nearest = findNearestMeans(getPoints(), partition.computeMeans());
    for (int row = 0; row < getSize(nearest); ++row) {
      if (nearest[row] != partition.getLabel(row)) partition.moveRow(getPoints(), row, nearest[row]);
    }
    for (const int cluster : partition.findEmptyClusters())
      partition.moveRow(getPoints(), findFarthestRow(child.genes), cluster);
    child.cost = partition.computeCost(partition.computeMeans());
    addEvaluations(1);
    updateBest(child);
    return true;
  }

  /// The row furthest from its own centre, of those that are not alone.
  int findFarthestRow(const LabelGenes& genes) {
    const Matrix<double> distances =
        getSpace().model->computeDistances(decodeCentres(genes), makeIndexRange(getSpace().rowCount()));
    addEvaluations(1);
    int worst = 0;
    double maxDistance = -1;
    for (int row = 0; row < distances.rows; ++row) {
      const int own = genes.partition.getLabel(row);
      if (genes.partition.size(own) == 1 || distances[row][own] <= maxDistance) continue;
      worst = row;
      maxDistance = distances[row][own];
    }
    return worst;
  }

  const PointSpace& getPoints() const { return *getSpace().points; }
  Centres decodeCentres(const LabelGenes& genes) const override {
    return {.means = genes.partition.computeMeans()};
  }
  Matrix<double> decodeMemberships(const LabelGenes& genes, std::span<const int> rows) const override {
    return genes.partition.computeMemberships(rows);
  }
  std::size_t getGenesByteCount() const override {
    return best_.genes.partition.byteCount() + best_.genes.mutatedRows.size() * sizeof(int);
  }

  double mutationRate_;
};

}  // namespace

ClusterMethod makeGeneticKMeansMethod() {
  using namespace clustering;
  return {
      {.id = "gka",
       .label = "Genetic k-means",
       .summary = "Breeds a population of hard partitions, with one step of k-means in place of crossover.",
       .source = "After Krishna and Murty 1999",
       .settings = {makeKSetting(), makePopulationSetting("50"),
                    makeMutationSetting("0.05", "The chance that a row draws its cluster again.", 0.3),
                    makeSelectionSetting(), makeScaleSetting(), makeGenerationsSetting("100"),
                    makeSeedSetting()},
       .steps = {{"Start", "A chromosome is a random cluster for each row. Its cost is that of k-means.",
                  "F = Σ_{i} |x_{i} − z_{label(i)}|^{2}"},
                 {"Rank",
                  "Fitness is how far a cost lies below the population's mean plus two standard deviations.",
                  "fitness = max(0, mean + 2σ − F)"},
                 {"Select", "A roulette wheel of fitness draws every parent.", ""},
                 {"Mutate", "A few rows draw their cluster again, and near centres are the likelier.",
                  "weight_{l} = 1.01 d_{max} − d_{l}"},
                 {"Improve", "One step of k-means: each row joins the nearest of its chromosome's means.",
                  ""},
                 {"Replace", "The children become the parents. The best chromosome so far is kept aside.",
                  ""}},
       .traits = {.chromosome = ChromosomeEncoding::labels,
                  .objective = "squared-distances",
                  .roundName = "Generation",
                  .improveStep = "k-means, which the paper uses in place of crossover"}},
      makeMeansSpace,
      startMethod<GeneticKMeans>};
}

}  // namespace formicarium
