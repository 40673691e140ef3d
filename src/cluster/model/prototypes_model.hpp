#pragma once

#include <memory>

#include "cluster/model/clustering.hpp"

namespace formicarium {

/// Centres with a mean for each continuous variable and a mode for each nominal one, as encoded values in
/// `Centres::means`. A distance is the squared distance on the former plus `gamma` times the mismatches on
/// the latter. If `gamma` is 0, it is half the mean standard deviation of the continuous variables, or 1
/// without any.
std::shared_ptr<const CentreModel> makePrototypesModel(std::shared_ptr<const MixedSpace> space, double gamma);

}  // namespace formicarium
