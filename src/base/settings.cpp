#include "base/settings.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace formicarium {
namespace {

std::optional<double> parseNumber(std::string_view text) {
  double number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = fast_float::from_chars(text.data(), end, number);
  if (error != std::errc{} || stop != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

template <class Item>
std::string formatIds(const std::vector<Item>& items, std::string_view conjunction) {
  std::vector<std::string> ids;
  ids.reserve(items.size());
  for (const Item& item : items) ids.push_back(item.id);
  return ids.empty() ? "none" : formatList(ids, conjunction);
}

std::string validateNumber(const SettingSpec& setting, std::string_view value) {
  const bool whole = setting.kind == SettingKind::integer;
  const std::optional<double> number = parseNumber(value);
  if (!number || *number < setting.valid.low || *number > setting.valid.high ||
      (whole && *number != std::floor(*number))) {
    throwInputError("numberOutOfRange", "{} must be {} from {} to {}, not \"{}\".", setting.id,
                    whole ? "a whole number" : "a number", setting.valid.low, setting.valid.high, value);
  }
  return fmt::format("{}", *number + 0.0);  // Adding zero turns -0 into 0.
}

const Preset& findPreset(const MethodSpec& method, std::string_view id) {
  const auto preset = std::ranges::find(method.presets, id, &Preset::id);
  if (preset == method.presets.end()) {
    throwInputError("unknownPreset", "{} has no preset \"{}\". Its presets: {}.", method.id, id,
                    formatIds(method.presets, "and"));
  }
  return *preset;
}

}  // namespace

SettingSpec makeSeedSetting() {
  return {.id = "seed",
          .label = "Seed",
          .help = "Fixes every random draw: the same seed gives the same run on any machine.",
          .kind = SettingKind::integer,
          .initial = "1",
          .valid = {0, 2147483647}};
}

std::string validateValue(const SettingSpec& setting, std::string_view value) {
  switch (setting.kind) {
    case SettingKind::integer:
    case SettingKind::real:
      return validateNumber(setting, value);
    case SettingKind::choice:
      if (std::ranges::find(setting.choices, value, &Choice::id) == setting.choices.end()) {
        throwInputError("invalidChoice", "{} must be {}, not \"{}\".", setting.id,
                        formatIds(setting.choices, "or"), value);
      }
      break;
    case SettingKind::toggle:
      if (value == "on" || value == "true") return "on";
      if (value == "off" || value == "false") return "off";
      throwInputError("invalidToggle", "{} must be on or off, not \"{}\".", setting.id, value);
    case SettingKind::text:
      break;
  }
  return std::string(value);
}

Settings::Settings(const MethodSpec& method, const SettingValues& given) {
  for (const SettingSpec& setting : method.settings) values_[setting.id] = setting.initial;
  const auto apply = [&](const SettingValues& values) {
    for (const auto& [id, value] : values) {
      if (id == "preset") continue;
      const auto setting = std::ranges::find(method.settings, id, &SettingSpec::id);
      if (setting != method.settings.end()) {
        values_[id] = validateValue(*setting, value);
      } else if (id == "seed") {
        validateValue(makeSeedSetting(),
                      value);  // A method without chance takes any seed, so that studies need not ask.
      } else {
        throwInputError("unknownSetting", "{} has no setting \"{}\". Its settings: {}.", method.id, id,
                        formatIds(method.settings, "and"));
      }
    }
  };
  if (const auto preset = given.find("preset"); preset != given.end()) {
    apply(findPreset(method, preset->second).values);
  }
  apply(given);
}

const std::string& Settings::getText(std::string_view id) const {
  const auto found = values_.find(id);
  if (found == values_.end())
    throw std::logic_error(fmt::format("Settings: id \"{}\" is not declared in the method's spec.", id));
  return found->second;
}

double Settings::getReal(std::string_view id) const {
  const std::optional<double> number = parseNumber(getText(id));
  if (!number) throw std::logic_error(fmt::format("Settings: the value of \"{}\" is not numeric.", id));
  return *number;
}

int Settings::getInteger(std::string_view id) const { return static_cast<int>(getReal(id)); }

bool Settings::getBool(std::string_view id) const { return getText(id) == "on"; }

std::uint32_t Settings::getSeed() const { return static_cast<std::uint32_t>(getReal("seed")); }

}  // namespace formicarium
