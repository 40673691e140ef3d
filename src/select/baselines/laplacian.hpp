#pragma once

#include "select/model/base_selector.hpp"

namespace formicarium {

/// The Laplacian score (He, Cai and Niyogi, NIPS 2005). It does not read the classes.
///
/// Our decisions: the width t of the heat kernel is the mean squared distance over the links; of rows at
/// equal distance the first is the nearer; and a feature that does not vary scores 2, the worst that there
/// is.
SelectMethod makeLaplacianMethod();

}  // namespace formicarium
