#include "ui/tabs/setting_controls.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "base/validation.hpp"
#include "ui/state/commands.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

/// The discrete values of a slider.
struct SliderSteps {
  double low, step;
  int count, decimals;

  explicit SliderSteps(const SettingSpec& setting) {
    const Range range = setting.slider.value_or(setting.valid);
    const double span = range.high - range.low;
    step = std::pow(10.0, std::floor(std::log10(span / 25)));
    if (setting.kind == SettingKind::integer) step = std::max(step, 1.0);
    low = std::floor(range.low / step + 1e-9) * step;
    count = static_cast<int>(std::lround((range.high - low) / step));
    decimals = std::max(0, -static_cast<int>(std::lround(std::log10(step))));
  }
};

WidgetInfo makeWidgetInfo(const SettingSpec& setting, std::string_view suffix = {}) {
  return {fmt::format("setting.{}{}", setting.id, suffix), setting.label, setting.help};
}

/// Draws the label, on as many lines as it needs, and returns a box of `valueWidth` at its right.
Rect drawLabelRow(Panel& panel, const SettingSpec& setting, float valueWidth) {
  const float labelWidth = panel.getWidth() - valueWidth;
  Rect row = panel.allocateRow(measureParagraphHeight(setting.label, labelWidth) + 4);
  const Rect label = row.cutLeft(labelWidth);
  drawParagraph(label.inset(0, 2), setting.label);
  showHelpTooltip(label, setting.help);
  return row.cutBottom(getLineHeight(Font::body) + 4);
}

std::optional<std::string> drawNumberControl(Panel& panel, const SettingSpec& setting,
                                             const std::string& value, const std::string& chosen) {
  const SliderSteps sliderSteps(setting);
  const double number = std::strtod(value.c_str(), nullptr);
  const bool automatic = number == 0 && !setting.zeroMeans.empty();
  std::string shown = fmt::format("{:.{}f}", number, sliderSteps.decimals);
  if (std::strtod(shown.c_str(), nullptr) != number) shown = value;
  if (automatic) shown = chosen.empty() ? setting.zeroMeans : chosen;

  const Rect valueBox = drawLabelRow(panel, setting, std::max(measureTextWidth(shown, Font::bold) + 6, 26.F));
  std::optional<std::string> entered = drawField(valueBox, makeWidgetInfo(setting, ".value"), shown, true);
  if (entered && !setting.zeroMeans.empty() && (entered->empty() || *entered == setting.zeroMeans))
    entered = "0";
  const double at = automatic ? std::strtod(chosen.c_str(), nullptr) : number;
  const auto position = static_cast<float>(std::round(1e3 * (at - sliderSteps.low) / sliderSteps.step) / 1e3);
  WidgetInfo name = makeWidgetInfo(setting);
  name.help.clear();  // The label explains it; a tooltip here would cover the next control during a drag.
  if (const auto step = drawSlider(panel.allocateRow(24), name, position, sliderSteps.count, shown)) {
    const double requested =
        std::clamp(sliderSteps.low + *step * sliderSteps.step, setting.valid.low, setting.valid.high);
    entered = fmt::format("{:.10g}", requested);
  }
  return entered;
}

std::optional<std::string> drawSeedControl(Panel& panel, const SettingSpec& setting,
                                           const std::string& value) {
  Rect row = panel.allocateRow(32);
  const Rect nextSeedBox = row.cutRight(32).translate({6, 0});
  const Rect label = drawText(row, setting.label);
  showHelpTooltip(label, setting.help);
  auto entered = drawField({label.right + 40, row.top + 3, row.right, row.bottom - 3},
                           makeWidgetInfo(setting, ".value"), value, true);
  if (drawIconButton(nextSeedBox, {"setting.seed", "Try the next seed"}, Icon::dice)) {
    entered = std::to_string((std::strtoll(value.c_str(), nullptr, 10) + 1) %
                             static_cast<long long>(setting.valid.high + 1));
  }
  return entered;
}

std::optional<std::string> drawUncheckedControl(Panel& panel, const SettingSpec& setting,
                                                const std::string& value, const std::string& chosen) {
  if (setting.id == "seed") return drawSeedControl(panel, setting, value);
  switch (setting.kind) {
    case SettingKind::toggle: {
      const Rect box = drawLabelRow(panel, setting, 42);
      if (drawToggle(box, makeWidgetInfo(setting), value == "on")) return value == "on" ? "off" : "on";
      return std::nullopt;
    }
    case SettingKind::choice:
      drawLabelRow(panel, setting, 0);
      return drawDropdown(panel.allocateRow(36).inset(0, 1), makeWidgetInfo(setting), setting.choices, value);
    case SettingKind::text:
      drawLabelRow(panel, setting, 0);
      return drawField(panel.allocateRow(36).inset(0, 1), makeWidgetInfo(setting), value);
    default:
      return drawNumberControl(panel, setting, value, chosen);
  }
}

bool drawPresetControl(Panel& panel, const MethodSpec& method, SettingValues& overrides) {
  if (method.presets.empty()) return false;
  // Adds a preset for the defaults if the method has none.
  static const Preset standard{"standard", "Standard", "The default settings."};
  std::vector<Preset> presets = method.presets;
  if (std::ranges::none_of(presets, [](const Preset& preset) { return preset.values.empty(); }))
    presets.insert(presets.begin(), standard);
  const auto withPreset = [&](const std::string& id) {
    SettingValues values;
    if (id != standard.id) values["preset"] = id;
    if (overrides.contains("seed")) values["seed"] = overrides["seed"];
    return values;
  };
  std::vector<Choice> choices;
  const Preset* current = nullptr;
  for (const Preset& preset : presets) {
    choices.push_back({preset.id, preset.label});
    if (Settings(method, withPreset(preset.id)).getValues() == Settings(method, overrides).getValues())
      current = &preset;
  }
  const WidgetInfo name{"preset", "Preset", current ? current->help : "Sets all the settings below at once."};
  float width = 0;
  for (const Choice& choice : choices) width += measureTextWidth(choice.label, Font::noteBold) + 12;
  const auto picked =
      width <= panel.getWidth()
          ? drawSegments(panel.allocateRow(32), name, choices, current ? current->id : "")
          : drawDropdown(panel.allocateRow(34), name, choices, current ? current->id : "Your own settings");
  panel.addGap(12);
  if (picked) overrides = withPreset(*picked);
  return picked.has_value();
}

}  // namespace

std::optional<std::string> drawSettingControl(Panel& panel, const SettingSpec& setting,
                                              const std::string& value, const std::string& chosen) {
  const std::optional<std::string> entered = drawUncheckedControl(panel, setting, value, chosen);
  panel.addGap(8);
  if (!entered) return std::nullopt;
  if (const std::optional<std::string> validationError = findValidationError(setting, *entered)) {
    showNotice(*validationError);
    return std::nullopt;
  }
  const std::string checked = validateValue(setting, *entered);
  return checked == value ? std::nullopt : std::optional(checked);
}

bool drawMethodControls(Panel& panel, const MethodSpec& method, SettingValues& overrides,
                        const SettingValues& chosen) {
  bool changed = drawPresetControl(panel, method, overrides);
  const Settings settings(method, overrides);
  const auto drawMatchingSettings = [&](auto requested) {
    for (const SettingSpec& setting : method.settings) {
      if (!requested(setting)) continue;
      const std::string resolvedValue = chosen.contains(setting.id) ? chosen.at(setting.id) : "";
      if (const auto value =
              drawSettingControl(panel, setting, settings.getText(setting.id), resolvedValue)) {
        overrides[setting.id] = *value;
        changed = true;
      }
    }
  };
  const auto isSeed = [](const SettingSpec& setting) { return setting.id == "seed"; };
  const auto isFurther = [&](const SettingSpec& setting) { return !setting.primary && !isSeed(setting); };
  drawMatchingSettings([&](const SettingSpec& setting) { return setting.primary && !isSeed(setting); });
  if (std::ranges::any_of(method.settings, isFurther)) {
    const std::string sectionId = "more-settings";
    if (drawDisclosure(panel.allocateRow(30), {sectionId, "More settings"}, isSectionExpanded(sectionId)))
      toggleSection(sectionId);
    panel.addGap(4);
    if (isSectionExpanded(sectionId)) drawMatchingSettings(isFurther);
  }
  drawMatchingSettings(isSeed);
  return changed;
}

}  // namespace formicarium::ui
