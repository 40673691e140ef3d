#pragma once

#include <string>
#include <vector>

#include "data/table.hpp"

namespace formicarium {

/// The largest coordinate whose square is well inside the range of a float.
inline constexpr double maxFloatCoordinate = 1e15;
/// The largest coordinate of any point.
inline constexpr double maxCoordinate = 1e30;

/// One axis of the space that the means family works in.
struct PointAxis {
  std::string name;   ///< The column's, or "column=category" for an indicator.
  int column = 0;     ///< In the table.
  int category = -1;  ///< The category or option that it indicates; -1 if numeric or ordinal.
  double mean = 0;
  double deviation = 0;
  double unit = 1;  ///< The deviation, for z-scores; otherwise 1.

  double origin = 0;         ///< The value whose coordinate is 0.
  double roundingError = 0;  ///< Bound on the float rounding error of a decoded value near 0.

  double encode(double value) const { return (value - origin) / unit; }
  /// Returns the value in the table's units. Values within `roundingError` of 0 become 0.
  double decode(double coordinate) const;
  /// Returns the unencoded value of each row of `table`, with NaN for a missing cell.
  std::vector<double> getValues(const Table& table) const;
};

/// Turns a table's features into points. A missing value becomes its column's mean, and then each axis is
/// z-scored, or only centred, which changes no distance and keeps floats accurate. A two-valued categorical
/// column becomes one 0/1 axis, and a larger one an indicator for each category. A multi-select column
/// has an indicator for each option, and an ordinal column one axis of its `numbers`.
struct PointEncoding {
  std::vector<PointAxis> axes;
  std::vector<Column> sources;  ///< The table's columns without their cells, by index.
  int filledCells = 0;
  bool scaled = true;

  /// Rows × axes for other rows, whose columns are matched by name. A category that the fitted table does not
  /// have sets no indicator, and is counted in `unseen`.
  Matrix<double> encode(const Table& rows, int& unseen) const;

  /// What was done to the table, in sentences.
  std::vector<std::string> getNotes() const;
};

struct EncodedPoints {
  PointEncoding encoding;
  /// Rows × axes, then zeros up to a multiple of four, for SIMD.
  Matrix<float> points;
  /// Rows × axes. Replaces `points`, which is then empty, if floats cannot resolve the table's values.
  Matrix<double> precisePoints;
};

EncodedPoints encodePoints(const Table& table, bool scaled);

}  // namespace formicarium
