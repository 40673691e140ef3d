#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/argsort.hpp"
#include "base/random.hpp"
#include "cluster/model/cluster_run.hpp"
#include "cluster/model/population.hpp"

namespace formicarium {

/// Each of `rows` rows with probability `probability`, in order. It draws the gaps, so it takes one number
/// for each row chosen and not for each row.
inline std::vector<int> drawBernoulliRows(int rows, double probability, Random& random) {
  std::vector<int> chosen;
  if (probability == 0) return chosen;
  const double logComplement = std::log1p(-probability);
  const auto gap = [&] {
    return static_cast<int>(std::min<double>(std::log(1 - random.nextUniform()) / logComplement, rows));
  };
  for (int row = gap(); row < rows; row += 1 + gap()) chosen.push_back(row);
  return chosen;
}

/// Uniform crossover of two sets of centres, one in each row. They are paired greedily by their `distances`,
/// nearest first, and each centre of `own` is replaced by its partner in `mate` with probability 1/2. Returns
/// the partner that replaced each centre, or -1.
template <class Cell>
std::vector<int> crossCentres(Matrix<Cell>& own, const Matrix<Cell>& mate, const Matrix<double>& distances,
                              Random& random) {
  const int k = own.rows;
  std::vector<int> partners(k, -1);
  std::vector<bool> isPaired(k);
  for (const int pair : argsort(distances.values)) {
    if (partners[pair / k] >= 0 || isPaired[pair % k]) continue;
    partners[pair / k] = pair % k;
    isPaired[pair % k] = true;
  }
  for (int l = 0; l < k; ++l) {
    if (random.drawBernoulli(0.5)) partners[l] = -1;
    if (partners[l] >= 0) std::ranges::copy(mate[partners[l]], own[l].begin());
  }
  return partners;
}

/// What the genetic methods share: parents and children, ranking, selection and replacement. `Genes` is what
/// a method keeps of a chromosome.
template <class Genes>
class GeneticRun : public ClusterRun, public ClusterPopulation {
 public:
  explicit GeneticRun(std::shared_ptr<const ClusterSetup> given)
      : ClusterRun(std::move(given)),
        populationSize_(getSetup().settings.getInteger("population")),
        generations_(getSetup().settings.getInteger("generations")) {}

  int getRoundLimit() const final { return generations_; }
  double getProgress() const override {
    const auto index = std::ranges::find(getPhaseCycle(), getPhase()) - getPhaseCycle().begin();
    const double inRound = getRound() == 0
                               ? 0
                               : (index + (isPhaseComplete() ? 1 : 1.0 * nextIndex_ / populationSize_)) /
                                     getSize(getPhaseCycle());
    return isDone() ? 1 : (std::max(getRound() - 1, 0) + inRound) / generations_;
  }
  std::size_t byteCount() const final {
    return getBaseByteCount() +
           (parents_.size() + children_.size() + 1) * (sizeof(Individual) + getGenesByteCount());
  }

  Clustering getBestClustering() const final { return decodeClustering(best_); }
  const ClusterPopulation* getPopulation() const final { return this; }

  std::vector<Chromosome> getChromosomes(PopulationKind populationKind) const final {
    return {getMembers(populationKind).begin(), getMembers(populationKind).end()};
  }
  Centres getCentres(PopulationKind populationKind, int index) const final {
    return decodeCentres(getMembers(populationKind)[index].genes);
  }
  Matrix<double> getMemberships(PopulationKind populationKind, int index,
                                std::span<const int> rows) const final {
    return decodeMemberships(getMembers(populationKind)[index].genes, rows);
  }
  Clustering getClustering(PopulationKind populationKind, int index) const final {
    return decodeClustering(getMembers(populationKind)[index]);
  }

 protected:
  struct Individual : Chromosome {
    Genes genes;
  };

  virtual Centres decodeCentres(const Genes& genes) const = 0;
  virtual Matrix<double> decodeMemberships(const Genes& genes, std::span<const int> rows) const = 0;
  virtual std::size_t getGenesByteCount() const = 0;

  /// The random stream of one chromosome in this phase of this generation.
  Random makeRandomStream(int index) const {
    return Random(getSetup().seed, {getRound(), index, static_cast<int>(getPhase())});
  }

  /// Calls `work(index)` for each index in the population, over as many steps as it takes. It returns false
  /// to be called again for the same index. The result says whether all are finished.
  template <class Work>
  bool forEachIndividual(Work work) {
    while (nextIndex_ < populationSize_) {
      if (isStepBudgetExhausted()) return false;
      if (work(nextIndex_)) ++nextIndex_;
    }
    nextIndex_ = 0;
    return true;
  }

  /// Keeps `member` as the result if none has been better.
  void updateBest(const Individual& member) {
    if (recordCostIfLower(member.cost)) best_ = member;
  }

  void addParent(Genes genes, double cost) {
    parents_.push_back({{.cost = cost}, std::move(genes)});
    updateBest(parents_.back());
  }

  void sortParents() {
    for (int i = 0; i < populationSize_; ++i) {
      parents_[i].was = i;
      parents_[i].wasChild = false;
    }
    sortByCost(parents_);
  }

  /// Gives the parents their chances, in proportion to `fitness(rank, cost)`, or equal if those are all zero.
  template <class Fitness>
  void setFitness(Fitness fitness) {
    double total = 0;
    for (int i = 0; i < populationSize_; ++i)
      total += parents_[i].fitness = usesSelection() ? fitness(i + 1, parents_[i].cost) : 0;
    for (Individual& parent : parents_)
      parent.fitness = total > 0 ? parent.fitness / total : 1.0 / populationSize_;
  }

  /// Sorts the parents, and gives rank r the fitness β (1 − β)^(r − 1), for the setting `beta`.
  void rankGeometrically() {
    const double beta = getSetup().settings.getReal("beta");
    sortParents();
    setFitness([&](int rank, double /*cost*/) { return beta * std::pow(1 - beta, rank - 1); });
  }

  bool usesSelection() const { return getSetup().settings.getBool("selection"); }

  std::vector<double> getSelectionProbabilities() const {
    std::vector<double> probabilities;
    for (const Individual& parent : parents_) probabilities.push_back(parent.fitness);
    return probabilities;
  }

  /// Makes each child a copy of a parent drawn by roulette, or without selection of its own parent. Siblings
  /// are put side by side.
  void drawChildren(bool withElite) {
    const std::vector<double> probabilities = getSelectionProbabilities();
    std::vector<int> drawn = makeIndexRange(populationSize_);
    for (int i = withElite ? 1 : 0; i < populationSize_ && usesSelection(); ++i)
      drawn[i] = makeRandomStream(i).drawRoulette(probabilities);
    std::ranges::sort(drawn);
    for (const int parent : drawn)
      children_.push_back({{.cost = parents_[parent].cost, .parent = parent}, parents_[parent].genes});
    children_[0].elite = withElite;
  }

  /// Draws a parent for each child and, with the probability in the setting `crossover`, a different one as
  /// mate.
  void drawChildrenAndMates() {
    const double crossoverRate = getSetup().settings.getReal("crossover");
    drawChildren(false);
    for (int index = 0; index < populationSize_; ++index) {
      Random random = makeRandomStream(populationSize_ + index);
      if (!random.drawBernoulli(crossoverRate)) continue;
      std::vector<double> probabilities = getSelectionProbabilities();
      probabilities[children_[index].parent] = 0;
      children_[index].mate = random.drawRoulette(probabilities);
    }
  }

  /// The best of parents and children become the parents. One whose cost is within `tolerance` of a
  /// survivor's counts as a duplicate and ranks last, which preserves diversity.
  void selectSurvivors(double tolerance) {
    std::vector<Individual> all;
    for (int index = 0; index < populationSize_; ++index)
      all.push_back({{.cost = parents_[index].cost, .was = index}, std::move(parents_[index].genes)});
    for (int index = 0; index < populationSize_; ++index) {
      all.push_back({{.cost = children_[index].cost, .was = index, .wasChild = true},
                     std::move(children_[index].genes)});
    }
    sortByCost(all);
    parents_.clear();
    children_.clear();
    std::vector<Individual> duplicates;
    for (Individual& member : all) {
      const bool isNew = parents_.empty() || isCostImprovement(parents_.back().cost + tolerance, member.cost);
      (isNew ? parents_ : duplicates).push_back(std::move(member));
    }
    std::ranges::move(duplicates, std::back_inserter(parents_));
    parents_.resize(populationSize_);
  }

  /// The children become the parents.
  void replaceParents() {
    for (int i = 0; i < populationSize_; ++i) {
      parents_[i] = {{.cost = children_[i].cost, .was = i, .wasChild = true}, std::move(children_[i].genes)};
    }
    endGeneration();
  }

  void endGeneration() {
    children_.clear();
    checkCollapse(decodeCentres(best_.genes));
    if (getRound() == generations_) stop();
  }

  /// Equal costs keep their order.
  static void sortByCost(std::vector<Individual>& members) {
    std::vector<double> costs;
    for (const Individual& member : members) costs.push_back(member.cost);
    std::vector<Individual> sorted;
    for (const int index : argsort(costs)) sorted.push_back(std::move(members[index]));
    members = std::move(sorted);
  }

  int populationSize_;
  std::vector<Individual> parents_;
  std::vector<Individual> children_;
  Individual best_;

 private:
  const std::vector<Individual>& getMembers(PopulationKind populationKind) const {
    return populationKind == PopulationKind::parents ? parents_ : children_;
  }

  Clustering decodeClustering(const Individual& member) const {
    return makeClustering(decodeCentres(member.genes),
                          decodeMemberships(member.genes, makeIndexRange(getSpace().rowCount())),
                          member.cost);
  }

  int generations_;
  int nextIndex_ = 0;
};

}  // namespace formicarium
