#include "select/ants/gcaco_spec.hpp"

#include <fmt/format.h>

#include "select/ants/colony.hpp"

namespace formicarium {
namespace {

SettingSpec makeDepositorsSetting() {
  return {.id = "depositors",
          .label = "Ants that deposit",
          .help = "Only this many of the best ants leave pheromone, and they share one unit on each pick.",
          .kind = SettingKind::integer,
          .initial = "0",
          .valid = {0, 2000},
          .slider = Range{0, 20},
          .zeroMeans = "all"};
}

/// The steps that build the graph, and then `rest`.
std::vector<MethodStep> prependGraphSteps(const std::vector<MethodStep>& rest) {
  std::vector<MethodStep> steps{
      {"Correlate",
       "Every two features are joined by an edge, weighted by their correlation, scaled over all pairs.",
       "w_{ij} = 1 / (1 + exp(−(|r_{ij}| − mean) / sd))"},
      {"Prune", "Edges lighter than the threshold are dropped.", "keep w_{ij} ≥ θ"},
      {"Group", "Louvain's method finds groups of similar features. Those left alone form one more group.",
       "Q = Σ_{ij in one group} (w_{ij} − k_{i} k_{j} / 2m) / 2m"}};
  steps.insert(steps.end(), rest.begin(), rest.end());
  return steps;
}

std::vector<SettingSpec> makeGcacoSettings() {
  return {
      makeThresholdSetting(),
      {.id = "omega",
       .label = "Features kept per group ω",
       .help = "Unless a size is given, the result has this many features for each group.",
       .kind = SettingKind::integer,
       .initial = fmt::format("{}", defaultFeaturesPerGroup),
       .valid = {1, 1000},
       .slider = Range{1, 10},
       .primary = true},
      makeAntsSetting("100"),
      makeEvaporationSetting("0.9"),
      makeGreedinessSetting("0.7"),
      markSecondary(makeSizeSetting()),
      makeIterationsSetting("50"),
      makePheromoneSetting("0.2"),
      {.id = "alpha",
       .label = "Weight of pheromone α",
       .help = "The power to which pheromone is raised in a pick; at 0 the ants ignore it.",
       .initial = "1",
       .valid = {0, 10},
       .slider = Range{0, 4}},
      {.id = "beta",
       .label = "Weight of the heuristic β",
       .help = "The power to which relevance less redundancy is raised in a pick; at 0 the ants ignore it.",
       .initial = "1",
       .valid = {0, 10},
       .slider = Range{0, 4}},
      {.id = "epsilon",
       .label = "Chance of leaving ε",
       .help = "The chance that an ant leaves its group after a pick, unless the picks per group are fixed.",
       .initial = "0.4",
       .valid = {0, 1},
       .slider = Range{0.1, 1}},
      {.id = "picks-per-group",
       .label = "Picks per group",
       .help = "Makes every ant pick this many features in each group, so that subsets are of one length.",
       .kind = SettingKind::integer,
       .initial = "0",
       .valid = {0, 1000},
       .slider = Range{0, 8},
       .zeroMeans = "by chance"},
      makeDepositorsSetting(),
      makeSeedSetting()};
}

std::vector<SettingSpec> makeGcacoPlusSettings() {
  SettingSpec size = makeSizeSetting();
  size.label = "Most features kept";
  SettingSpec iterations = makeIterationsSetting("30");
  iterations.help = "How many times the whole colony walks; at 0 the heuristic chooses alone.";
  iterations.valid.low = 0;
  SettingSpec depositors = makeDepositorsSetting();
  depositors.initial = "4";
  depositors.valid.low = 1;
  depositors.slider = Range{1, 20};
  depositors.zeroMeans.clear();
  return {size,
          makeThresholdSetting(),
          makeAntsSetting("20"),
          makeEvaporationSetting("0.1"),
          makeGreedinessSetting("0"),
          iterations,
          makePheromoneSetting("1"),
          depositors,
          makeSeedSetting()};
}

}  // namespace

MethodSpec makeGcacoSpec() {
  return {
      .id = "gcaco",
      .label = "GCACO",
      .task = Task::select,
      .summary = "Groups correlated features, then lets ants pick relevant, unlike ones from every group.",
      .source = "Moradi and Rostami, Knowledge-Based Systems 84, 2015",
      .settings = makeGcacoSettings(),
      .presets =
          {{"published",
            "As published",
            "The paper's settings, under which the heuristic does most of the work.",
            {}},
           {"teaching",
            "Teaching",
            "Not the paper's settings: a small colony with no heuristic, so that all it finds is learnt.",
            {{"ants", "20"},
             {"rho", "0.15"},
             {"q0", "0"},
             {"beta", "0"},
             {"pheromone", "1"},
             {"picks-per-group", "2"},
             {"depositors", "3"}}}},
      .steps = prependGraphSteps(
          {{"Relevance", "A feature's relevance is its Fisher score, scaled over all features.",
            "f_{i} = Σ_{c} n_{c} (μ_{ic} − μ_{i})^{2} / Σ_{c} n_{c} σ_{ic}^{2}"},
           {"Walk",
            "Each ant visits every group in random order. It takes the top candidate if its draw q is at "
            "most q0, and otherwise spins a wheel; then it leaves the group with chance ε.",
            "share_{u} ∝ τ_{u}^{α} η_{u}^{β},  η_{u} = f_{u} − mean w_{u, picked}"},
           {"Score", "A subset's separability is how far apart the classes lie, against their own spread.",
            "J = trace(S_{W}^{−1} S_{B})"},
           {"Deposit", "Pheromone evaporates, and each ant adds its subset's separability to its picks.",
            "τ_{i} ← (1 − ρ) τ_{i} + Σ_{ants that picked i} J"},
           {"Result", "The features with most pheromone are kept, from all groups together.",
            "size = ω × groups"}})};
}

MethodSpec makeGcacoPlusSpec() {
  return {
      .id = "gcaco+",
      .label = "GCACO+",
      .task = Task::select,
      .summary =
          "A colony that sees features that matter only together, skips noise and chooses its own size.",
      .source = "Ours",
      .settings = makeGcacoPlusSettings(),
      .presets = {{"greedy",
                   "Without ants",
                   "The heuristic used greedily, to show what the ants add.",
                   {{"iterations", "0"}}}},
      .steps = prependGraphSteps(
          {{"Relevance",
            "A feature is relevant if the class explains its variance, if it differs between near rows of "
            "different classes (ReliefF, which looks twice), or if it gives information on the class, "
            "alone or with a partner. Each score is a share of the best.",
            "f_{i} ∝ explained_{i} + relief1_{i} + relief2_{i} + gain_{i}"},
           {"Shortlist",
            "Shuffled decoys show what chance would score. The features that beat it, less near-copies, set "
            "the size, and three times that many are shortlisted.",
            "η_{u} = f_{u} (1 − 0.8 max r_{u, picked}^{2})"},
           {"Walk",
            "Each ant shares its picks among the groups by their worth, then visits them in random order and "
            "spins a wheel for each pick.",
            "share_{u} ∝ τ_{u} η_{u}"},
           {"Score",
            "A subset's merit is how well a plain sum of its picks explains the classes, how well their best "
            "weighting does, and how many of a row's neighbours share its class. A pick that does not beat "
            "chance adds 0.005 of doubt.",
            "J = 0.5 r_{sum}^{2} + 0.2 R^{2} + 0.3 purity − doubt"},
           {"Deposit", "Pheromone evaporates, and the best few ants mark their picks.",
            "τ_{i} ← (1 − ρ) τ_{i} + the share of the best ants that picked i"},
           {"Result", "The features with most pheromone are kept.", ""}})};
}

}  // namespace formicarium
