#include "select/graph/feature_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "base/text_format.hpp"
#include "select/graph/louvain.hpp"

namespace formicarium {
namespace {

/// Louvain sees a weight of 1 as this whole number.
constexpr float fullWeight = std::numeric_limits<std::uint16_t>::max();

/// A community with less than this fraction of the features counts as isolated.
constexpr double minGroupFraction = 0.001;

// The work on one feature is a separate function, since a browser optimises only between calls.

/// Counts the edges in a feature's `row` of correlations with those before it, at both their ends.
[[gnu::noinline]] void countEdges(std::span<const float> row, float minStrength, std::span<int> counts) {
  int count = 0;
  for (int other = 0; other < getSize(row); ++other) {
    const int kept = std::abs(row[other]) >= minStrength ? 1 : 0;
    count += kept;
    counts[other] += kept;
  }
  counts[row.size()] = count;
}

/// Fills in the edges of a network whose `starts` are set, feature by feature.
class EdgeWriter {
 public:
  EdgeWriter(const Correlations& correlations, float minStrength, CompactNetwork& network)
      : correlations_(&correlations),
        minStrength_(minStrength),
        edges_(network.edges),
        next_(network.starts),
        others_(network.nodeCount()),
        weights_(network.nodeCount()) {}

  [[gnu::noinline]] void add(int feature) {
    const std::span<const float> row = correlations_->getLowerRow(feature, buffer_);
    const float minStrength = minStrength_;
    int kept = 0;
    // Every pair is written and only the kept ones counted, since a branch here cannot be predicted.
    for (int other = 0; other < feature; ++other) {
      const float r = row[other];
      others_[kept] = static_cast<std::uint16_t>(other);
      weights_[kept] = r;
      kept += std::abs(r) >= minStrength ? 1 : 0;
    }
    correlations_->toWeights(std::span(weights_).first(kept));
    const std::span featureEdges = edges_.subspan(next_[feature], kept);
    next_[feature] += kept;
    for (int i = 0; i < kept; ++i) {
      featureEdges[i] = {others_[i],
                         static_cast<std::uint16_t>(std::max(std::rint(weights_[i] * fullWeight), 1.0F))};
    }
    for (const auto edge : featureEdges)
      edges_[next_[edge.to]++] = {static_cast<std::uint16_t>(feature), edge.weight};
  }

 private:
  const Correlations* correlations_;
  float minStrength_;
  std::span<CompactNetwork::Edge> edges_;
  std::vector<int> next_;
  std::vector<std::uint16_t> others_;
  std::vector<float> weights_;
  std::vector<float> buffer_;
};

/// The pairs with an |r| of at least `minStrength`, and their weights.
CompactNetwork pruneEdges(const Correlations& correlations, float minStrength) {
  const int features = correlations.featureCount();
  std::vector<int> counts(features);
  std::vector<float> buffer;
  for (int feature = 0; feature < features; ++feature) {
    countEdges(correlations.getLowerRow(feature, buffer), minStrength, counts);
  }
  CompactNetwork network;
  for (const int count : counts) network.starts.push_back(network.starts.back() + count);
  requireMemory(4.0 * network.starts.back() + 3 * static_cast<double>(correlations.pairCount()),
                fmt::format("A graph of {}", formatCount(network.starts.back() / 2, "edge")),
                "Raise the edge threshold theta.");
  network.edges.resize(network.starts.back());
  EdgeWriter writer(correlations, minStrength, network);
  for (int feature = 0; feature < features; ++feature) writer.add(feature);
  return network;
}

/// Louvain's last communities become the groups, except that the isolated features share one.
void formGroups(FeatureGraph& graph) {
  const int features = graph.correlations->featureCount();
  std::vector<std::vector<int>> communities(features);
  for (int feature = 0; feature < features; ++feature) {
    communities[graph.levels.empty() ? feature : graph.levels.back().communityByNode[feature]].push_back(
        feature);
  }
  std::vector<int> lone;
  for (std::vector<int>& members : communities) {
    if (members.size() > 1 && getSize(members) >= minGroupFraction * features) {
      graph.groups.push_back(std::move(members));
    } else {
      lone.insert(lone.end(), members.begin(), members.end());
    }
  }
  std::ranges::sort(lone);
  if (!lone.empty()) {
    graph.loneGroup = getSize(graph.groups);
    graph.groups.push_back(std::move(lone));
  }
  graph.groupByFeature.resize(features);
  for (int group = 0; group < getSize(graph.groups); ++group) {
    for (const int feature : graph.groups[group]) graph.groupByFeature[feature] = group;
  }
}

}  // namespace

FeatureGraph buildFeatureGraph(std::shared_ptr<const Correlations> correlations, double threshold,
                               const Progress& progress) {
  const double minStrength = correlations->convertWeightToStrength(threshold);
  const CompactNetwork network = pruneEdges(*correlations, static_cast<float>(minStrength));
  if (progress) progress(0.4);
  FeatureGraph graph{.correlations = std::move(correlations),
                     .threshold = threshold,
                     .thresholdStrength = std::min(minStrength, 1.0),
                     .edges = getSize(network.edges) / 2,
                     .levels = runLouvain(network)};
  if (!graph.levels.empty()) graph.modularity = graph.levels.back().modularity;
  formGroups(graph);
  if (progress) progress(1);
  return graph;
}

}  // namespace formicarium
