#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/matrix.hpp"

// How far two partitions of the same rows agree. Each index takes their contingency table.

namespace formicarium {

/// Classes × clusters. Rows whose class is negative have none, and are left out.
Matrix<int> computeContingencyTable(std::span<const int> classes, int classCount, std::span<const int> labels,
                                    int k);

/// Hubert and Arabie's corrected (adjusted) Rand index: 1 for equal partitions, and about 0 by chance.
double computeAdjustedRandIndex(const Matrix<int>& counts);

/// Mutual information over the arithmetic mean of the two entropies.
double computeNormalisedMutualInformation(const Matrix<int>& counts);

/// For each class, its largest Jaccard index with any cluster. Absent for a class without rows.
std::vector<std::optional<double>> computeBestJaccardIndices(const Matrix<int>& counts);

/// Rows outside their cluster's majority class.
int countMisclassifiedRows(const Matrix<int>& counts);

}  // namespace formicarium
