#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/settings.hpp"

// Returns the validation error of the settings, if any. For the page, which cannot catch exceptions.

namespace formicarium {

std::optional<std::string> findValidationError(const SettingSpec& setting, std::string_view value);
std::optional<std::string> findValidationError(const MethodSpec& method, const SettingValues& given);

}  // namespace formicarium
