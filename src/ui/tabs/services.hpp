#pragma once

#include "ui/platform/browser.hpp"
#include "ui/state/commands.hpp"

namespace formicarium::ui {

/// Calls `Service` after the current frame, and shows a notice if it fails.
template <class Service>
void startService(const typename Service::Argument& argument) {
  browser::await<Service>(argument, [](Done) {}, showNotice);
}

}  // namespace formicarium::ui
