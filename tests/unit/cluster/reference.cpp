#include "reference.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"

namespace formicarium::testing {

ClusterProblem makeProblem(Table table) {
  return ClusterProblem(std::make_shared<const Table>(std::move(table)));
}

std::unique_ptr<ClusterRun> runToEnd(const ClusterProblem& problem, const std::string& method,
                                     const SettingValues& settings) {
  std::unique_ptr<ClusterRun> run = startClustering(problem, method, settings);
  run->finish();
  return run;
}

void finishPhase(ClusterRun& run) {
  do run.step();
  while (!run.isPhaseComplete());
}

Table makeRandomCategories(int rows, int columns, int categories, int seed) {
  Random random(seed);
  Table table{.rows = rows};
  for (int j = 0; j < columns; ++j) {
    Column column{.name = "c" + std::to_string(j), .type = ColumnType::categorical};
    std::vector<int> codeOf(categories, -1);
    for (int row = 0; row < rows; ++row) {
      int& code = codeOf[random.nextInt(categories)];
      if (code < 0) {
        code = getSize(column.categories);
        column.categories.push_back("v" + std::to_string(code));
      }
      column.codes.push_back(code);
    }
    table.columns.push_back(std::move(column));
  }
  return table;
}

Table makeRandomPoints(int rows, int columns, int seed) {
  Random random(seed);
  Table table{.rows = rows};
  for (int j = 0; j < columns; ++j) {
    Column column{.name = "c" + std::to_string(j)};
    for (int row = 0; row < rows; ++row) column.numbers.push_back(random.nextUniform());
    table.columns.push_back(std::move(column));
  }
  return table;
}

Matrix<double> computeReferenceDistances(const ClusterSpace& space, const Centres& centres) {
  auto distances = Matrix<double>::makeFilled(space.rowCount(), centres.count());
  for (int i = 0; i < distances.rows; ++i) {
    for (int l = 0; l < distances.columns; ++l) {
      for (int j = 0; j < centres.modes.columns; ++j)
        distances[i][l] += space.categories->getRow(i)[j] != centres.modes[l][j];
      for (int j = 0; j < centres.means.columns; ++j)
        distances[i][l] += std::pow(space.points->getCoordinate(i, j) - centres.means[l][j], 2);
    }
  }
  return distances;
}

Matrix<double> computeReferenceMemberships(const Matrix<double>& distances, double alpha) {
  auto memberships = Matrix<double>::makeFilled(distances.rows, distances.columns);
  for (int i = 0; i < distances.rows; ++i) {
    const std::span<const double> d = distances[i];
    const auto zeros = static_cast<double>(std::ranges::count(d, 0.0));
    for (int l = 0; l < getSize(d); ++l) {
      if (alpha == 1) {
        memberships[i][l] = std::ranges::min_element(d) - d.begin() == l;
      } else if (zeros > 0) {
        memberships[i][l] = (d[l] == 0) / zeros;
      } else {
        double sum = 0;
        for (const double other : d) sum += std::pow(d[l] / other, 1 / (alpha - 1));
        memberships[i][l] = 1 / sum;
      }
    }
  }
  return memberships;
}

Centres computeReferenceCentres(const ClusterSpace& space, const Matrix<double>& memberships, double alpha) {
  const int k = memberships.columns;
  Centres centres;
  if (space.points) centres.means = Matrix<double>::makeFilled(k, space.points->axisCount());
  if (space.categories) centres.modes = Modes::makeFilled(k, space.categories->attributeCount());
  for (int l = 0; l < k; ++l) {
    std::vector<double> weights;
    double total = 0;
    for (int i = 0; i < space.rowCount(); ++i)
      total += weights.emplace_back(std::pow(memberships[i][l], alpha));
    for (int j = 0; j < centres.means.columns; ++j) {
      for (int i = 0; i < space.rowCount(); ++i)
        centres.means[l][j] += weights[i] * space.points->getCoordinate(i, j) / total;
    }
    for (int j = 0; j < centres.modes.columns; ++j) {
      std::vector<double> votes(space.categories->encoding.attributes[j].categories.size());
      for (int i = 0; i < space.rowCount(); ++i) votes[space.categories->getRow(i)[j]] += weights[i];
      int& mode = centres.modes[l][j];
      for (int code = 0; code < getSize(votes); ++code) {
        if (votes[code] > votes[mode] + 1e-12 * total) mode = code;
      }
    }
  }
  return centres;
}

double computeReferenceCost(const ClusterSpace& space, const Matrix<double>& memberships,
                            const Centres& centres, double alpha) {
  const Matrix<double> distances = computeReferenceDistances(space, centres);
  double cost = 0;
  for (int i = 0; i < getSize(distances.values); ++i)
    cost += std::pow(memberships.values[i], alpha) * distances.values[i];
  return cost;
}

double computeReferenceSearchCost(const ClusterSpace& space, const Modes& modes, double alpha) {
  const Centres centres{.modes = modes};
  return computeReferenceCost(
      space, computeReferenceMemberships(computeReferenceDistances(space, centres), alpha), centres, alpha);
}

double computeMaxDifference(const Matrix<double>& one, const Matrix<double>& other) {
  if (one.rows != other.rows || one.columns != other.columns) return INFINITY;
  double gap = 0;
  for (int i = 0; i < getSize(one.values); ++i) {
    const double each = std::abs(one.values[i] - other.values[i]);
    if (!(each <= gap)) gap = std::isnan(each) ? INFINITY : each;
  }
  return gap;
}

}  // namespace formicarium::testing
