#include "cluster/model/mixture_em.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "cluster/kernels/precise_means.hpp"

namespace formicarium {
namespace {

constexpr double missingValue = MixedVariable::missingValue;
constexpr double squaredCoordinateWeight = MixedSpace::coordinateWeight * MixedSpace::coordinateWeight;

/// Returns the `costs` for which a distance is the squared distance to a component's mean in the embedding.
Matrix<double> makeEmbeddingCosts(const MixedSpace& space, const Matrix<double>& parameters) {
  auto costs = Matrix<double>::makeFilled(parameters.rows, parameters.columns);
  for (int l = 0; l < costs.rows; ++l) {
    for (const MixedVariable& variable : space.variables) {
      const std::span<double> out = costs[l].subspan(variable.firstSlot);
      const double* const shares = &parameters[l][variable.firstSlot];
      const int count = variable.levelCount();
      if (variable.isContinuous()) {
        out[0] = shares[0];
        out[1] = squaredCoordinateWeight;
      } else if (variable.kind == VariableKind::ordinal) {
        const double mean = std::inner_product(shares, shares + count, variable.scores.begin(), 0.0);
        for (int c = 0; c < count; ++c)
          out[c] = squaredCoordinateWeight * (variable.scores[c] - mean) * (variable.scores[c] - mean);
      } else {
        const double squaredNorm = std::inner_product(shares, shares + count, shares, 0.0);
        for (int c = 0; c < count; ++c) out[c] = squaredNorm - 2 * shares[c] + 1;
      }
    }
  }
  return costs;
}

/// k-means++ on a sample of `rows`.
std::vector<int> drawSeedRows(const MixedSpace& space, std::span<const int> rows, int k, Random& random) {
  std::vector<int> candidates = random.sample(getSize(rows), std::min(getSize(rows), 100 + 4 * k));
  for (int& candidate : candidates) candidate = rows[candidate];
  std::vector<int> seeds{candidates[0]};
  std::vector<double> nearest(candidates.size(), INFINITY);
  while (getSize(seeds) < k) {
    for (int i = 0; i < getSize(candidates); ++i)
      nearest[i] = std::min(nearest[i], computeRowDistance(space, candidates[i], seeds.back()));
    seeds.push_back(candidates[random.drawRoulette(nearest)]);
  }
  return seeds;
}

}  // namespace

Matrix<double> makeLikelihoodCosts(const MixedSpace& space, const Matrix<double>& parameters) {
  constexpr double minProbability = 1e-12;
  const auto computeCost = [&](double probability) {
    return -std::log(std::max(probability, minProbability));
  };
  auto costs = Matrix<double>::makeFilled(parameters.rows, parameters.columns);
  for (int l = 0; l < costs.rows; ++l) {
    costs[l][0] = computeCost(parameters[l][0]);
    for (const MixedVariable& variable : space.variables) {
      const std::span<const double> in = parameters[l].subspan(variable.firstSlot);
      const std::span<double> out = costs[l].subspan(variable.firstSlot);
      if (variable.isContinuous()) {
        out[0] = in[0];
        out[1] = 0.5 / in[1];
        out[2] = 0.5 * std::log(2 * std::numbers::pi * in[1]);
      } else {
        for (int c = 0; c < variable.levelCount(); ++c)
          out[c] = variable.shares[c] > 0 ? computeCost(in[c]) : 0;
      }
    }
  }
  return costs;
}

ExpectedCounts runEStep(const MixedSpace& space, std::span<const int> rows, const Matrix<double>& parameters,
                        AssignmentRule rule) {
  return computeExpectedCounts(space, rows, makeLikelihoodCosts(space, parameters), rule);
}

MixtureState runEmStep(const MixedSpace& space, std::span<const int> rows, const Matrix<double>& sums,
                       MixturePrior prior) {
  MixtureState state{fitMixture(space, sums, prior)};
  state.counts = runEStep(space, rows, state.mixture.parameters);
  return state;
}

std::vector<double> makeTableComponent(const MixedSpace& space) {
  std::vector<double> component(space.slotCount);
  component[0] = 1;
  for (const MixedVariable& variable : space.variables) {
    if (variable.isContinuous()) component[variable.firstSlot + 1] = 1;
    std::ranges::copy(variable.shares, component.begin() + variable.firstSlot);
  }
  return component;
}

void moveTowardRow(const MixedSpace& space, int row, double fraction, std::span<double> component) {
  for (int j = 0; j < space.variableCount(); ++j) {
    const MixedVariable& variable = space.variables[j];
    const double value = space.values[row][j];
    if (value == missingValue) continue;
    const std::span<double> parameters = component.subspan(variable.firstSlot);
    if (variable.isContinuous()) parameters[0] += fraction * (value - parameters[0]);
    for (int c = 0; c < getSize(variable.shares); ++c)
      parameters[c] += fraction * ((c == value) - parameters[c]);
  }
}

double computeRowDistance(const MixedSpace& space, int first, int second) {
  double distance = 0;
  for (int j = 0; j < space.variableCount(); ++j) {
    const MixedVariable& variable = space.variables[j];
    const double x = space.values[first][j];
    const double y = space.values[second][j];
    if (x == y || x == missingValue || y == missingValue) continue;
    const double difference =
        variable.kind == VariableKind::ordinal ? (x - y) * (variable.scores[1] - variable.scores[0]) : x - y;
    distance +=
        variable.kind == VariableKind::nominal ? 2 : squaredCoordinateWeight * difference * difference;
  }
  return distance;
}

Matrix<double> computeComponentDistances(const Matrix<double>& first, const Matrix<double>& second) {
  auto distances = Matrix<double>::makeFilled(first.rows, second.rows);
  for (int l = 0; l < first.rows; ++l) {
    for (int h = 0; h < second.rows; ++h)
      distances[l][h] = computeSquaredDistance(first[l].subspan(1), second[h].subspan(1));
  }
  return distances;
}

Matrix<double> partitionByKMeans(const MixedSpace& space, std::span<const int> rows, int k, int passCount,
                                 Random& random) {
  const std::vector<double> tableComponent = makeTableComponent(space);
  auto centres = Matrix<double>::makeFilled(k, space.slotCount);
  const std::vector<int> seeds = drawSeedRows(space, rows, k, random);
  for (int l = 0; l < k; ++l) {
    std::ranges::copy(tableComponent, centres[l].begin());
    moveTowardRow(space, seeds[l], 1, centres[l]);
  }
  for (int pass = 1;; ++pass) {
    ExpectedCounts counts =
        computeExpectedCounts(space, rows, makeEmbeddingCosts(space, centres), AssignmentRule::hard);
    if (pass == passCount) return std::move(counts.sums);
    centres = fitMixture(space, counts.sums, {.pseudoRowCount = 0}).parameters;
  }
}

}  // namespace formicarium
