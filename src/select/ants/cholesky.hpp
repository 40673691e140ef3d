#pragma once

#include <span>
#include <vector>

namespace formicarium {

/// Storage for a symmetric positive definite matrix A with some columns B beside it, and the work of finding
/// trace(Bᵀ A⁻¹ B). A colony needs thousands of these, most of them tiny. Eigen's solver would spend more
/// time setting up than solving, and does not vectorise doubles in WebAssembly.
class CholeskyTrace {
 public:
  /// Makes A `size` × `size` and B `size` × `columns`, all zero.
  void reset(int size, int columns);

  /// Row i of A, which is read only from the diagonal on, and then row i of B.
  std::span<double> getRow(int i) {
    return std::span(values_).subspan(static_cast<std::size_t>(i) * stride_, stride_);
  }

  /// Factors A in place. Pivots are clamped to at least `minPivot`.
  double solve(double minPivot);

 private:
  int size_ = 0;
  int columns_ = 0;
  int stride_ = 0;
  std::vector<double> values_;
};

}  // namespace formicarium
