#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "classify/min_max_scaler.hpp"

namespace formicarium {

/// A column's range and its number of distinct values, found without sorting. It keeps its buffers from one
/// column to the next.
class ColumnScan {
 public:
  explicit ColumnScan(int rows);

  /// `values` has one for each row, and there must be some.
  void scan(std::span<const float> values);

  float getMin() const { return extremes_.low; }
  float getMax() const { return extremes_.high; }
  int distinctCount() const { return distinct_; }
  /// The rows whose value is not the least, which are few in a sparse column.
  std::span<const int> getRowsAboveMin() const { return std::span(rows_).first(above_); }

 private:
  int countDistinct(std::span<const float> values);

  MinMax extremes_;
  int distinct_ = 0;
  int above_ = 0;
  std::vector<int> rows_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace formicarium
