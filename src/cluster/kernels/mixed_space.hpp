#pragma once

#include <string>
#include <vector>

#include "cluster/kernels/mixed_variable.hpp"

namespace formicarium {

/// A table encoded for the methods that take any mix of columns.
///
/// Parameters and statistics are indexed by slot. Slot 0 belongs to the cluster itself. A discrete variable
/// has a slot for each level and then one for "missing"; a continuous variable has three.
///
/// In the embedding, a nominal variable has an indicator for each level. Any other has one standardised
/// coordinate, times `coordinateWeight`.
struct MixedSpace {
  /// Makes the mean squared difference in a coordinate 1, as it is for the indicators of two even levels.
  static constexpr double coordinateWeight = 0.7071;

  struct Number {
    int slot = 0;
    float value = 0;
  };

  MixedSpace(const Table& table, NumberEncoding numberEncoding);

  int rowCount() const { return values.rows; }
  int variableCount() const { return getSize(variables); }
  /// Returns rows × variables for another table, whose columns are matched by name. A category that the
  /// fitted table lacks counts as missing, and adds 1 to `unseenCount`.
  Matrix<double> encodeRows(const Table& rows, int& unseenCount) const;
  /// Returns what encoding did to the table, in sentences.
  std::vector<std::string> describeEncoding() const;

  NumberEncoding encoding;
  /// Missing cells are filled, with the mean or the mode. Otherwise they stay `MixedVariable::missingValue`.
  bool fillsMissing = false;
  std::vector<Column> sources;  ///< The features, without their cells.
  std::vector<MixedVariable> variables;
  std::vector<double> fillValues;  ///< The encoded mean or mode of each variable.
  Matrix<double> values;           ///< Rows × variables, encoded.
  std::vector<int> distinctRows;
  int missingCount = 0;
  int slotCount = 1;
  int dimensionCount = 0;

  // The same rows in compressed sparse form, for the mixture kernel. Row i's entries end at index i + 1 of
  // the offsets. A variable's most frequent level is implicit.
  std::vector<int> slotOffsets{0};
  std::vector<int> slots;
  std::vector<int> numberOffsets{0};
  std::vector<Number> numbers;
};

}  // namespace formicarium
