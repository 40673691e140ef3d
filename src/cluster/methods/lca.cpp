#include "cluster/methods/lca.hpp"

#include "cluster/methods/alternating_run.hpp"
#include "cluster/methods/common_settings.hpp"
#include "cluster/model/mixture_em.hpp"
#include "cluster/model/mixture_model.hpp"

namespace formicarium {
namespace {

MixturePrior getPrior(const Settings& settings) { return {.pseudoRowCount = settings.getReal("prior")}; }

class LatentClassAnalysis final : public Clonable<LatentClassAnalysis, AlternatingRun> {
 public:
  explicit LatentClassAnalysis(std::shared_ptr<const ClusterSetup> given)
      : Clonable(std::move(given)),
        prior_(getPrior(getSetup().settings)),
        rows_(std::make_shared<const std::vector<int>>(makeIndexRange(getSpace().rowCount()))) {}

  std::size_t byteCount() const override {
    return getAlternatingByteCount() + 2 * state_.counts.sums.byteCount();
  }
  /// Schwarz's criterion: −2 ln L + p ln n, for p free parameters.
  std::optional<double> getCriterion() const override {
    double parameterCount = clusterCount() - 1;
    for (const MixedVariable& variable : getSpace().mixed->variables)
      parameterCount += clusterCount() * variable.countFreeParameters();
    return 2 * state_.counts.cost + parameterCount * std::log(getSpace().rowCount());
  }

 private:
  Updated initialise(const std::string& /*kind*/, Random random) override {
    constexpr int passCount = 5;
    const MixedSpace& space = *getSpace().mixed;
    addEvaluations(passCount - 1);
    // Without a pseudo-row, a hard partition gives probabilities of 0, which EM can never leave.
    const MixturePrior firstPrior{.pseudoRowCount = std::max(prior_.pseudoRowCount, 1.0)};
    state_ = runEmStep(space, *rows_, partitionByKMeans(space, *rows_, clusterCount(), passCount, random),
                       firstPrior);
    return {{.means = state_.mixture.parameters}, INFINITY};
  }

  /// The update has already made this E-step to get its cost, unless the centres are at rows.
  Assigned assign(const Centres& centres) override {
    constexpr double tolerancePerRow = 1e-7;
    if (centres.means != state_.mixture.parameters) {
      // Centres at rows have no penalty of their own, so their cost comes from the first M-step.
      const MixedSpace& space = *getSpace().mixed;
      state_.counts = runEStep(space, *rows_, centres.means);
      state_.mixture = fitMixture(space, state_.counts.sums, prior_);
    }
    const double decrease = std::exchange(previousCost_, state_.getCost()) - state_.getCost();
    return {.cost = state_.getCost(), .converged = decrease < tolerancePerRow * getSpace().rowCount()};
  }

  Updated update(const Centres& /*centres*/) override {
    state_ = runEmStep(*getSpace().mixed, *rows_, state_.counts.sums, prior_);
    return {{.means = state_.mixture.parameters}, state_.getCost()};
  }

  MixturePrior prior_;
  std::shared_ptr<const std::vector<int>> rows_;
  MixtureState state_;
  double previousCost_ = INFINITY;
};

ClusterSpace makeLatentClassSpace(const ClusterProblem& problem, const Settings& settings) {
  ClusterSpace space = problem.getMixedSpace(NumberEncoding::normalScores);
  space.model = makeMixtureModel(space.mixed, getPrior(settings));
  return space;
}

}  // namespace

ClusterMethod makeLatentClassMethod() {
  using namespace clustering;
  const SettingSpec prior{.id = "prior",
                          .label = "Prior",
                          .help =
                              "Each cluster gets this many pseudo-rows that are distributed like the whole "
                              "table; 0 is maximum likelihood.",
                          .initial = "1",
                          .valid = {0, 1e6},
                          .slider = Range{0, 20},
                          .primary = true};
  return {
      {.id = "lca",
       .label = "Latent class analysis",
       .summary = "A cluster is a probability distribution over each column, and a row's memberships are the "
                  "probabilities that it came from each cluster.",
       .source = "Goodman 1974",
       .settings = {makeChosenKSetting(),
                    makeStartSetting({{"random", "Random rows"}, {"kmeans", "k-means"}}), prior,
                    makeStartRowsSetting(), makeIterationsSetting("1000"), makeSeedSetting()},
       .steps = {{"Start",
                  "Each first cluster is halfway from the whole table to a random row. The cost is the "
                  "negative log-likelihood, plus "
                  "the prior's penalty.",
                  mixtureCostFormula},
                 {"Assign",
                  "The E-step: each row is shared in proportion to its probability under each cluster.",
                  "w_{li} = π_{l} p_{l}(x_{i}) / Σ_{h} π_{h} p_{h}(x_{i})"},
                 {"Update",
                  "The M-step: each cluster takes the distribution of the rows, weighted by membership.",
                  "p_{lj}(c) = Σ_{i: x_{ij} = c} w_{li} / Σ_{i} w_{li}"}},
       .traits = {.fuzzy = true, .alternating = true, .objective = "log-likelihood"}},
      makeLatentClassSpace,
      startMethod<LatentClassAnalysis>,
      true};
}

}  // namespace formicarium
