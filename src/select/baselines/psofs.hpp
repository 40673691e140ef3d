#pragma once

#include "select/model/base_selector.hpp"

namespace formicarium {

/// Particle swarm selection: PSO(4-2) of Xue, Zhang and Browne (Applied Soft Computing 18, 2014).
///
/// Our decisions: a position stays in [0, 1]; and a particle that holds more than `size` features stands for
/// its `size` highest, and one that holds none for its highest. Merely rejecting those would leave nothing to
/// search on a wide table, where even the small particles start far above any useful size.
SelectMethod makePsofsMethod();

}  // namespace formicarium
