#pragma once

#include <algorithm>
#include <vector>

#include "base/matrix.hpp"
#include "data/samples.hpp"

namespace formicarium {

/// The class with the most votes; ties go to the lowest index.
template <class Votes>
int argmax(const Votes& votes) {
  return static_cast<int>(std::ranges::max_element(votes) - votes.begin());
}

/// The winner of each row of `votes`, which is rows × classes.
template <class Vote>
std::vector<int> argmaxRows(const Matrix<Vote>& votes) {
  std::vector<int> winners(votes.rows);
  for (int row = 0; row < votes.rows; ++row) winners[row] = argmax(votes[row]);
  return winners;
}

/// The rows of each class.
inline std::vector<std::vector<int>> groupRowsByClass(const Samples& samples) {
  std::vector<std::vector<int>> rows(samples.classes);
  for (int row = 0; row < getSize(samples.y); ++row) rows[samples.y[row]].push_back(row);
  return rows;
}

}  // namespace formicarium
