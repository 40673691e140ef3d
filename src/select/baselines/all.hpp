#pragma once

#include "select/model/base_selector.hpp"

namespace formicarium {

/// No selection: the baseline against which selectors are measured.
SelectMethod makeAllMethod();

}  // namespace formicarium
