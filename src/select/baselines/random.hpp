#pragma once

#include "select/model/base_selector.hpp"

namespace formicarium {

/// A uniform draw: the baseline that says whether a method knows anything.
SelectMethod makeRandomMethod();

}  // namespace formicarium
