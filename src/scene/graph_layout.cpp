#include "scene/graph_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/random.hpp"

namespace formicarium {
namespace {

using Point = std::array<float, 2>;

/// Cuts `cell` in two across its longer side, with about half of the weight on each, and so on down.
void bisectCell(GroupCell cell, std::span<const int> groups, std::span<const double> weights, double aspect,
                std::vector<GroupCell>& cells) {
  if (groups.size() == 1) {
    cells[groups[0]] = cell;
    return;
  }
  double total = 0;
  for (const int group : groups) total += weights[group];
  std::size_t count = 1;
  double first = weights[groups[0]];
  while (count + 1 < groups.size() && first + weights[groups[count]] / 2 < total / 2)
    first += weights[groups[count++]];
  GroupCell rest = cell;
  const auto fraction = static_cast<float>(first / total);
  if ((cell.right - cell.left) * aspect > cell.bottom - cell.top) {
    rest.left = cell.right = std::lerp(cell.left, cell.right, fraction);
  } else {
    rest.top = cell.bottom = std::lerp(cell.top, cell.bottom, fraction);
  }
  bisectCell(cell, groups.first(count), weights, aspect, cells);
  bisectCell(rest, groups.subspan(count), weights, aspect, cells);
}

/// Pushes apart points that are closer than their fair spacing, inside a rounded box `aspect` wide and 1
/// high.
void relaxPoints(std::vector<Point>& points, float aspect) {
  const float spacing = 1.25F * std::sqrt(aspect / static_cast<float>(points.size()));
  for (int round = 0; round < 60; ++round) {
    for (Point& a : points) {
      for (const Point& b : points) {
        const float dx = a[0] - b[0], dy = a[1] - b[1], distance = std::sqrt(dx * dx + dy * dy);
        if (distance == 0 || distance >= spacing) continue;
        const float push = 0.3F * (spacing - distance) / distance;
        a = {a[0] + push * dx, a[1] + push * dy};
      }
      const float u = std::abs(2 * a[0] / aspect), v = std::abs(2 * a[1]);
      const float reach = std::max(1.F, std::cbrt(u * u * u + v * v * v));
      a = {a[0] / reach, a[1] / reach};
    }
  }
}

/// A sunflower's seeds, squared off a little, about the origin of a box `aspect` wide and 1 high.
std::vector<Point> makeEvenSlots(int count, float aspect) {
  std::vector<Point> slots(count);
  if (count == 1) return slots;
  const double goldenAngle = std::numbers::pi * (3 - std::sqrt(5.0));
  for (int i = 0; i < count; ++i) {
    const double c = std::cos(goldenAngle * i), s = std::sin(goldenAngle * i);
    const double radius =
        std::sqrt((i + 0.5) / count) / std::cbrt(std::abs(c * c * c) + std::abs(s * s * s)) / 2;
    slots[i] = {static_cast<float>(radius * c * aspect), static_cast<float>(radius * s)};
  }
  // With few points, stretching the flower leaves gaps and crowds that the eye sees.
  if (count <= 120) relaxPoints(slots, aspect);
  return slots;
}

/// Assigns each point a distinct slot near its relative position: halves both sets, and so on
/// down.
void assignSlots(std::span<int> nodes, std::span<Point> slots, std::vector<Point>& points) {
  if (nodes.size() == 1) {
    points[nodes[0]] = slots[0];
    return;
  }
  const auto extent = [&](int axis) {
    const auto [low, high] = std::ranges::minmax(slots, {}, [&](const Point& slot) { return slot[axis]; });
    return high[axis] - low[axis];
  };
  const int axis = extent(1) > extent(0) ? 1 : 0;
  const std::size_t half = nodes.size() / 2;
  std::ranges::nth_element(nodes, nodes.begin() + half, {}, [&](int node) { return points[node][axis]; });
  std::ranges::nth_element(slots, slots.begin() + half, {}, [&](const Point& slot) { return slot[axis]; });
  assignSlots(nodes.first(half), slots.first(half), points);
  assignSlots(nodes.subspan(half), slots.subspan(half), points);
}

struct Spring {
  int a;
  int b;
  float stiffness;
};

/// Moves each point toward the mean of those that it is linked to.
void applySprings(const std::vector<Spring>& springs, std::vector<Point>& points) {
  constexpr float inertia = 0.3F;
  std::vector<Point> sums(points.size());
  std::vector<float> weights(points.size(), inertia);
  for (const auto [a, b, stiffness] : springs) {
    for (const int axis : {0, 1}) {
      sums[a][axis] += stiffness * points[b][axis];
      sums[b][axis] += stiffness * points[a][axis];
    }
    weights[a] += stiffness;
    weights[b] += stiffness;
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (const int axis : {0, 1}) {
      points[i][axis] = (points[i][axis] + (sums[i][axis] + inertia * points[i][axis]) / weights[i]) / 2;
    }
  }
}

}  // namespace

std::vector<GroupCell> computeTreemap(std::span<const int> sizes, double aspect) {
  std::vector<double> weights;
  for (const int size : sizes) weights.push_back(std::pow(size + 1.5, 0.85));
  const double lowerBound =
      0.22 * std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(sizes.size());
  for (double& weight : weights) weight = std::max(weight, lowerBound);
  std::vector<int> groups(sizes.size());
  std::iota(groups.begin(), groups.end(), 0);
  std::ranges::sort(groups, {}, [&](int group) { return std::pair(-sizes[group], group); });
  std::vector<GroupCell> cells(sizes.size());
  bisectCell({}, groups, weights, aspect, cells);
  for (const int group : groups) cells[group].features = sizes[group];
  return cells;
}

void computeForceLayout(std::span<const int> members, const std::vector<std::vector<Neighbour>>& neighbours,
                        double aspect, NodePositions& positions) {
  const int count = getSize(members);
  std::vector<int> indexByItem(neighbours.size(), -1);
  for (int i = 0; i < count; ++i) indexByItem[members[i]] = i;
  std::vector<Spring> springs;
  for (int i = 0; i < count; ++i) {
    for (const Neighbour& other : neighbours[members[i]]) {
      if (indexByItem[other.feature] >= 0)
        springs.push_back({i, indexByItem[other.feature], 0.1F + other.strength});
    }
  }
  const auto width = static_cast<float>(aspect);
  std::vector<Point> slots = makeEvenSlots(count, width);
  std::vector<Point> points = slots;
  Random(1).shuffle(points);
  std::vector<int> nodes(count);
  std::iota(nodes.begin(), nodes.end(), 0);
  // Pulling alone would end in one heap; sharing out the slots after each pull keeps the order and not the
  // heap.
  for (int pulls = 12; pulls > 0; --pulls) {
    for (int pull = 0; pull < pulls; ++pull) applySprings(springs, points);
    assignSlots(nodes, slots, points);
  }
  for (int i = 0; i < count; ++i) {
    positions.x[members[i]] = std::clamp(points[i][0] / width + 0.5F, 0.F, 1.F);
    positions.y[members[i]] = std::clamp(points[i][1] + 0.5F, 0.F, 1.F);
  }
}

std::vector<int> computeConvexHull(std::vector<int> members, const NodePositions& positions) {
  if (members.size() < 3) return members;
  const auto& [x, y] = positions;
  std::ranges::sort(members, {}, [&](int i) { return std::pair(x[i], y[i]); });
  std::vector<int> hull;
  // Andrew's monotone chain: out along one side, and back along the other.
  for (int side = 0; side < 2; ++side) {
    const std::size_t start = hull.size();
    for (const int c : members) {
      while (hull.size() >= start + 2) {
        const int a = hull[hull.size() - 2], b = hull.back();
        if ((x[b] - x[a]) * (y[c] - y[a]) > (y[b] - y[a]) * (x[c] - x[a])) break;
        hull.pop_back();
      }
      hull.push_back(c);
    }
    hull.pop_back();
    std::ranges::reverse(members);
  }
  return hull;
}

}  // namespace formicarium
