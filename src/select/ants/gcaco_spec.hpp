#pragma once

#include "base/settings.hpp"

// The settings, presets and steps of the two colonies that walk the grouped graph.

namespace formicarium {

MethodSpec makeGcacoSpec();
MethodSpec makeGcacoPlusSpec();

}  // namespace formicarium
