#include "select/model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "data/scaling.hpp"
#include "select/model/results.hpp"

namespace formicarium {
namespace {

/// The class explains 99% of the variance of a feature with this score.
constexpr double leakFisherScore = 99;

void measureFeature(const Samples& samples, int feature, FeatureMoments& moments) {
  const std::span<const float> values = samples.x[feature];
  const std::span<double> classMeans = moments.classMeans[feature];
  const int rows = samples.rowCount();
  if (rows == 0) return;
  // Measured from the first value, a constant feature has exactly no variance.
  const double origin = values[0];
  double sum = 0;
  double squares = 0;
  for (const float value : values) {
    sum += value - origin;
    squares += (value - origin) * (value - origin);
  }
  const double shift = sum / rows;
  const double variance = std::max(squares / rows - shift * shift, 0.0);

  double between = 0;
  for (int row = 0; row < getSize(samples.y); ++row) classMeans[samples.y[row]] += values[row] - origin;
  for (int c = 0; c < getSize(classMeans); ++c) {
    const int count = moments.classRows[c];
    const double classShift = count > 0 ? classMeans[c] / count : shift;
    between += count * (classShift - shift) * (classShift - shift) / rows;
    classMeans[c] = origin + classShift;
  }
  moments.means[feature] = origin + shift;
  moments.variances[feature] = variance;
  moments.withinVariances[feature] = std::max(variance - between, 0.0);
}

FeatureMoments computeMoments(const Samples& samples) {
  const int classes = samples.y.empty() ? 0 : samples.classes;
  const std::vector<double> zeros(samples.featureCount());
  requireMemory(8.0 * samples.featureCount() * classes, "The mean of every feature in every class",
                "Choose a class column with fewer values.");
  FeatureMoments moments{.classRows = std::vector<int>(classes),
                         .classMeans = Matrix<double>::makeFilled(samples.featureCount(), classes),
                         .means = zeros,
                         .variances = zeros,
                         .withinVariances = zeros};
  for (const int c : samples.y) ++moments.classRows[c];
  for (int feature = 0; feature < samples.featureCount(); ++feature)
    measureFeature(samples, feature, moments);
  return moments;
}

/// Whether every two classes differ in one of `features` by much more than the rows of one class do.
bool separatesClasses(const FeatureMoments& moments, const std::vector<int>& features) {
  const auto differ = [&](int a, int b) {
    return std::ranges::any_of(features, [&](int feature) {
      const double gap = moments.classMeans[feature][a] - moments.classMeans[feature][b];
      return gap * gap > 16 * moments.withinVariances[feature] + 1e-12;
    });
  };
  for (int a = 0; a < getSize(moments.classRows); ++a) {
    for (int b = 0; b < a; ++b) {
      if (moments.classRows[a] > 0 && moments.classRows[b] > 0 && !differ(a, b)) return false;
    }
  }
  return true;
}

/// `progress`, for a part of the work that runs from `start` to `end` of the whole.
Progress makeSubProgress(const Progress& progress, double start, double end) {
  if (!progress) return {};
  return [=](double fraction) { progress(std::lerp(start, end, fraction)); };
}

}  // namespace

SelectionProblem::SelectionProblem(Samples samples, std::vector<std::string> names,
                                   std::vector<int> sourceColumns)
    : samples_(std::move(samples)),
      names_(std::move(names)),
      sourceColumns_(std::move(sourceColumns)),
      moments_(computeMoments(samples_)),
      fisherScores_(featureCount()) {
  std::vector<int> infiniteFeatures;
  for (int feature = 0; feature < featureCount(); ++feature) {
    if (feature >= getSize(names_)) names_.push_back(fmt::format("feature {}", feature + 1));
    if (feature >= getSize(sourceColumns_)) sourceColumns_.push_back(feature);
    if (isConstant(feature)) continue;
    const double variance = moments_.variances[feature];
    const double within = moments_.withinVariances[feature];
    if (within > variance / infiniteFisherScore) {
      fisherScores_[feature] = (variance - within) / within;
    } else {
      infiniteFeatures.push_back(feature);
    }
  }
  // Encoding the tie-break in the score gives every method the same order, whatever the order of the columns.
  // Variances are compared as floats, so that rounding in their sums does not decide.
  const auto getVariance = [&](int feature) { return static_cast<float>(moments_.variances[feature]); };
  std::ranges::sort(infiniteFeatures, [&](int a, int b) {
    if (getVariance(a) != getVariance(b)) return getVariance(a) < getVariance(b);
    return std::tie(names_[a], a) > std::tie(names_[b], b);
  });
  for (int rank = 0; rank < getSize(infiniteFeatures); ++rank)
    fisherScores_[infiniteFeatures[rank]] = infiniteFisherScore + rank / 1024.0;
}

int SelectionProblem::presentClassCount() const {
  return static_cast<int>(std::ranges::count_if(moments_.classRows, [](int rows) { return rows > 0; }));
}

std::vector<int> SelectionProblem::findLikelyLeaks() const {
  // With about one row to a class, every feature would pass for a copy.
  if (samples_.rowCount() < 2 * presentClassCount()) return {};
  std::map<int, std::vector<int>> suspectsByColumn;
  for (int feature = 0; feature < featureCount(); ++feature) {
    if (fisherScores_[feature] >= leakFisherScore)
      suspectsByColumn[sourceColumns_[feature]].push_back(feature);
  }
  std::vector<int> leaks;
  for (const auto& [column, suspects] : suspectsByColumn) {
    if (separatesClasses(moments_, suspects)) leaks.insert(leaks.end(), suspects.begin(), suspects.end());
  }
  return leaks;
}

std::shared_ptr<const Correlations> SelectionProblem::getCorrelations(const Progress& progress) const {
  if (!correlations_) correlations_ = std::make_shared<const Correlations>(samples_.x, progress);
  return correlations_;
}

std::shared_ptr<const FeatureGraph> SelectionProblem::getGraph(double threshold,
                                                               const Progress& progress) const {
  if (!graph_ || graph_->threshold != threshold) {
    const double correlating = correlations_ ? 0 : 0.6;
    graph_ = std::make_shared<const FeatureGraph>(
        buildFeatureGraph(getCorrelations(makeSubProgress(progress, 0, correlating)), threshold,
                          makeSubProgress(progress, correlating, 1)));
  }
  return graph_;
}

std::shared_ptr<const SelectionProblem> makeSelectionProblem(const Table& table) {
  return std::make_shared<const SelectionProblem>(scaleAll(table), getFeatureNames(table),
                                                  getFeatureColumns(table));
}

}  // namespace formicarium
