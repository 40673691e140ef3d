#include "select/baselines/psofs.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "select/baselines/ranking.hpp"
#include "select/baselines/wrapper_run.hpp"

namespace formicarium {
namespace {

/// A feature is in when its coordinate is above this.
constexpr double threshold = 0.6;

class Psofs : public Clonable<Psofs, WrapperRun> {
 public:
  Psofs(const std::shared_ptr<const SelectionProblem>& given, const Settings& settings, int size)
      : Clonable(given, settings, settings.getInteger("particles")),
        seed_(settings.getSeed()),
        inertia_(settings.getReal("inertia")),
        pull_(settings.getReal("pull")),
        maxSize_(size > 0 ? size : getProblem().featureCount()) {
    for (int f = 0; f < getProblem().featureCount(); ++f) {
      if (!getProblem().isConstant(f)) features_.push_back(f);
    }
    if (features_.empty()) features_.push_back(0);
    const int particles = settings.getInteger("particles");
    requireMemory(3.0 * sizeof(double) * particles * getSize(features_), "This swarm",
                  "Use fewer particles.");
    for (int i = 0; i < particles; ++i) {
      Random random(seed_, {0, i});
      swarm_.push_back(makeParticle(3 * i < 2 * particles, random));
    }
  }

  std::size_t byteCount() const override {
    return (3 * swarm_.size() + 2) * features_.size() * sizeof(double);
  }

 private:
  struct Particle {
    std::vector<double> position;
    std::vector<double> velocity;
    std::vector<double> best;
    SubsetFitness bestFitness;
  };

  /// The mixed start: a small particle holds a tenth of the features, and a large one over half.
  Particle makeParticle(bool small, Random& random) const {
    const int d = getSize(features_);
    const int selectedCount = small ? (d + 9) / 10 : d / 2 + 1 + random.nextInt(d - d / 2);
    Particle particle{.position = std::vector<double>(d), .velocity = std::vector<double>(d)};
    for (double& x : particle.position) x = threshold * random.nextUniform();
    for (const int j : random.sample(d, selectedCount))
      particle.position[j] = 1 - (1 - threshold) * random.nextUniform();
    return particle;
  }

  std::vector<int> getSubset(int member) const override {
    const Particle& particle = swarm_[member];
    const auto selectedCount =
        std::ranges::count_if(particle.position, [](double x) { return x > threshold; });
    std::vector<int> subset = rankByScore(particle.position, particle.velocity);
    subset.resize(std::clamp(static_cast<int>(selectedCount), 1, maxSize_));
    for (int& j : subset) j = features_[j];
    return subset;
  }

  void advance(int iteration, std::span<const SubsetFitness> fitnesses) override {
    for (int i = 0; i < getSize(swarm_); ++i) {
      Particle& particle = swarm_[i];
      if (fitnesses[i].isBetterThan(particle.bestFitness)) {
        particle.best = particle.position;
        particle.bestFitness = fitnesses[i];
      }
      if (particle.bestFitness.isBetterThan(swarm_[leader_].bestFitness)) leader_ = i;
    }
    for (int i = 0; i < getSize(swarm_); ++i) {
      Random random(seed_, {iteration, i});
      updateParticle(swarm_[i], swarm_[leader_].best, random);
    }
  }

  void updateParticle(Particle& particle, std::span<const double> swarmBest, Random& random) const {
    for (int j = 0; j < getSize(features_); ++j) {
      double& x = particle.position[j];
      double& v = particle.velocity[j];
      const double toOwnBest = random.nextUniform() * (particle.best[j] - x);
      const double toSwarmBest = random.nextUniform() * (swarmBest[j] - x);
      v = inertia_ * v + pull_ * (toOwnBest + toSwarmBest);
      x = std::clamp(x + v, 0.0, 1.0);
    }
  }

  std::uint32_t seed_;
  double inertia_;
  double pull_;
  int maxSize_;
  std::vector<int> features_;  ///< The feature of each coordinate: all that vary.
  std::vector<Particle> swarm_;
  int leader_ = 0;
};

}  // namespace

SelectMethod makePsofsMethod() {
  std::vector<SettingSpec> methodSettings{
      {.id = "particles",
       .label = "Particles",
       .help = "How many subsets are on the move at once.",
       .kind = SettingKind::integer,
       .initial = "30",
       .valid = {2, 1000},
       .slider = Range{2, 100},
       .primary = true},
      {.id = "inertia",
       .label = "Inertia w",
       .help = "The part of its velocity that a particle keeps.",
       .initial = "0.7298",
       .valid = {0, 1}},
      {.id = "pull",
       .label = "Pull c",
       .help = "How hard a particle is drawn to its own best place and to the swarm's.",
       .initial = "1.49618",
       .valid = {0, 4}}};
  return {
      .spec = {.id = "psofs",
               .label = "Particle swarm wrapper (PSO)",
               .task = Task::select,
               .summary = "A swarm of subsets drifts toward those with which a classifier does best.",
               .source = "Xue, Zhang and Browne 2014",
               .settings = makeWrapperSettings(std::move(methodSettings)),
               .steps = {{"Start",
                          "Two thirds of the particles hold a tenth of the features, and the rest over half.",
                          "feature j is in if x_{j} > 0.6"},
                         {"Score",
                          "A subset is better if a classifier is more accurate with it, or as accurate "
                          "with fewer features."},
                         {"Fly", "Each particle is drawn to its own best place p and the swarm's, g.",
                          "v ← w v + c r_{1} (p − x) + c r_{2} (g − x)"}}},
      .choosesOwnSize = true,
      .start = startRun<Psofs>};
}

}  // namespace formicarium
