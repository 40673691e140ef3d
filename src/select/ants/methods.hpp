#pragma once

#include "select/model/base_selector.hpp"

// The ant methods. Each one's file cites its source and lists our decisions.

namespace formicarium {

SelectMethod makeGcacoMethod();
SelectMethod makeGcacoPlusMethod();
SelectMethod makeUfsacoMethod();
SelectMethod makeAcofsMethod();

}  // namespace formicarium
