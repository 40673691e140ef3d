#pragma once

#include <memory>

#include "ui/tabs/tab.hpp"

namespace formicarium::ui {

std::unique_ptr<Tab> makeLessonsTab();

}  // namespace formicarium::ui
