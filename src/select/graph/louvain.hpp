#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "select/graph/feature_graph.hpp"

namespace formicarium {

/// An undirected graph that lists each edge from both ends. Weights are whole numbers, so sums are exact.
template <class Weight>
struct Network {
  struct Edge {
    Edge() {}  // NOLINT(*-member-init,*-equals-default): spares zeroing millions that are about to be set.
    Edge(std::uint16_t node, Weight amount) : to(node), weight(amount) {}

    std::uint16_t to;
    Weight weight;
  };

  std::vector<int> starts{0};  ///< Node i's edges are those from `starts[i]` up to `starts[i + 1]`.
  std::vector<Edge> edges;
  std::vector<Weight> loops;  ///< By node, the weight of its edge to itself. May be empty if there are none.

  int nodeCount() const { return getSize(starts) - 1; }
  std::span<const Edge> getEdges(int node) const {
    return {edges.data() + starts[node], edges.data() + starts[node + 1]};
  }
};

/// Four bytes an edge, since a wide table has tens of millions of them.
using CompactNetwork = Network<std::uint16_t>;

/// Louvain's method (Blondel, Guillaume, Lambiotte and Lefebvre 2008): the communities after each level that
/// raised the modularity, finest first.
///
/// Our decisions: a level ends when a pass over the nodes gains next to nothing, or after a fixed number of
/// passes; nodes are visited in a fixed random order; and a small graph is tried in several orders, keeping
/// the best.
std::vector<LouvainLevel> runLouvain(const CompactNetwork& network);

}  // namespace formicarium
