#pragma once

#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "select/methods.hpp"
#include "support/samples.hpp"
#include "support/tables.hpp"

// The formulas written out plainly, in doubles, for the tuned code to agree with.

namespace formicarium::testing {

using Problem = std::shared_ptr<const SelectionProblem>;
using NestedMatrix = std::vector<std::vector<double>>;

inline Problem makeProblem(Samples samples) {
  return std::make_shared<const SelectionProblem>(std::move(samples));
}

inline Selection runSelection(const Problem& problem, const std::string& method,
                              const SettingValues& values = {}) {
  const auto run = startSelection(problem, method, values);
  run->finish();
  return run->getSelection();
}

/// Steps until `iterations` are done and the next is about to begin.
inline const ColonyRun& advanceRun(SelectionRun& run, int iterations) {
  while (!run.getColony()->isBetweenIterations() || run.getColony()->completedIterationCount() < iterations)
    run.step();
  return *run.getColony();
}

template <class Values>
double computeReferenceMean(const Values& values) {
  double sum = 0;
  for (const double value : values) sum += value;
  return sum / getSize(values);
}

template <class Values>
double computeReferenceCovariance(const Values& a, const Values& b) {
  const double meanA = computeReferenceMean(a);
  const double meanB = computeReferenceMean(b);
  double sum = 0;
  for (int i = 0; i < getSize(a); ++i) sum += (a[i] - meanA) * (b[i] - meanB);
  return sum / getSize(a);
}

inline double applySoftmax(const std::vector<double>& all, double value) {
  return 1 / (1 + std::exp(-(value - computeReferenceMean(all)) /
                           std::sqrt(computeReferenceCovariance(all, all))));
}

inline double computeReferenceCorrelation(const Samples& samples, int a, int b) {
  const double scale = computeReferenceCovariance(samples.x[a], samples.x[a]) *
                       computeReferenceCovariance(samples.x[b], samples.x[b]);
  return scale > 0 ? computeReferenceCovariance(samples.x[a], samples.x[b]) / std::sqrt(scale) : 0;
}

inline NestedMatrix computeReferenceWeights(const Samples& samples) {
  NestedMatrix weights(samples.featureCount(), std::vector<double>(samples.featureCount()));
  std::vector<double> all;
  for (int a = 0; a < samples.featureCount(); ++a) {
    for (int b = 0; b < a; ++b)
      all.push_back(weights[a][b] = std::abs(computeReferenceCorrelation(samples, a, b)));
  }
  const double mean = computeReferenceMean(all);
  const double deviation = std::sqrt(computeReferenceCovariance(all, all));
  for (int a = 0; a < samples.featureCount(); ++a) {
    for (int b = 0; b < a; ++b)
      weights[b][a] = weights[a][b] = 1 / (1 + std::exp((mean - weights[a][b]) / deviation));
  }
  return weights;
}

inline std::vector<double> getValuesInClass(const Samples& samples, int feature, int c) {
  std::vector<double> values;
  for (int row = 0; row < samples.rowCount(); ++row) {
    if (samples.y[row] == c) values.push_back(samples.x[feature][row]);
  }
  return values;
}

inline std::vector<double> computeReferenceFisherScores(const Samples& samples) {
  std::vector<double> scores;
  for (int feature = 0; feature < samples.featureCount(); ++feature) {
    double between = 0;
    double within = 0;
    for (int c = 0; c < samples.classes; ++c) {
      const std::vector<double> values = getValuesInClass(samples, feature, c);
      between += getSize(values) *
                 std::pow(computeReferenceMean(values) - computeReferenceMean(samples.x[feature]), 2);
      within += getSize(values) * computeReferenceCovariance(values, values);
    }
    scores.push_back(between / within);
  }
  return scores;
}

/// trace(A⁻¹ B), by Gauss–Jordan elimination.
inline double computeQuotientTrace(NestedMatrix a, NestedMatrix b) {
  const int size = getSize(a);
  for (int pivot = 0; pivot < size; ++pivot) {
    for (int i = 0; i < size; ++i) {
      const double factor = i == pivot ? 0 : a[i][pivot] / a[pivot][pivot];
      for (int j = 0; j < size; ++j) {
        a[i][j] -= factor * a[pivot][j];
        b[i][j] -= factor * b[pivot][j];
      }
    }
  }
  double trace = 0;
  for (int i = 0; i < size; ++i) trace += b[i][i] / a[i][i];
  return trace;
}

inline double computeReferenceSeparability(const Samples& samples, const std::vector<int>& subset) {
  const int size = getSize(subset);
  NestedMatrix within(size, std::vector<double>(size));
  NestedMatrix between = within;
  for (int c = 0; c < samples.classes; ++c) {
    NestedMatrix values;
    std::vector<double> offsets;
    for (const int feature : subset) {
      values.push_back(getValuesInClass(samples, feature, c));
      offsets.push_back(computeReferenceMean(values.back()) - computeReferenceMean(samples.x[feature]));
    }
    for (int i = 0; i < size && !values[0].empty(); ++i) {
      for (int j = 0; j < size; ++j) {
        within[i][j] +=
            computeReferenceCovariance(values[i], values[j]) * getSize(values[i]) / samples.rowCount();
        between[i][j] += offsets[i] * offsets[j];
      }
    }
  }
  double ridge = 0;
  for (int i = 0; i < size; ++i) ridge += 1e-6 * within[i][i] / size;
  for (int i = 0; i < size; ++i) within[i][i] += ridge;
  return computeQuotientTrace(within, between);
}

}  // namespace formicarium::testing
