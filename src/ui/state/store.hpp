#pragma once

#include "ui/state/app_state.hpp"

namespace formicarium::ui {

/// For the commands only: src/layers.cmake rejects an include of this file from outside its directory.
AppState& getMutableState();

}  // namespace formicarium::ui
