#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/samples.hpp"
#include "data/table.hpp"

// Preparing a table for selectors and classifiers, as in Moradi and Rostami (2015): a missing value becomes
// the mean, then s(v) = 1 / (1 + exp(−(v − mean) / sd)), with the deviation dividing by n.
//
// Our decisions: a feature that is constant in the fitted rows is 0.5 in every row. A categorical column with
// two values is one 0/1 feature, and a larger one has an indicator for each value, as a multi-select
// column has for each option; these are then filled and scaled like any other. An ordinal column is one
// feature, of its `numbers`. Which features exist depends on the table's columns and categories, never on the
// rows fitted, so a feature has the same number in every split. Extreme outliers (data/outliers.hpp) are
// excluded from the mean and deviation, and so scale to 0 or 1; included, they would compress all other
// values of the feature into a few floats.

namespace formicarium {

/// The rows that have a class; all of them when the table has no class column.
std::vector<int> getUsableRows(const Table& table);

/// What scaling will do to a table, for telling the user.
struct ScalingReport {
  int rows = 0;
  int rowsWithoutClass = 0;  ///< Left out.
  int features = 0;
  int filledValues = 0;     ///< Missing cells in the feature columns of the rows kept.
  int expandedColumns = 0;  ///< Categorical columns that become indicators.
  int indicators = 0;       ///< How many features those become.
};

ScalingReport reportScaling(const Table& table);

/// Returns the names of the feature columns that contain extreme outliers, in the usable rows.
std::vector<std::string> findColumnsWithOutliers(const Table& table);

/// Each feature's name: its column's, or `column=value` for an indicator.
std::vector<std::string> getFeatureNames(const Table& table);

/// Each feature's index in `table.columns`.
std::vector<int> getFeatureColumns(const Table& table);

/// Means and deviations, fitted on some rows and applied to any.
class Scaling {
 public:
  /// Reads only `rows`. Throws InputError for a table without features or rows, and one too large to scale.
  Scaling(const Table& table, std::span<const int> rows);

  /// `rows` of the table that was fitted, which must all have a class if the table has a class column.
  Samples transform(const Table& table, std::span<const int> rows) const;

  /// A value's z-score is (value × unit − mean) × inverseDeviation.
  struct Moments {
    double unit = 1;  ///< A power of two that keeps the squares of huge or tiny values in range.
    double mean = 0;
    double inverseDeviation = 0;  ///< 0 for a constant feature.
  };

 private:
  std::vector<Moments> moments_;  ///< One per feature.
};

/// All usable rows, scaled by their own means and deviations.
Samples scaleAll(const Table& table);

/// Copies of some features, or some rows, in the order given.
Samples selectFeatures(const Samples& samples, std::span<const int> features);
Samples selectRows(const Samples& samples, std::span<const int> rows);

}  // namespace formicarium
