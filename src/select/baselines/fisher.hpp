#pragma once

#include "select/model/base_selector.hpp"

namespace formicarium {

/// The Fisher score (as in Gu, Li and Han, UAI 2011), which SelectionProblem computes for every method.
SelectMethod makeFisherMethod();

}  // namespace formicarium
