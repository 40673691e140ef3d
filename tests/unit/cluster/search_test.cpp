// The genetic methods and tabu search.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "cluster/kernels/incremental_objective.hpp"
#include "cluster/model/population.hpp"
#include "reference.hpp"
#include "support/tables.hpp"

namespace formicarium::testing {
namespace {

using doctest::Approx;

std::vector<Clustering> getPopulation(const ClusterRun& run, PopulationKind populationKind) {
  std::vector<Clustering> all;
  for (int i = 0; i < getSize(run.getPopulation()->getChromosomes(populationKind)); ++i)
    all.push_back(run.getPopulation()->getClustering(populationKind, i));
  return all;
}

std::vector<int> countDifferingRows(const Clustering& one, const Clustering& other) {
  std::vector<int> rows = makeIndexRange(one.memberships.rows);
  std::erase_if(rows,
                [&](int row) { return std::ranges::equal(one.memberships[row], other.memberships[row]); });
  return rows;
}

/// Calls `use` with `modes` after each change of one entry that leaves the modes different.
template <class Use>
void forEachNeighbour(const ClusterSpace& space, const Modes& modes, Use use) {
  for (int l = 0; l < modes.rows; ++l) {
    for (int j = 0; j < modes.columns; ++j) {
      for (int code = 0; code < getSize(space.categories->encoding.attributes[j].categories); ++code) {
        Modes moved = modes;
        moved[l][j] = code;
        if (code != modes[l][j] && findCoincidingCentres(space, {.modes = moved}, 1).empty())
          use(moved, l, j);
      }
    }
  }
}

/// What every genetic method promises of a ranking and of a selection.
void checkRankAndSelect(const ClusterRun& run) {
  const std::vector<Chromosome> parents = run.getPopulation()->getChromosomes(PopulationKind::parents);
  if (run.getPhase() == ClusterPhase::rank) CHECK(std::ranges::is_sorted(parents, {}, &Chromosome::cost));
  if (run.getPhase() != ClusterPhase::select) return;
  const std::vector<Chromosome> children = run.getPopulation()->getChromosomes(PopulationKind::children);
  for (int i = 0; i < getSize(children); ++i) {
    CHECK(run.getPopulation()->getClustering(PopulationKind::children, i).memberships ==
          run.getPopulation()->getClustering(PopulationKind::parents, children[i].parent).memberships);
    CHECK(children[i].mate != children[i].parent);
  }
}

TEST_CASE("every phase of gfkm does to the membership matrices what the paper says") {
  const auto run =
      startClustering(makeProblem(makeRandomCategories(60, 6, 3, 1)), "gfkm",
                      {{"k", "3"}, {"population", "6"}, {"generations", "5"}, {"mutation", "0.1"}});
  const ClusterSpace& space = run->getSpace();
  std::vector<Clustering> before;
  double lowest = INFINITY;
  while (!run->isDone()) {
    finishPhase(*run);
    checkRankAndSelect(*run);
    const bool bred = !run->getPopulation()->getChromosomes(PopulationKind::children).empty();
    const std::vector<Clustering> now =
        getPopulation(*run, bred ? PopulationKind::children : PopulationKind::parents);
    for (int i = 0; i < getSize(now); ++i) {
      const Centres modes = computeReferenceCentres(space, now[i].memberships, 1.2);
      CHECK(now[i].centres.modes == modes.modes);
      CHECK(now[i].objective ==
            Approx(computeReferenceCost(space, now[i].memberships, modes, 1.2)).epsilon(1e-10));
      if (!bred) lowest = std::min(lowest, now[i].objective);
      if (run->getPhase() == ClusterPhase::replace || (bred && i == 0)) {
        CHECK(now[i].memberships == before[i].memberships);
      } else if (run->getPhase() == ClusterPhase::improve) {
        CHECK(computeMaxDifference(now[i].memberships,
                                   computeReferenceMemberships(
                                       computeReferenceDistances(space, before[i].centres), 1.2)) < 1e-12);
      } else if (run->getPhase() == ClusterPhase::mutate) {
        CHECK(countDifferingRows(now[i], before[i]) == run->getPopulation()->getChanges(i).mutatedRows);
      }
    }
    before = now;
  }
  CHECK(run->getRound() == 5);
  CHECK(run->getObjective() == lowest);
  CHECK(run->evaluationCount() == 6 + 5 * 5);
}

TEST_CASE("gfkm draws parents by β(1 − β)^(rank − 1), and mutates rows at its rate") {
  constexpr int generations = 1500;
  const auto run = startClustering(makeProblem(makeRandomCategories(20, 3, 3, 2)), "gfkm",
                                   {{"population", "4"},
                                    {"beta", "0.5"},
                                    {"mutation", "0.05"},
                                    {"generations", std::to_string(generations)}});
  std::vector<double> drawn(4);
  double mutated = 0;
  while (!run->isDone()) {
    finishPhase(*run);
    for (int i = 1; i < 4 && run->getPhase() == ClusterPhase::mutate; ++i) {
      drawn[run->getPopulation()->getChromosomes(PopulationKind::children)[i].parent] +=
          1.0 / (3 * generations);
      mutated += getSize(run->getPopulation()->getChanges(i).mutatedRows) / (60.0 * generations);
    }
  }
  for (int rank = 0; rank < 4; ++rank) CHECK(std::abs(drawn[rank] - (8 >> rank) / 15.0) < 0.025);
  CHECK(std::abs(mutated - 0.05) < 0.003);
}

TEST_CASE("without selection, every parent has one child") {
  for (const char* method : {"gfkm", "gfkm+", "gka"}) {
    const auto run = startClustering(makeProblem(loadBundled("iris")), method, {{"selection", "off"}});
    while (run->getPhase() != ClusterPhase::select) finishPhase(*run);
    const std::vector<Chromosome> children = run->getPopulation()->getChromosomes(PopulationKind::children);
    for (int i = 0; i < getSize(children); ++i) CHECK(children[i].parent == i);
  }
}

TEST_CASE("every phase of gka follows the plain formulas") {
  const auto run =
      startClustering(makeProblem(makeRandomPoints(80, 3, 3)), "gka",
                      {{"k", "3"}, {"population", "8"}, {"generations", "4"}, {"mutation", "0.2"}});
  const ClusterSpace& space = run->getSpace();
  std::vector<Clustering> before;
  while (!run->isDone()) {
    finishPhase(*run);
    checkRankAndSelect(*run);
    const std::vector<Clustering> now = getPopulation(*run, PopulationKind::children);
    for (int i = 0; i < getSize(now); ++i) {
      const Matrix<double>& memberships = now[i].memberships;
      CHECK(now[i].objective == Approx(computeReferenceCost(
                                    space, memberships, computeReferenceCentres(space, memberships, 1), 1)));
      CHECK(std::ranges::min(computeClusterSizes(now[i])) > 0);
      if (run->getPhase() == ClusterPhase::mutate)
        CHECK(countDifferingRows(now[i], before[i]) == run->getPopulation()->getChanges(i).mutatedRows);
      if (run->getPhase() == ClusterPhase::improve)
        CHECK(memberships ==
              computeReferenceMemberships(computeReferenceDistances(space, before[i].centres), 1));
    }
    before = now;
    if (run->getPhase() != ClusterPhase::rank) continue;
    const std::vector<Chromosome> parents = run->getPopulation()->getChromosomes(PopulationKind::parents);
    double sum = 0, squares = 0;
    for (const Chromosome& parent : parents) {
      sum += parent.cost / 8;
      squares += parent.cost * parent.cost / 8;
    }
    const double limit = sum + 2 * std::sqrt(squares - sum * sum);
    for (const Chromosome& parent : parents)
      CHECK(parent.fitness / parents[0].fitness ==
            Approx(std::max(limit - parent.cost, 0.0) / (limit - parents[0].cost)));
  }
}

TEST_CASE("the landscape prices every move as the plain cost does") {
  const ClusterSpace space = makeProblem(makeRandomCategories(50, 4, 3, 4)).getCategorySpace(5);
  for (const double alpha : {1.0, 1.2, 2.0, 50.0}) {
    const ObjectiveTables tables(space.categories, 6, alpha);
    IncrementalObjective objective(
        tables, space.model->makeCentresAtRows(std::span(space.getDistinctRows()).first(6)).modes);
    const double height = computeReferenceSearchCost(space, objective.getModes(), alpha);
    CHECK(objective.computeCost() / height == Approx(1).epsilon(1e-9));
    forEachNeighbour(space, objective.getModes(), [&](const Modes& moved, int l, int j) {
      objective.setActiveCluster(l);
      const double price = objective.computeMoveDeltas()[space.categories->firstSlot[j] + moved[l][j]];
      CHECK((height + price) / computeReferenceSearchCost(space, moved, alpha) == Approx(1).epsilon(1e-9));
      CHECK(objective.tryMode(moved[l]) / (height + price) == Approx(1).epsilon(1e-9));
    });
  }
}

TEST_CASE("gfkm+ crosses two parents, jumps to rows, descends to the bottom and keeps its modes apart") {
  const auto run = startClustering(makeProblem(makeRandomCategories(40, 5, 3, 5)), "gfkm+",
                                   {{"k", "4"}, {"population", "5"}, {"generations", "3"}});
  const ClusterSpace& space = run->getSpace();
  int modesTaken = 0, jumps = 0;
  while (!run->isDone()) {
    finishPhase(*run);
    checkRankAndSelect(*run);
    const ClusterPopulation& population = *run->getPopulation();
    const std::vector<Chromosome> children = population.getChromosomes(PopulationKind::children);
    for (int i = 0; i < getSize(children); ++i) {
      const Modes modes = population.getCentres(PopulationKind::children, i).modes;
      const ChildChanges changes = population.getChanges(i);
      CHECK(children[i].cost == Approx(computeReferenceSearchCost(space, modes, 1.2)).epsilon(1e-10));
      CHECK(findCoincidingCentres(space, {.modes = modes}, 1).empty());
      for (int l = 0; l < getSize(changes.fromMate) && run->getPhase() == ClusterPhase::crossover; ++l) {
        const bool taken = changes.fromMate[l] >= 0;
        const Modes source =
            population.getCentres(PopulationKind::parents, taken ? children[i].mate : children[i].parent)
                .modes;
        CHECK(std::ranges::equal(modes[l], source[taken ? changes.fromMate[l] : l]));
        modesTaken += taken;
      }
      if (run->getPhase() == ClusterPhase::mutate && changes.jump) {
        CHECK(std::ranges::equal(modes[changes.jump->cluster], space.categories->getRow(changes.jump->row)));
        ++jumps;
      }
      if (run->getPhase() != ClusterPhase::improve) continue;
      forEachNeighbour(space, modes, [&](const Modes& moved, int, int) {
        CHECK(computeReferenceSearchCost(space, moved, 1.2) > children[i].cost - 1e-8);
      });
    }
  }
  CHECK(modesTaken > 5);
  CHECK(jumps > 5);
}

TEST_CASE("gfkm+ finds what a search of every set of modes finds") {
  for (int seed = 1; seed <= 6; ++seed) {
    const ClusterProblem problem = makeProblem(makeRandomCategories(30, 4, 2, seed));
    const double alpha = seed % 2 ? 1.2 : 1;
    double lowest = INFINITY;
    for (int bits = 0; bits < 1 << 12; ++bits) {
      if ((bits & 15) >= (bits >> 4 & 15) || (bits >> 4 & 15) >= bits >> 8) continue;
      Modes modes = Modes::makeFilled(3, 4);
      for (int entry = 0; entry < 12; ++entry) modes.values[entry] = bits >> entry & 1;
      lowest = std::min(lowest, computeReferenceSearchCost(problem.getCategorySpace(5), modes, alpha));
    }
    CHECK(runToEnd(problem, "gfkm+", {{"k", "3"}, {"alpha", std::to_string(alpha)}})->getObjective() ==
          Approx(lowest).epsilon(1e-10));
  }
}

TEST_CASE("tabu search takes the best neighbour that is not on its list, uphill if it must") {
  // With so many draws, every neighbour is among them.
  const auto run = startClustering(makeProblem(makeRandomCategories(30, 4, 3, 6)), "tabu",
                                   {{"k", "2"}, {"neighbours", "500"}, {"list", "5"}, {"patience", "12"}});
  const ClusterSpace& space = run->getSpace();
  finishPhase(*run);
  std::vector<Modes> visited{run->getCurrentClustering().centres.modes};
  double lowest = run->getObjective();
  int uphill = 0;
  while (!run->isDone()) {
    double best = INFINITY;
    const auto listed = std::span(visited).last(std::min<std::size_t>(visited.size(), 5));
    forEachNeighbour(space, visited.back(), [&](const Modes& moved, int, int) {
      if (std::ranges::count(listed, moved) == 0)
        best = std::min(best, computeReferenceSearchCost(space, moved, 1.2));
    });
    finishPhase(*run);
    CHECK(run->getCurrentClustering().objective == Approx(best).epsilon(1e-10));
    visited.push_back(run->getCurrentClustering().centres.modes);
    lowest = std::min(lowest, best);
    uphill += run->getLastMove()->change > 0;
  }
  CHECK(uphill > 0);
  CHECK(run->getBestClustering().objective == Approx(lowest).epsilon(1e-10));
  CHECK(run->getRound() == run->getRecords().back().round + 12);
}

}  // namespace
}  // namespace formicarium::testing
