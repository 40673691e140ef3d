#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace formicarium {

/// A row-major matrix for interfaces and messages. Kernels map Eigen over `values`, so that headers stay
/// light.
template <class T>
struct Matrix {
  int rows = 0;
  int columns = 0;
  std::vector<T> values;

  static Matrix makeFilled(int rows, int columns, const T& value = T{}) {
    return {rows, columns, std::vector<T>(static_cast<std::size_t>(rows) * columns, value)};
  }

  std::span<T> operator[](int row) { return {values.data() + getRowOffset(row), getRowLength()}; }
  std::span<const T> operator[](int row) const { return {values.data() + getRowOffset(row), getRowLength()}; }
  std::size_t byteCount() const { return values.size() * sizeof(T); }
  bool operator==(const Matrix&) const = default;

 private:
  std::size_t getRowLength() const { return static_cast<std::size_t>(columns); }
  std::size_t getRowOffset(int row) const { return static_cast<std::size_t>(row) * getRowLength(); }
};

/// A container's size as an int, the type of every index in the core.
template <class Container>
int getSize(const Container& container) {
  return static_cast<int>(container.size());
}

}  // namespace formicarium
