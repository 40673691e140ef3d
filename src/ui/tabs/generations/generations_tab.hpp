#pragma once

#include <memory>

#include "ui/tabs/tab.hpp"

namespace formicarium::ui {

std::unique_ptr<Tab> makeGenerationsTab();

}  // namespace formicarium::ui
