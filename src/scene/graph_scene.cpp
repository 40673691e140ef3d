#include "scene/graph_scene.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/random.hpp"
#include "scene/graph_layout.hpp"

namespace formicarium {
namespace {

constexpr std::size_t longestLabel = 22;
constexpr int maxEdgesDrawn = 900;
constexpr int pairsSampled = 220;
constexpr int histogramBars = 25;
constexpr int pairsInHistogram = 50'000;

/// Calls `use` with every pair, or with `maxCount` random ones if there are more than that.
template <class Use>
void forEachSampledPair(const Correlations& correlations, int maxCount, Use use) {
  const int features = correlations.featureCount();
  if (correlations.pairCount() <= maxCount) {
    for (int a = 0; a < features; ++a) {
      for (int b = 0; b < a; ++b) use(a, b);
    }
    return;
  }
  Random random(1);
  for (int i = 0; i < maxCount; ++i) {
    const int a = random.nextInt(features);
    use(a, (a + 1 + random.nextInt(features - 1)) % features);
  }
}

DrawnEdges selectDrawnEdges(const Correlations& correlations,
                            const std::vector<std::vector<Neighbour>>& neighbours) {
  struct Link {
    float strength;
    int a, b;
    auto operator<=>(const Link&) const = default;
  };
  const int features = correlations.featureCount();
  const std::size_t each = features <= 100 ? 3 : features <= 400 ? 2 : 1;
  std::vector<Link> links;
  for (int a = 0; a < features; ++a) {
    for (const auto [b, strength] : std::span(neighbours[a]).first(std::min(each, neighbours[a].size()))) {
      links.push_back({strength, std::min(a, b), std::max(a, b)});
    }
  }
  std::ranges::sort(links, std::greater{});
  links.erase(std::ranges::unique(links).begin(), links.end());
  links.resize(std::min(getSize(links), maxEdgesDrawn));
  DrawnEdges edges{.strongest = getSize(links)};
  forEachSampledPair(correlations, pairsSampled, [&](int a, int b) {
    const Link link{correlations.getStrength(a, b), std::min(a, b), std::max(a, b)};
    if (std::ranges::find(links, link) == links.end()) links.push_back(link);
  });
  for (const Link& link : links) {
    edges.from.push_back(link.a);
    edges.to.push_back(link.b);
    edges.strength.push_back(link.strength);
  }
  return edges;
}

std::vector<double> computeHistogram(const Correlations& correlations) {
  std::vector<double> fractions(histogramBars);
  const double fraction =
      1.0 / static_cast<double>(std::clamp<std::int64_t>(correlations.pairCount(), 1, pairsInHistogram));
  forEachSampledPair(correlations, pairsInHistogram, [&](int a, int b) {
    fractions[std::min(static_cast<int>(correlations.getStrength(a, b) * histogramBars),
                       histogramBars - 1)] += fraction;
  });
  return fractions;
}

/// A level's communities, renumbered so that each final group's largest part already has that group's colour.
std::vector<int> selectShownCommunities(const LouvainLevel& level, const FeatureGraph& graph) {
  std::vector<int> sizes(level.communities), groupOfCommunity(level.communities), order(level.communities);
  for (int feature = 0; feature < getSize(graph.groupByFeature); ++feature) {
    ++sizes[level.communityByNode[feature]];
    groupOfCommunity[level.communityByNode[feature]] = graph.groupByFeature[feature];
  }
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int community) { return std::pair(-sizes[community], community); });
  std::vector<int> numbers(level.communities, -1);
  std::vector<bool> taken(graph.groups.size());
  int next = getSize(graph.groups);
  for (const int community : order) {
    const int group = groupOfCommunity[community];
    if (group != graph.loneGroup) numbers[community] = taken[group] ? next++ : group;
    taken[group] = true;
  }
  std::vector<int> shown;
  for (const int community : level.communityByNode) shown.push_back(numbers[community]);
  return shown;
}

void computeLayout(GraphScene& scene, const FeatureGraph& graph,
                   const std::vector<std::vector<Neighbour>>& neighbours, double aspect) {
  const std::size_t features = neighbours.size();
  scene.grouped = scene.ungrouped = {std::vector<float>(features), std::vector<float>(features)};
  std::vector<int> everyFeature(features), sizes;
  std::iota(everyFeature.begin(), everyFeature.end(), 0);
  computeForceLayout(everyFeature, neighbours, aspect, scene.ungrouped);
  for (const std::vector<int>& group : graph.groups) sizes.push_back(getSize(group));
  scene.cells = computeTreemap(sizes, aspect);
  for (int group = 0; group < getSize(sizes); ++group) {
    GroupCell& cell = scene.cells[group];
    // The view keeps a margin inside each cell, and space for a title above.
    const double width = std::max((cell.right - cell.left) * aspect - 0.1, 0.02);
    const double height = std::max(cell.bottom - cell.top - 0.14, 0.02);
    computeForceLayout(graph.groups[group], neighbours, width / height, scene.grouped);
    cell.hull = computeConvexHull(graph.groups[group], scene.grouped);
  }
}

}  // namespace

std::vector<std::string> makeShortLabels(const std::vector<std::string>& names) {
  const auto getPrefix = [](const std::string& name) { return name.substr(0, name.rfind('_') + 1); };
  // Counting only words keeps the prefix of gene_1, gene_2 and so on.
  std::map<std::string, int> sharing, uses;
  for (const std::string& name : names) {
    const std::string prefix = getPrefix(name);
    sharing[prefix] += name.find_first_not_of("0123456789", prefix.size()) != std::string::npos;
  }
  std::vector<std::string> labels;
  for (const std::string& name : names) {
    const std::string prefix = getPrefix(name);
    ++uses[labels.emplace_back(sharing[prefix] >= 5 ? name.substr(prefix.size()) : name)];
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (labels[i].empty() || uses[labels[i]] > 1) labels[i] = names[i];
    // Long names such as capital_run_length_total mostly differ in their last word.
    const std::size_t first = labels[i].find_first_of("_ "), last = labels[i].find_last_of("_ ");
    if (labels[i].size() <= longestLabel || first == last) continue;
    const std::string ends = labels[i].substr(0, first) + "…" + labels[i].substr(last + 1);
    if (uses[ends]++ == 0) labels[i] = ends;
  }
  return labels;
}

GraphScene makeGraphScene(const SelectionProblem& problem, const FeatureGraph& graph, double aspect) {
  const Correlations& correlations = *graph.correlations;
  const std::vector<std::vector<Neighbour>> neighbours = correlations.findStrongestNeighbours(4);
  GraphScene scene{.names = problem.getNames(),
                   .labels = makeShortLabels(problem.getNames()),
                   .fisherScores = {problem.getFisherScores().begin(), problem.getFisherScores().end()},
                   .groupByFeature = graph.groupByFeature,
                   .loneGroup = graph.loneGroup,
                   .edges = selectDrawnEdges(correlations, neighbours),
                   .rows = problem.getSamples().rowCount(),
                   .pairs = static_cast<double>(correlations.pairCount()),
                   .edgesKept = static_cast<double>(graph.edges),
                   .threshold = graph.threshold,
                   .thresholdStrength = graph.thresholdStrength,
                   .meanStrength = correlations.getMean(),
                   .strengthShares = computeHistogram(correlations)};
  for (int level = 0; level + 1 < getSize(graph.levels); ++level) {
    scene.levels.push_back(selectShownCommunities(graph.levels[level], graph));
    scene.modularities.push_back(graph.levels[level].modularity);
  }
  scene.levels.push_back(graph.groupByFeature);
  scene.modularities.push_back(graph.modularity);
  computeLayout(scene, graph, neighbours, std::clamp(aspect, 0.5, 2.5));
  return scene;
}

}  // namespace formicarium
