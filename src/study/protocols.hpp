#pragma once

#include <string_view>

#include "base/settings.hpp"

namespace formicarium::study {

/// The settings of a study itself, in the same form as a method's.
const MethodSpec& getProtocolSpec(Task task);

/// Null if `method` has no such setting.
const SettingSpec* findSetting(const MethodSpec& method, std::string_view id);

}  // namespace formicarium::study
