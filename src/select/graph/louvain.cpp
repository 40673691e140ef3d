#include "select/graph/louvain.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/random.hpp"

namespace formicarium {
namespace {

constexpr double minPassGain = 1e-4;
constexpr int maxPasses = 32;
/// A graph is tried in as many orders as fit this number of edges, up to `maxOrders`.
constexpr int edgeBudget = 400'000;
constexpr int maxOrders = 8;

/// Communities as nodes. A community's inner weight is an edge to itself.
using MergedNetwork = Network<std::int64_t>;

/// Adds up edge weights by the community that they lead to. The loops over edges are kept out of line, since
/// a browser optimises only between calls.
class CommunityWeights {
 public:
  explicit CommunityWeights(int communities) : weights_(communities), reached_(communities) {}

  template <class Edge>
  [[gnu::noinline]] void add(std::span<const Edge> edges, const std::vector<int>& communityByNode) {
    int count = count_;
    for (const Edge edge : edges) {
      const int community = communityByNode[edge.to];
      if (weights_[community] == 0) reached_[count++] = community;
      weights_[community] += edge.weight;
    }
    count_ = count;
  }

  void add(int community, std::int64_t weight) {
    if (weights_[community] == 0 && weight > 0) reached_[count_++] = community;
    weights_[community] += weight;
  }

  std::span<const int> getTouchedCommunities() const { return std::span(reached_).first(count_); }
  std::int64_t getWeightTo(int community) const { return weights_[community]; }

  void clear() {
    for (const int community : getTouchedCommunities()) weights_[community] = 0;
    count_ = 0;
  }

 private:
  std::vector<std::int64_t> weights_;
  std::vector<int> reached_;
  int count_ = 0;
};

/// Each node's weight to each community. Once the communities of a dense graph are few, keeping this up to
/// date as nodes move is far less work than tallying every edge in every pass.
class LinkTable {
 public:
  /// Stays empty unless it would be much smaller than the network.
  template <class Weight>
  void fillIfSmall(const Network<Weight>& network, const std::vector<int>& communityByNode) {
    std::vector<int> communities;
    rowByCommunity_.assign(network.nodeCount(), -1);
    for (int node = 0; node < network.nodeCount(); ++node) {
      if (rowByCommunity_[communityByNode[node]] >= 0 || network.getEdges(node).empty()) continue;
      rowByCommunity_[communityByNode[node]] = getSize(communities);
      communities.push_back(communityByNode[node]);
    }
    if (getSize(communities) > getSize(network.edges) / network.nodeCount() / edgesPerEntry) return;
    communities_ = std::move(communities);
    weights_ = Matrix<std::int64_t>::makeFilled(getSize(communities_), network.nodeCount());
    for (int node = 0; node < network.nodeCount(); ++node)
      add(network.getEdges(node), communityByNode[node], 1);
  }

  bool empty() const { return communities_.empty(); }

  /// Puts the node that has `edges` into `community`, or with a `sign` of -1 takes it out.
  template <class Edge>
  [[gnu::noinline]] void add(std::span<const Edge> edges, int community, std::int64_t sign) {
    if (edges.empty()) return;
    const std::span<std::int64_t> weights = weights_[rowByCommunity_[community]];
    for (const Edge edge : edges) weights[edge.to] += sign * edge.weight;
  }

  void readNodeLinks(int node, CommunityWeights& communityWeights) const {
    for (int row = 0; row < weights_.rows; ++row)
      communityWeights.add(communities_[row], weights_[row][node]);
  }

 private:
  static constexpr int edgesPerEntry = 12;

  std::vector<int> communities_;  ///< By row.
  std::vector<int> rowByCommunity_;
  Matrix<std::int64_t> weights_;  ///< Communities × nodes.
};

struct Degrees {
  std::vector<double> ofNode;
  std::vector<double> loops;  ///< The part of a node's degree that leads back to it.
  double total = 0;
};

template <class Edge>
[[gnu::noinline]] std::int64_t computeTotalWeight(std::span<const Edge> edges) {
  std::int64_t total = 0;
  for (const Edge edge : edges) total += edge.weight;
  return total;
}

template <class Weight>
Degrees computeDegrees(const Network<Weight>& network) {
  Degrees degrees;
  for (int node = 0; node < network.nodeCount(); ++node) {
    const std::int64_t degree = computeTotalWeight(network.getEdges(node));
    const std::int64_t loop = network.loops.empty() ? 0 : network.loops[node];
    degrees.ofNode.push_back(static_cast<double>(degree));
    degrees.loops.push_back(static_cast<double>(loop));
    degrees.total += static_cast<double>(degree);
  }
  return degrees;
}

/// Phase one: each node in turn joins the neighbouring community that raises the modularity most.
template <class Weight>
std::vector<int> moveNodes(const Network<Weight>& network, Random& random) {
  const Degrees degrees = computeDegrees(network);
  std::vector<int> communityByNode(network.nodeCount());
  std::iota(communityByNode.begin(), communityByNode.end(), 0);
  std::vector<int> order = communityByNode;
  random.shuffle(order);
  std::vector<double> communityDegree = degrees.ofNode;
  CommunityWeights communityWeights(network.nodeCount());
  LinkTable links;

  for (int pass = 0; pass < maxPasses; ++pass) {
    if (pass > 0 && links.empty()) links.fillIfSmall(network, communityByNode);
    double passGain = 0;
    for (const int node : order) {
      const int currentCommunity = communityByNode[node];
      const double degree = degrees.ofNode[node];
      communityDegree[currentCommunity] -= degree;
      if (links.empty()) {
        communityWeights.add(network.getEdges(node), communityByNode);
      } else {
        links.readNodeLinks(node, communityWeights);
      }
      const auto gainIn = [&](int community) {
        return static_cast<double>(communityWeights.getWeightTo(community)) -
               communityDegree[community] * degree / degrees.total;
      };
      const double currentGain = gainIn(currentCommunity) - degrees.loops[node];
      double bestGain = currentGain;
      for (const int community : communityWeights.getTouchedCommunities()) {
        if (community == currentCommunity || gainIn(community) <= bestGain) continue;
        bestGain = gainIn(community);
        communityByNode[node] = community;
      }
      communityWeights.clear();
      if (!links.empty() && communityByNode[node] != currentCommunity) {
        links.add(network.getEdges(node), currentCommunity, -1);
        links.add(network.getEdges(node), communityByNode[node], 1);
      }
      communityDegree[communityByNode[node]] += degree;
      passGain += 2 * (bestGain - currentGain) / degrees.total;
    }
    if (passGain < minPassGain) break;
  }
  return communityByNode;
}

/// Numbers the communities in order of first member, and returns the members of each.
std::vector<std::vector<int>> renumberCommunities(std::vector<int>& communityByNode) {
  std::vector<int> numberByCommunity(communityByNode.size(), -1);
  std::vector<std::vector<int>> members;
  for (int node = 0; node < getSize(communityByNode); ++node) {
    int& number = numberByCommunity[communityByNode[node]];
    if (number < 0) {
      number = getSize(members);
      members.emplace_back();
    }
    communityByNode[node] = number;
    members[number].push_back(node);
  }
  return members;
}

/// Phase two: each community becomes one node. Renumbers `communityByNode` to match.
template <class Weight>
MergedNetwork mergeCommunities(const Network<Weight>& network, std::vector<int>& communityByNode) {
  MergedNetwork merged;
  CommunityWeights communityWeights(network.nodeCount());
  for (const std::vector<int>& members : renumberCommunities(communityByNode)) {
    for (const int node : members) communityWeights.add(network.getEdges(node), communityByNode);
    for (const int other : communityWeights.getTouchedCommunities()) {
      merged.edges.push_back({static_cast<std::uint16_t>(other), communityWeights.getWeightTo(other)});
    }
    merged.loops.push_back(communityWeights.getWeightTo(merged.nodeCount()));
    merged.starts.push_back(getSize(merged.edges));
    communityWeights.clear();
  }
  return merged;
}

/// Q = Σ_c (inner_c / 2m − (degree_c / 2m)²), for the communities that are the nodes of `merged`.
double computeModularity(const MergedNetwork& merged) {
  const Degrees degrees = computeDegrees(merged);
  double modularity = 0;
  for (int node = 0; node < merged.nodeCount(); ++node) {
    const double degreeFraction = degrees.ofNode[node] / degrees.total;
    modularity += degrees.loops[node] / degrees.total - degreeFraction * degreeFraction;
  }
  return modularity;
}

std::vector<LouvainLevel> runLouvainOnce(const CompactNetwork& network, Random random) {
  std::vector<int> communityByNode = moveNodes(network, random);
  MergedNetwork merged = mergeCommunities(network, communityByNode);
  std::vector<LouvainLevel> levels;
  while (true) {
    levels.push_back({communityByNode, merged.nodeCount(), computeModularity(merged)});
    std::vector<int> joined = moveNodes(merged, random);
    merged = mergeCommunities(merged, joined);
    if (merged.nodeCount() == levels.back().communities) return levels;
    for (int& community : communityByNode) community = joined[community];
  }
}

}  // namespace

std::vector<LouvainLevel> runLouvain(const CompactNetwork& network) {
  if (network.edges.empty()) return {};
  const int orders = std::clamp(edgeBudget / getSize(network.edges), 1, maxOrders);
  std::vector<LouvainLevel> best;
  for (int order = 0; order < orders; ++order) {
    std::vector<LouvainLevel> levels = runLouvainOnce(network, Random(0, {order}));
    if (best.empty() || levels.back().modularity > best.back().modularity) best = std::move(levels);
  }
  return best;
}

}  // namespace formicarium
