#pragma once

#include <optional>
#include <string>

#include "base/settings.hpp"
#include "ui/widgets/panel.hpp"

namespace formicarium::ui {

/// Draws the control "setting.ID". `chosen` is the resolved value of an automatic setting, if known. Returns
/// a new, validated value; an invalid entry shows a notice instead.
std::optional<std::string> drawSettingControl(Panel& panel, const SettingSpec& setting,
                                              const std::string& value, const std::string& chosen = {});

/// Draws a method's presets, primary settings, "More settings" and seed. `overrides` holds the overrides of
/// the defaults. Returns true if it changed.
bool drawMethodControls(Panel& panel, const MethodSpec& method, SettingValues& overrides,
                        const SettingValues& chosen = {});

}  // namespace formicarium::ui
