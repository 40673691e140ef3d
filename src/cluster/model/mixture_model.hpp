#pragma once

#include <memory>

#include "cluster/model/clustering.hpp"
#include "cluster/model/mixture_fit.hpp"

namespace formicarium {

/// Centres that are the components of a mixture, in `Centres::means` as mixture_fit.hpp lays them out. A
/// distance is −ln(weight × density), and memberships are posterior probabilities.
std::shared_ptr<const CentreModel> makeMixtureModel(std::shared_ptr<const MixedSpace> space,
                                                    MixturePrior prior);

}  // namespace formicarium
