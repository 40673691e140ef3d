#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/indices.hpp"
#include "data/category_encoding.hpp"
#include "data/point_encoding.hpp"

namespace formicarium {

/// Clusters × attributes: a category's code for each.
using Modes = Matrix<int>;

/// Returns the first of each set of equal rows. `cells` holds no NaN.
std::vector<int> findDistinctRows(const Matrix<double>& cells);

/// A table prepared for the modes family. Equal rows share one pattern, and so share their work.
struct CategorySpace {
  CategorySpace(const Table& table, int bins);

  int rowCount() const { return getSize(patternByRow); }
  int patternCount() const { return patterns.rows; }
  int attributeCount() const { return patterns.columns; }
  /// A row's category for each attribute.
  std::span<const int> getRow(int index) const { return patterns[patternByRow[index]]; }
  /// Every category of every attribute has a slot.
  int slotCount() const { return firstSlot.back(); }

  CategoryEncoding encoding;
  Matrix<int> patterns;  ///< Distinct rows × attributes.
  std::vector<int> patternByRow;
  std::vector<int> firstRow;          ///< Of each pattern.
  std::vector<double> sampleWeights;  ///< The number of rows with each pattern.
  std::vector<int> firstSlot;         ///< Of each attribute, and then the number of slots.

  // The same patterns in the kernels' layouts.
  Matrix<std::uint8_t> lowBytes;  ///< Attributes × patterns, padded to a multiple of 16.
  std::vector<int>
      mostFrequentSlot;  ///< Each attribute's commonest category, whose weight is derived by subtraction.
  /// For each pattern: its number, how many of its slots are not the most frequent ones, and those slots.
  /// Short entries come first, so that the processor can predict each one's length.
  std::vector<int> otherSlots;
};

/// A table prepared for the means family.
struct PointSpace {
  PointSpace(const Table& table, bool scaled);

  int rowCount() const { return points.rows + precisePoints.rows; }
  /// True if the coordinates are in `precisePoints`, so that the float kernels do not apply.
  bool isPrecise() const { return precisePoints.rows > 0; }
  double getCoordinate(int row, int axis) const {
    return isPrecise() ? precisePoints[row][axis] : points[row][axis];
  }
  int axisCount() const { return getSize(encoding.axes); }

  PointEncoding encoding;
  Matrix<float> points;          ///< Rows × axes, padded with zeros.
  Matrix<double> precisePoints;  ///< Rows × axes. Exactly one of the two matrices is filled.
  std::vector<int> firstRow;     ///< Of each distinct point.
  double sumOfSquares = 0;
};

}  // namespace formicarium
