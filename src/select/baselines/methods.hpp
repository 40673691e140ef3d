#pragma once

#include <vector>

#include "select/model/base_selector.hpp"

namespace formicarium {

/// The selectors without ants: the two baselines, then the filters, then the wrappers.
std::vector<SelectMethod> makeBaselineMethods();

}  // namespace formicarium
