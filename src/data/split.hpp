#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "data/table.hpp"

// Dividing rows into a part to learn from and a part to score on. Each class is shared out as evenly as whole
// rows allow, and the rows of one group stay together. A hold-out keeps a class of one row on its larger
// side.

namespace formicarium {

/// Row numbers, in ascending order. Neither side is empty.
struct Split {
  std::vector<int> train;
  std::vector<int> test;

  bool operator==(const Split&) const = default;
};

/// One random split of the rows that have a class, with about `trainFraction` of them for training.
Split makeHoldoutSplit(const Table& table, double trainFraction, Random& random, bool stratified = true);

/// `folds` splits whose test parts cover each row that has a class once. Throws InputError for more folds
/// than there are rows, or groups.
std::vector<Split> makeKFoldSplits(const Table& table, int folds, Random& random, bool stratified = true);

/// The same for bare classes, numbered from 0. With fewer rows than `folds`, each row is a fold.
std::vector<Split> makeKFoldSplits(std::span<const int> classes, int folds, Random& random);

}  // namespace formicarium
