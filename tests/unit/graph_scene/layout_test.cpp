#include <doctest/doctest.h>

#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "scene/graph_layout.hpp"
#include "scene/graph_scene.hpp"
#include "support/tables.hpp"

using namespace formicarium;

namespace {

float computeArea(const GroupCell& cell) { return (cell.right - cell.left) * (cell.bottom - cell.top); }

float computeDistance(const NodePositions& positions, int a, int b) {
  return std::hypot(positions.x[a] - positions.x[b], positions.y[a] - positions.y[b]);
}

GraphScene makeScene(const std::string& id) {
  const auto problem = makeSelectionProblem(testing::loadBundled(id));
  return makeGraphScene(*problem, *problem->getGraph(), 1.3);
}

}  // namespace

TEST_CASE("the groups' cells tile the view, whatever their sizes") {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<int> sizes(1 + random.nextInt(12));
    for (int& size : sizes) size = 1 + random.nextInt(trial % 2 ? 10 : 1000);
    const std::vector<GroupCell> cells = computeTreemap(sizes, 0.5 + 2 * random.nextUniform());
    REQUIRE(cells.size() == sizes.size());
    float area = 0;
    for (int i = 0; i < getSize(cells); ++i) {
      CHECK(computeArea(cells[i]) > 0);
      area += computeArea(cells[i]);
      for (int j = 0; j < i; ++j) {
        const float across =
            std::min(cells[i].right, cells[j].right) - std::max(cells[i].left, cells[j].left);
        const float down = std::min(cells[i].bottom, cells[j].bottom) - std::max(cells[i].top, cells[j].top);
        CHECK(std::min(across, down) < 1e-5F);
      }
    }
    CHECK(area == doctest::Approx(1).epsilon(1e-4));
  }
}

TEST_CASE("the hull of a square and its middle is the four corners") {
  const NodePositions positions{{0, 1, 0.5F, 1, 0}, {0, 0, 0.5F, 1, 1}};
  std::vector<int> hull = computeConvexHull({0, 1, 2, 3, 4}, positions);
  std::ranges::rotate(hull, std::ranges::min_element(hull));
  CHECK(hull == std::vector{0, 1, 3, 4});
}

TEST_CASE("features keep apart, and linked ones lie nearer than others") {
  for (const char* id : {"wine", "sonar", "spambase"}) {
    CAPTURE(id);
    const GraphScene scene = makeScene(id);
    const int count = getSize(scene.names);
    double all = 0, linked = 0;
    for (int a = 0; a < count; ++a) {
      CHECK(std::max(std::abs(scene.grouped.x[a] - 0.5F), std::abs(scene.grouped.y[a] - 0.5F)) <= 0.501F);
      for (int b = 0; b < a; ++b) {
        CHECK(computeDistance(scene.ungrouped, a, b) > 0.4 / std::sqrt(count));
        all += computeDistance(scene.ungrouped, a, b) / scene.pairs;
      }
    }
    for (int i = 0; i < scene.edges.strongest; ++i)
      linked += computeDistance(scene.ungrouped, scene.edges.from[i], scene.edges.to[i]) /
                static_cast<float>(scene.edges.strongest);
    CHECK(linked < 0.75 * all);
  }
}

TEST_CASE("the scene of Iris has NumPy's correlations") {
  const GraphScene scene = makeScene("iris");
  CHECK(scene.pairs == 6);
  CHECK(scene.edges.strength[0] == doctest::Approx(0.96287).epsilon(1e-2));
  CHECK(scene.edges.from[0] + scene.edges.to[0] == 5);  // The petal's length and width.
  CHECK(std::accumulate(scene.strengthShares.begin(), scene.strengthShares.end(), 0.0) == doctest::Approx(1));
}

TEST_CASE("labels lose a prefix only where many share it and stay distinct") {
  using Names = std::vector<std::string>;
  CHECK(makeShortLabels({"freq_a", "freq_b", "freq_c", "freq_d", "freq_e", "size"}) ==
        Names{"a", "b", "c", "d", "e", "size"});
  const Names few{"petal_length", "petal_width"};
  CHECK(makeShortLabels(few) == few);
  const Names clashing{"freq_a", "freq_b", "freq_c", "freq_d", "freq_e", "a"};
  CHECK(makeShortLabels(clashing)[0] != makeShortLabels(clashing)[5]);
}
