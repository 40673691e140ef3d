#include "select/ants/relevance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "classify/min_max_scaler.hpp"
#include "data/scaling.hpp"
#include "select/ants/colony.hpp"
#include "select/ants/synergy.hpp"
#include "select/baselines/information.hpp"

namespace formicarium {
namespace {

constexpr int maxRows = 2000;
constexpr int shadowFeatureCount = 64;
/// The features by which ReliefF finds neighbours at its second look.
constexpr int focusCount = 64;
/// With few rows hardly any feature beats chance for certain, and dropping the rest would waste them. So a
/// feature is also credible with this fraction of the best feature's z.
constexpr double shareOfBest = 0.4;

Samples addShadowFeatures(Samples samples, const SelectionProblem& problem, Random& random) {
  std::vector<int> varying;
  for (int feature = 0; feature < problem.featureCount(); ++feature) {
    if (!problem.isConstant(feature)) varying.push_back(feature);
  }
  for (int shadow = 0; shadow < shadowFeatureCount; ++shadow) {
    const auto model = samples.x[varying.empty() ? 0 : varying[random.nextInt(getSize(varying))]];
    std::vector<float> values(model.begin(), model.end());
    random.shuffle(values);
    samples.x.values.insert(samples.x.values.end(), values.begin(), values.end());
    ++samples.x.rows;
  }
  return samples;
}

/// The deviation of `values` as a fraction of their range, to which a ReliefF weight's noise is about
/// proportional.
double computeRelativeSpread(std::span<const float> values) {
  const auto [low, high] = computeMinMax(values);
  if (low == high) return 1;
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / getSize(values);
  double squares = 0;
  for (const float value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / getSize(values)) / (high - low);
}

/// ReliefF's weights in each feature's deviations. In ranges, as they come, they favour two-valued features
/// and slight those with a long tail.
std::vector<double> standardiseWeights(std::span<const double> spreads, std::vector<double> weights) {
  for (int feature = 0; feature < getSize(weights); ++feature) weights[feature] /= spreads[feature];
  return weights;
}

std::vector<double> dropShadowFeatures(std::vector<double> weights) {
  weights.resize(weights.size() - shadowFeatureCount);
  return weights;
}

/// Each weight in deviations of the decoys' weights.
std::vector<double> computeReliefZ(std::vector<double> weights) {
  double noiseLevel = 0;
  for (const double weight : std::span(weights).last(shadowFeatureCount))
    noiseLevel += weight * weight / shadowFeatureCount;
  for (double& weight : weights) weight = noiseLevel > 0 ? weight / std::sqrt(noiseLevel) : 0;
  return dropShadowFeatures(std::move(weights));
}

/// The normal deviate as unlikely as a Fisher score under an analysis of variance (Paulson's approximation).
double computeFisherZ(double score, int rows, int classes) {
  if (rows <= classes) return 0;
  const double between = 2.0 / 9 / (classes - 1);
  const double within = 2.0 / 9 / (rows - classes);
  const double root = std::cbrt(score * (rows - classes) / (classes - 1));
  return ((1 - within) * root - (1 - between)) / std::sqrt(between + within * root * root);
}

}  // namespace

std::vector<int> sampleRows(const SelectionProblem& problem, int count, Random& random) {
  const std::vector<int>& classOf = problem.getSamples().y;
  const std::vector<int>& classRows = problem.getMoments().classRows;
  std::vector<int> rows = random.sample(getSize(classOf), getSize(classOf));
  if (count >= getSize(rows)) return rows;
  // Rows join a queue class by class, each class at its own pace.
  std::vector<int> queued(classRows.size());
  std::vector<double> arrivalTimes;
  for (const int row : rows)
    arrivalTimes.push_back(std::sqrt(classRows[classOf[row]]) / ++queued[classOf[row]]);
  std::vector<int> sample = rankByScore(arrivalTimes);
  sample.resize(count);
  std::ranges::sort(sample);
  for (int& index : sample) index = rows[index];
  return sample;
}

RelevanceSearch::RelevanceSearch(const SelectionProblem& problem, Random random) : problem_(&problem) {
  const std::vector<int> rows = sampleRows(problem, maxRows, random);
  sample_ = std::make_shared<const Samples>(
      addShadowFeatures(selectRows(problem.getSamples(), rows), problem, random));
  std::vector<float> distanceWeights(sample_->featureCount());
  std::fill_n(distanceWeights.begin(), problem.featureCount(), 1.0F);
  relief_.emplace(*sample_, ReliefOptions{.distanceWeights = distanceWeights});
}

void RelevanceSearch::step() {
  if (!relief_->isDone()) {
    relief_->step();
    return;
  }
  firstPassWeights_ = relief_->getWeights();
  const std::vector<double> weights = normaliseByMax(dropShadowFeatures(firstPassWeights_));
  const std::vector<int> ranking = rankByScore(weights);
  std::vector<float> distanceWeights(sample_->featureCount());
  for (const int feature : std::span(ranking).first(std::min(focusCount, getSize(ranking)))) {
    distanceWeights[feature] = static_cast<float>(weights[feature]);
  }
  relief_.emplace(*sample_, ReliefOptions{.distanceWeights = distanceWeights});
}

RelevanceScores RelevanceSearch::getScores() const {
  const int features = problem_->featureCount();
  std::vector<double> spreads(sample_->featureCount());
  for (int feature = 0; feature < getSize(spreads); ++feature)
    spreads[feature] = computeRelativeSpread(sample_->x[feature]);
  const std::vector<double> amongAll =
      normaliseByMax(dropShadowFeatures(standardiseWeights(spreads, firstPassWeights_)));
  const std::vector<double> secondPassWeights = standardiseWeights(spreads, relief_->getWeights());
  const std::vector<double> amongBest = normaliseByMax(dropShadowFeatures(secondPassWeights));
  const std::vector<Synergy> paired = findSynergies(*sample_, rankByScore(amongAll));
  std::vector<double> explained;
  std::vector<double> gains = Information(*problem_).getGains();
  std::vector<double> z = computeReliefZ(secondPassWeights);
  for (int feature = 0; feature < features; ++feature) {
    const double score = problem_->getFisherScores()[feature];
    explained.push_back(score / (1 + score));
    gains[feature] += paired[feature].bits / 2;
    z[feature] =
        std::max({z[feature], paired[feature].z,
                  computeFisherZ(score, problem_->getSamples().rowCount(), problem_->presentClassCount())});
  }
  explained = normaliseByMax(explained);
  gains = normaliseByMax(gains);

  const double noiseThreshold = computeNoiseThreshold(features);
  const double best = std::ranges::max(z);
  const double bar = std::min(noiseThreshold, best * shareOfBest);
  RelevanceScores relevanceScores{.beatsChance = best > noiseThreshold};
  for (int feature = 0; feature < features; ++feature) {
    relevanceScores.relevance.push_back(explained[feature] + amongAll[feature] + amongBest[feature] +
                                        gains[feature]);
    relevanceScores.credible.push_back(!problem_->isConstant(feature) && z[feature] >= bar);
  }
  relevanceScores.relevance = normaliseByMax(relevanceScores.relevance);
  return relevanceScores;
}

}  // namespace formicarium
