#include "select/baselines/hgafs.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/random.hpp"
#include "data/scaling.hpp"
#include "select/baselines/information.hpp"
#include "select/baselines/ranking.hpp"
#include "select/baselines/wrapper_run.hpp"

namespace formicarium {
namespace {

class Hgafs : public Clonable<Hgafs, WrapperRun> {
 public:
  Hgafs(const std::shared_ptr<const SelectionProblem>& given, const Settings& settings, int size)
      : Clonable(given, settings, settings.getInteger("population")),
        seed_(settings.getSeed()),
        crossover_(settings.getReal("crossover")),
        mutation_(settings.getReal("mutation")),
        pool_(makeCandidatePool(getProblem(), Information(getProblem()).getGains(), size)) {
    partitionByCorrelation(size, settings.getReal("distinct-share"));
    for (int i = 0; i < settings.getInteger("population"); ++i) {
      Random random(seed_, {0, i});
      repair(population_.emplace_back(pool_.size()), random);
    }
  }

  std::size_t byteCount() const override {
    return population_.size() * pool_.size() + getProblem().featureCount() * sizeof(double);
  }

 private:
  /// For each feature of the pool, whether it is in.
  using Mask = std::vector<char>;

  struct Half {
    std::vector<int> genes;
    int quota = 0;  ///< How many of them every subset holds.
  };

  /// Divides the pool into the half least correlated with the rest, and the other half.
  void partitionByCorrelation(int size, double distinctFraction) {
    const Correlations correlations(selectFeatures(getProblem().getSamples(), pool_).x);
    std::vector<double> distinctness(pool_.size());
    for (int a = 0; a < getSize(pool_); ++a) {
      for (int b = 0; b < getSize(pool_); ++b) distinctness[a] -= correlations.getStrength(a, b);
    }
    const std::vector<int> order = rankByScore(distinctness);
    const int half = (getSize(order) + 1) / 2;
    const int requested = static_cast<int>(std::lround(distinctFraction * size));
    const int quota = std::clamp(requested, size - (getSize(order) - half), half);
    halves_ = {Half{{order.begin(), order.begin() + half}, quota},
               Half{{order.begin() + half, order.end()}, size - quota}};
  }

  std::vector<int> getSubset(int member) const override {
    std::vector<int> subset;
    for (int gene = 0; gene < getSize(pool_); ++gene) {
      if (population_[member][gene]) subset.push_back(pool_[gene]);
    }
    return subset;
  }

  void advance(int iteration, std::span<const SubsetFitness> fitnesses) override {
    std::vector<double> accuracies;
    for (const SubsetFitness& fitness : fitnesses) accuracies.push_back(fitness.accuracy);
    const std::vector<int> order = rankByScore(accuracies);
    std::vector<double> fitness(order.size());
    for (int rank = 0; rank < getSize(order); ++rank) fitness[order[rank]] = getSize(order) - rank;

    std::vector<Mask> children{population_[order.front()]};
    for (int i = 1; i < getSize(population_); ++i) {
      Random random(seed_, {iteration, i});
      Mask child = population_[random.drawRoulette(fitness)];
      if (random.drawBernoulli(crossover_))
        performCrossover(child, population_[random.drawRoulette(fitness)], random);
      mutate(child, random);
      repair(child, random);
      children.push_back(std::move(child));
    }
    population_ = std::move(children);
  }

  /// One-point crossover.
  static void performCrossover(Mask& child, const Mask& mate, Random& random) {
    const int point = 1 + random.nextInt(getSize(child) - 1);
    std::copy(mate.begin() + point, mate.end(), child.begin() + point);
  }

  void mutate(Mask& child, Random& random) const {
    for (char& bit : child) bit ^= random.drawBernoulli(mutation_);
  }

  /// The local search: adds or drops features until each half has its quota.
  void repair(Mask& mask, Random& random) const {
    for (const Half& half : halves_) {
      std::array<std::vector<int>, 2> outAndIn;
      for (const int gene : half.genes) outAndIn[mask[gene] != 0].push_back(gene);
      const int surplus = getSize(outAndIn[1]) - half.quota;
      const std::vector<int>& genes = outAndIn[surplus > 0];
      for (const int i : random.sample(getSize(genes), std::abs(surplus))) mask[genes[i]] ^= 1;
    }
  }

  std::uint32_t seed_;
  double crossover_;
  double mutation_;
  std::vector<int> pool_;
  std::array<Half, 2> halves_;
  std::vector<Mask> population_;
};

}  // namespace

SelectMethod makeHgafsMethod() {
  std::vector<SettingSpec> methodSettings{
      {.id = "population",
       .label = "Population",
       .help = "How many subsets there are in each generation.",
       .kind = SettingKind::integer,
       .initial = "30",
       .valid = {2, 1000},
       .slider = Range{2, 100},
       .primary = true},
      {.id = "crossover",
       .label = "Crossover rate",
       .help = "The chance that a child has two parents, and is not a copy of one.",
       .initial = "0.6",
       .valid = {0, 1}},
      {.id = "mutation",
       .label = "Mutation rate",
       .help = "The chance that each feature is switched in or out of a child.",
       .initial = "0.02",
       .valid = {0, 1},
       .slider = Range{0, 0.2}},
      {.id = "distinct-share",
       .label = "Share of distinct features",
       .help =
           "The part of each subset that comes from the half of the features least correlated with the rest.",
       .initial = "0.65",
       .valid = {0, 1}}};
  return {
      .spec = {.id = "hgafs",
               .label = "Genetic wrapper (HGAFS)",
               .task = Task::select,
               .summary = "Breeds subsets for a classifier's accuracy, favouring features unlike the others.",
               .source = "After Kabir, Shahjahan and Murase 2011",
               .settings = makeWrapperSettings(std::move(methodSettings)),
               .steps = {{"Divide",
                          "Take the 100 features with most information gain, and halve them by "
                          "their mean correlation with the rest."},
                         {"Score", "A subset's fitness is a classifier's cross-validated accuracy with it."},
                         {"Breed",
                          "Keep the best; draw parents by rank, cross them at one point, and mutate."},
                         {"Repair", "Add or drop features until the child has its share from each half."}}},
      .start = startRun<Hgafs>};
}

}  // namespace formicarium
