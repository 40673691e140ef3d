#include "classify/naive_bayes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "classify/column_scan.hpp"
#include "classify/votes.hpp"

namespace formicarium {
namespace {

/// No one feature may rule a class out by more than this: the logarithm of 1e-75.
constexpr double minLogMass = -75 * std::numbers::ln10;

/// One class's normal for one feature, in units of the feature's precision h.
class Normal {
 public:
  Normal(double mean, double deviation)
      : mean_(mean),
        width_(1 / std::max(deviation, 1.0 / 6)),
        logPeak_(std::log(width_ * std::numbers::inv_sqrtpi / std::numbers::sqrt2)) {}

  /// The logarithm of the mass on level ± 1/2.
  double computeLogMass(double level) const {
    const double z = std::abs(level - mean_) * width_;
    if (width_ * (z + 1) < 0.5) {  // On a narrow interval a series is right to 1e-7, and ten times as fast.
      const double zz = z * z;
      const double ww = width_ * width_;
      const double curve = ww * ((zz - 1) / 24 - ww * (zz * zz + 4 * zz - 2) / 2880);
      return std::max(logPeak_ - zz / 2 + curve, minLogMass);
    }
    const double nearEdge = z - width_ / 2;
    if (nearEdge > 19) return minLogMass;
    const auto tail = [](double from) { return std::erfc(from / std::numbers::sqrt2) / 2; };
    return std::max(std::log(tail(nearEdge) - tail(nearEdge + width_)), minLogMass);
  }

 private:
  double mean_;
  double width_;  ///< h, in deviations.
  double logPeak_;
};

struct FeatureModel {
  int feature = 0;
  double precision = 0;  ///< h, the mean gap between distinct values.
  double lowestLevel = 0;
  int levels = 0;               ///< The multiples of h that the training rows span.
  std::vector<Normal> normals;  ///< For each class that has rows.

  double quantise(float value) const { return std::rint(value / precision); }
};

/// Over one class's rows, of the levels above the lowest. Whole numbers keep them exact.
struct LevelSums {
  std::uint64_t levels = 0;
  std::uint64_t squares = 0;

  Normal fitNormal(double lowestLevel, std::uint64_t rows) const {
    // Taken about a level near the mean, the sums do not cancel.
    const std::uint64_t origin = levels / rows;
    const std::uint64_t rest = levels % rows;
    const auto mean = [&](std::uint64_t sum) { return static_cast<double>(sum) / static_cast<double>(rows); };
    const double variance = mean(squares - origin * (levels + rest)) - mean(rest) * mean(rest);
    return {lowestLevel + static_cast<double>(origin) + mean(rest), std::sqrt(std::max(0.0, variance))};
  }
};

class NaiveBayes : public Model {
 public:
  NaiveBayes(const Samples& train, const Settings&) {
    const std::vector<std::vector<int>> members = groupRowsByClass(train);
    for (int c = 0; c < train.classes; ++c) {
      if (members[c].empty()) continue;
      labels_.push_back(c);
      logPriors_.push_back(std::log(getSize(members[c]) + 1.0));
    }
    ColumnScan column(train.rowCount());
    std::vector<LevelSums> sums;
    for (int f = 0; f < train.featureCount(); ++f) {
      const std::span<const float> values = train.x[f];
      column.scan(values);
      const int distinct = column.distinctCount();
      if (distinct < 2) continue;
      const double range = static_cast<double>(column.getMax()) - column.getMin();
      FeatureModel model{.feature = f, .precision = range / (distinct - 1), .levels = distinct};
      model.lowestLevel = model.quantise(column.getMin());
      sums.assign(train.classes, {});
      for (const int row : column.getRowsAboveMin()) {
        const auto level = static_cast<std::uint64_t>(model.quantise(values[row]) - model.lowestLevel);
        sums[train.y[row]].levels += level;
        sums[train.y[row]].squares += level * level;
      }
      model.normals.reserve(labels_.size());
      for (const int c : labels_)
        model.normals.push_back(sums[c].fitNormal(model.lowestLevel, members[c].size()));
      features_.push_back(std::move(model));
    }
  }

  std::vector<int> predict(const Samples& test) const override {
    auto scores = Matrix<double>::makeFilled(test.rowCount(), getSize(labels_));
    for (int row = 0; row < test.rowCount(); ++row) std::ranges::copy(logPriors_, scores[row].begin());
    for (const FeatureModel& model : features_) addEvidence(model, test.x[model.feature], scores);
    std::vector<int> predicted = argmaxRows(scores);
    for (int& label : predicted) label = labels_[label];
    return predicted;
  }

 private:
  static void addEvidence(const FeatureModel& model, std::span<const float> values, Matrix<double>& scores) {
    const int classes = scores.columns;
    // Where there are more rows than levels, each level is worked out once.
    auto known = Matrix<double>::makeFilled(model.levels < scores.rows ? model.levels : 0, classes);
    for (int i = 0; i < known.rows; ++i) {
      for (int c = 0; c < classes; ++c) known[i][c] = model.normals[c].computeLogMass(model.lowestLevel + i);
    }
    for (int row = 0; row < scores.rows; ++row) {
      const double level = model.quantise(values[row]);
      const double index = level - model.lowestLevel;
      const std::span<double> score = scores[row];
      if (index >= 0 && index < known.rows) {
        const std::span<const double> masses = known[static_cast<int>(index)];
        for (int c = 0; c < classes; ++c) score[c] += masses[c];
      } else {
        for (int c = 0; c < classes; ++c) score[c] += model.normals[c].computeLogMass(level);
      }
    }
  }

  std::vector<int> labels_;  ///< The classes that have rows.
  std::vector<double> logPriors_;
  std::vector<FeatureModel> features_;
};

}  // namespace

Classifier makeNaiveBayesClassifier() {
  return {
      {.id = "nb",
       .label = "Naive Bayes",
       .task = Task::classify,
       .summary = "Takes the likeliest class, as if the features were independent and normal within each.",
       .source = "John and Langley 1995",
       .steps = {{"Fit",
                  "Round each feature to multiples of h, the mean gap between its values, and fit a "
                  "normal to each class.",
                  "σ ≥ h / 6"},
                 {"Predict", "Multiply a class's prior by each normal's mass around the row's value.",
                  "(n_{c} + 1) Π_{j} P(x_{j} ± h_{j} / 2 | c)"}}},
      fitModel<NaiveBayes>};
}

}  // namespace formicarium
