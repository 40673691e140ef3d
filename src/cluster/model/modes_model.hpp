#pragma once

#include <memory>

#include "cluster/model/clustering.hpp"

namespace formicarium {

/// Centres that hold one category for each attribute. A distance is the number of attributes that differ.
std::shared_ptr<const CentreModel> makeModesModel(std::shared_ptr<const CategorySpace> space);

/// Returns the rows of `codes` × clusters of distances, match costs included.
Matrix<double> computeModeDistances(const Matrix<int>& codes, const Centres& centres);

}  // namespace formicarium
