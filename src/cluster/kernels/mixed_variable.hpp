#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "data/table.hpp"

namespace formicarium {

enum class VariableKind { nominal, ordinal, continuous };

/// How numeric and ordinal columns become variables.
enum class NumberEncoding {
  raw,      ///< Continuous, in the table's units.
  zScores,  ///< Continuous, clipped and standardised.
  /// Ordinal if the column has few or heavily tied values. Otherwise continuous: z-scores if it is
  /// multimodal, and normal scores if not.
  normalScores,
  quintiles,  ///< Always ordinal, in five bins if the column has many values. For display.
};

inline bool isAlwaysContinuous(NumberEncoding encoding) {
  return encoding == NumberEncoding::raw || encoding == NumberEncoding::zScores;
}

/// One column, or one option of a multi-select column, as the methods for mixed tables see it. An encoded
/// value is a level's index, or a coordinate for a continuous variable.
struct MixedVariable {
  /// The encoded value of a missing cell. Unlike NaN, it equals itself.
  static constexpr double missingValue = -INFINITY;

  std::string name;  ///< The column's, or "column=option".
  int option = -1;   ///< Negative unless the column is multi-select.
  VariableKind kind = VariableKind::nominal;
  bool isNumeric = false;  ///< The column holds numbers.
  bool isRanked = false;   ///< Its numbers were replaced by normal scores or bins.
  int clippedCount = 0;    ///< The number of extreme values that encoding clips.

  std::vector<std::string> levels;  ///< Empty for a continuous variable of a numeric column.
  std::vector<double> shares;       ///< Each level's share of the observed cells.
  std::vector<double> scores;       ///< Each ordinal level's standardised index.
  std::vector<double> levelMeans;   ///< The mean of the numbers in each level.
  /// Ascending source values: the boundaries between levels, or the knots of a continuous variable's
  /// piecewise linear encoding. Without knots, that encoding is the identity.
  std::vector<double> knots;
  std::vector<double> encodedKnots;

  int source = 0;  ///< The index in `MixedSpace::sources`. That class also sets the next two.
  int firstSlot = 0;
  int firstDimension = 0;  ///< In the embedding.

  bool isContinuous() const { return kind == VariableKind::continuous; }
  int levelCount() const { return getSize(levels); }
  /// Returns the number of free parameters in one cluster's distribution.
  int countFreeParameters() const;
  /// Returns each cell as a number or an index into `levels`, or NaN if it is missing or unmatched. `column`
  /// has the fitted column's type and categories.
  std::vector<double> readCells(const Column& column) const;
  /// Encodes a value from `readCells`.
  double encode(double value) const;
  /// The inverse of `encode`, for a continuous variable.
  double decode(double coordinate) const;
  /// Formats an encoded value in the table's terms.
  std::string formatValue(double encoded) const;
};

/// Returns one variable, or one for each option of a multi-select column.
std::vector<MixedVariable> fitVariables(const Column& column, NumberEncoding encoding);

}  // namespace formicarium
