#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "base/matrix.hpp"

namespace formicarium {

/// Rows, one for each feature, of a matrix that may be too large to hold whole. Ants keep returning to a few
/// features, so rows are made on demand, and the oldest makes way when the budget is spent.
class RowCache {
 public:
  using Fill = std::function<void(int feature, std::span<float> row)>;

  RowCache(int features, int width, Fill fill) : fill_(std::move(fill)), width_(width), rows_(features) {}

  /// Valid until the next call.
  std::span<const float> operator[](int feature) {
    if (rows_[feature].empty()) computeRow(feature);
    return rows_[feature];
  }

 private:
  static constexpr int maxValues = 8 << 20;

  void computeRow(int feature) {
    if (getSize(cachedRows_) < std::max(maxValues / width_, 1)) {
      cachedRows_.push_back(feature);
      rows_[feature].resize(width_);
    } else {
      rows_[feature].swap(rows_[std::exchange(cachedRows_[oldest_], feature)]);
      oldest_ = (oldest_ + 1) % getSize(cachedRows_);
    }
    fill_(feature, rows_[feature]);
  }

  Fill fill_;
  int width_;
  std::vector<std::vector<float>> rows_;
  std::vector<int> cachedRows_;
  int oldest_ = 0;
};

}  // namespace formicarium
