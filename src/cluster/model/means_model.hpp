#pragma once

#include <memory>

#include "cluster/model/clustering.hpp"

namespace formicarium {

/// Centres that are points. A distance is a squared Euclidean distance. `space` is the encoding of `table`.
std::shared_ptr<const CentreModel> makeMeansModel(std::shared_ptr<const Table> table,
                                                  std::shared_ptr<const PointSpace> space);

}  // namespace formicarium
