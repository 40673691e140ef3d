#pragma once

#include <memory>

#include "ui/tabs/tab.hpp"

namespace formicarium::ui {

std::unique_ptr<Tab> makeCompareTab();

}  // namespace formicarium::ui
