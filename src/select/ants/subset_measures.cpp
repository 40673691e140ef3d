#include "select/ants/subset_measures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "classify/simd_operations.hpp"

namespace formicarium {
namespace {

constexpr double ridgeWeight = 4;
/// Added to the mean squared gap between two rows. It keeps the weights of equal rows, and their sums over
/// 2,000 rows, within a float.
constexpr float minGap = 4e-5F;

constexpr int lanes = FloatBatch::size;
constexpr int vectorsAtOnce = 8;
constexpr int rowsAtOnce = lanes * vectorsAtOnce;

Matrix<double> computeClassLoadings(const SelectionProblem& problem, std::span<const int> features) {
  const FeatureMoments& moments = problem.getMoments();
  const double rows = problem.getSamples().rowCount();
  double indicatorVariance = 1;
  for (const int count : moments.classRows) indicatorVariance -= count / rows * count / rows;
  auto loadings = Matrix<double>::makeFilled(getSize(features), getSize(moments.classRows));
  for (int i = 0; i < loadings.rows; ++i) {
    const int feature = features[i];
    for (int c = 0; c < loadings.columns && !problem.isConstant(feature); ++c) {
      loadings[i][c] = moments.classRows[c] / rows *
                       (moments.classMeans[feature][c] - moments.means[feature]) /
                       std::sqrt(moments.variances[feature] * indicatorVariance);
    }
  }
  return loadings;
}

/// Adds each of `weights` to the total at its index, and returns their sum.
float accumulateWeights(std::span<const float> weights, std::span<float> totals) {
  FloatBatch sums(0.0F);
  int i = 0;
  for (; i + lanes <= getSize(weights); i += lanes) {
    const FloatBatch these = loadBatch(&weights[i]);
    sums += these;
    (loadBatch(&totals[i]) + these).store_unaligned(&totals[i]);
  }
  float sum = xsimd::reduce_add(sums);
  for (; i < getSize(weights); ++i) {
    sum += weights[i];
    totals[i] += weights[i];
  }
  return sum;
}

}  // namespace

SubsetMeasures::SubsetMeasures(const SelectionProblem& problem, std::vector<int> candidateList,
                               std::vector<int> rows)
    : problem_(&problem),
      candidateList_(std::move(candidateList)),
      classLoadings_(computeClassLoadings(problem, candidateList_)) {
  const Samples& samples = problem.getSamples();
  std::ranges::sort(rows, {}, [&](int row) { return std::pair(samples.y[row], row); });
  for (int i = 0; i < getSize(rows); ++i) {
    if (i == 0 || samples.y[rows[i]] != samples.y[rows[i - 1]]) classStarts_.push_back(i);
  }
  classStarts_.push_back(getSize(rows));
  weights_.resize((rows.size() / rowsAtOnce + 2) * rowsAtOnce);
  values_ = Matrix<float>::makeFilled(getSize(candidateList_), getSize(weights_));
  for (int position = 0; position < values_.rows; ++position) {
    for (int i = 0; i < getSize(rows); ++i)
      values_[position][i] = samples.x[candidateList_[position]][rows[i]];
  }
}

double SubsetMeasures::computeExplainedVariance(std::span<const int> subset) {
  // The fewer the rows for each feature, the less their correlations are to be trusted.
  const double ridge = ridgeWeight * getSize(subset) / problem_->getSamples().rowCount();
  const auto correlations = problem_->getCorrelations();
  const int size = getSize(subset);
  system_.reset(size, classLoadings_.columns);
  for (int i = 0; i < size; ++i) {
    const std::span<double> row = system_.getRow(i);
    row[i] = 1 + ridge;
    for (int j = i + 1; j < size; ++j)
      row[j] = correlations->getCorrelation(candidateList_[subset[i]], candidateList_[subset[j]]);
    std::ranges::copy(classLoadings_[subset[i]], row.begin() + size);
  }
  return system_.solve(ridge);
}

double SubsetMeasures::computeSummedSeparation(std::span<const int> subset) const {
  const auto correlations = problem_->getCorrelations();
  // By class: the sum's covariance with the indicator, and the part of its variance that pairs add.
  std::vector<double> covariances(classLoadings_.columns);
  std::vector<double> shared(classLoadings_.columns);
  for (int i = 0; i < getSize(subset); ++i) {
    const std::span<const double> featureLoadings = classLoadings_[subset[i]];
    for (int c = 0; c < getSize(featureLoadings); ++c)
      covariances[c] += featureLoadings[c] * featureLoadings[c];
    for (int j = 0; j < i; ++j) {
      const double r = correlations->getCorrelation(candidateList_[subset[i]], candidateList_[subset[j]]);
      const std::span<const double> other = classLoadings_[subset[j]];
      for (int c = 0; c < getSize(featureLoadings); ++c) shared[c] += 2 * r * featureLoadings[c] * other[c];
    }
  }
  double fraction = 0;
  for (int c = 0; c < getSize(shared); ++c) {
    const double variance = covariances[c] + shared[c];
    if (variance > 0) fraction += covariances[c] * covariances[c] / variance;
  }
  return fraction;
}

/// Sets the weight between `row` and every later one.
void SubsetMeasures::computeRowWeights(int row) {
  const FloatBatch picks(static_cast<float>(columns_.size()));
  for (int first = (row + 1) / lanes * lanes; first < classStarts_.back(); first += rowsAtOnce) {
    std::array<FloatBatch, vectorsAtOnce> sums{};
    for (const float* column : columns_) {
      const FloatBatch featureLoadings(column[row]);
      const float* others = column + first;
      for (int v = 0; v < vectorsAtOnce; ++v) {
        const FloatBatch gap = loadBatch(others + v * lanes) - featureLoadings;
        sums[v] += gap * gap;
      }
    }
    for (int v = 0; v < vectorsAtOnce; ++v) {
      FloatBatch weight = picks / (sums[v] + picks * minGap);
      for (int squarings = 0; squarings < 3; ++squarings) weight *= weight;
      weight.store_unaligned(&weights_[first + v * lanes]);
    }
  }
}

double SubsetMeasures::computePurity(std::span<const int> subset) {
  if (getSize(classStarts_) <= 2) return 0;  // The rows are all of one class.
  columns_.clear();
  for (const int position : subset) columns_.push_back(values_[position].data());
  const int rows = classStarts_.back();
  sameClassWeights_.assign(rows, 0);
  others_.assign(rows, 0);
  double sum = 0;
  // Each pair is weighed once, from its earlier row, which offers the weight to the later.
  const auto total = [&](std::span<float> known, int row, int begin, int end) -> double {
    return known[row] +
           accumulateWeights(std::span(weights_).subspan(begin, end - begin), known.subspan(begin));
  };
  for (int c = 0; c + 1 < getSize(classStarts_); ++c) {
    const int end = classStarts_[c + 1];
    for (int row = classStarts_[c]; row < end; ++row) {
      computeRowWeights(row);
      const double featureLoadings = total(sameClassWeights_, row, row + 1, end);
      sum += featureLoadings / (featureLoadings + total(others_, row, end, rows));
    }
  }
  return sum / rows;
}

}  // namespace formicarium
