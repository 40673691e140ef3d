#include <fmt/format.h>

#include <algorithm>

#include "base/matrix.hpp"
#include "ui/state/commands.hpp"
#include "ui/tabs/compare/setup.hpp"
#include "ui/tabs/data_set_picker.hpp"
#include "ui/tabs/setting_controls.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr const char* moreSettingsSection = "study.more-settings";

void drawLabel(Panel& panel, const WidgetInfo& name) {
  const Rect row = panel.allocateRow(24);
  showHelpTooltip(drawText(row, name.label, {Font::note, getTheme().muted}), name.help);
}

struct CheckboxItem {
  std::string id;
  std::string label;
  std::string aside;
  std::string help;
};

/// Draws a dropdown of checkboxes. `noun` is the unit in the count of selected items.
void drawCheckboxList(Panel& panel, const WidgetInfo& name, std::string_view noun,
                      const std::vector<CheckboxItem>& items, std::vector<std::string>& chosen) {
  drawLabel(panel, name);
  std::vector<std::string> labels;
  for (const CheckboxItem& item : items) {
    if (std::ranges::find(chosen, item.id) != chosen.end()) labels.push_back(item.label);
  }
  std::string shown = labels.empty() ? "None" : formatList(labels);
  if (labels.size() > 1 && measureTextWidth(shown) > panel.getWidth() - 36)
    shown = formatCount(getSize(labels), noun);
  const Rect face = panel.allocateRow(36);
  if (drawDropdownFace(face, name, shown)) openPopup(name.id);
  drawPopup(name.id, face, items.front().aside.empty() ? 280 : 420, [&](Panel& list) {
    for (const CheckboxItem& item : items) {
      const bool on = std::ranges::find(chosen, item.id) != chosen.end();
      Rect row = list.allocateRow(30).inset(4, 0);
      drawText(row.cutRight(measureTextWidth(item.aside, Font::note) + 2), item.aside,
               {Font::note, getTheme().muted});
      if (!drawCheckbox(row, {name.id + "." + item.id, item.label, item.help}, on)) continue;
      if (on) {
        std::erase(chosen, item.id);
      } else {
        chosen.push_back(item.id);
      }
    }
    if (drawButton(list.allocateRow(32).inset(4, 0), {name.id + ".none", "Untick all", "", chosen.empty()},
                   ButtonStyle::link))
      chosen.clear();
  });
  panel.addGap(6);
}

std::vector<CheckboxItem> listMethods(Task task) {
  std::vector<CheckboxItem> items;
  for (const MethodSpec& method : getMethods()) {
    if (method.task == task) items.push_back({method.id, method.label, "", method.summary});
  }
  return items;
}

std::vector<CheckboxItem> listDataItems() {
  std::vector<CheckboxItem> items;
  for (const DataSet& data : getDataSets()) {
    items.insert(data.own ? items.begin() : items.end(), {data.id, data.title, formatSize(data), data.about});
  }
  return items;
}

/// Returns about five round values across the slider's range.
std::vector<double> getDefaultSweepValues(const SettingSpec& setting) {
  if (setting.id == "size") return {2, 5, 10, 15, 20, 30};
  if (setting.id == "k") return {2, 3, 4, 5, 6, 7, 8};
  const auto [low, high] = setting.slider.value_or(setting.valid);
  std::string list;
  for (int step = 0; step <= 4; ++step) {
    const double value = low + (high - low) * step / 4;
    list += fmt::format("{:.3g},", setting.kind == SettingKind::integer ? std::round(value) : value);
  }
  return parseValues(list, setting);
}

void drawSweep(Panel& panel, const StudyMenu& menu, StudySetup& setup) {
  const std::vector<SettingSpec> settings = getSweepableSettings(setup);
  if (menu.getTemplate(setup).source.empty()) {
    const WidgetInfo name{"sweep", "Sweep a setting",
                          "Runs the study at several values of one setting, and plots the results."};
    std::vector<Choice> choices{{"none", "None"}};
    for (const SettingSpec& setting : settings) choices.push_back({setting.id, setting.label});
    drawLabel(panel, name);
    if (const auto picked =
            drawDropdown(panel.allocateRow(36), name, choices, setup.sweep.empty() ? "none" : setup.sweep)) {
      setup.sweep = *picked;
      setup.values.clear();
    }
    panel.addGap(6);
  }
  const auto sweptSetting = std::ranges::find(settings, setup.sweep, &SettingSpec::id);
  if (sweptSetting == settings.end()) {
    setup.sweep.clear();
    return;
  }
  if (setup.values.empty()) setup.values = getDefaultSweepValues(*sweptSetting);
  const WidgetInfo name{"sweep.values", "Values to try", sweptSetting->help};
  drawLabel(panel, name);
  if (const auto typed = drawField(panel.allocateRow(36), name, formatValues(setup.values, ", "))) {
    if (std::vector<double> values = parseValues(*typed, *sweptSetting); !values.empty()) {
      setup.values = std::move(values);
    } else {
      showNotice(fmt::format(
          "A sweep of {} takes two or more {} from {} to {}, with commas between, not \"{}\".",
          sweptSetting->id, sweptSetting->kind == SettingKind::integer ? "whole numbers" : "numbers",
          sweptSetting->valid.low, sweptSetting->valid.high, *typed));
    }
  }
  panel.addGap(6);
}

void drawSetting(Panel& panel, const SettingSpec& setting, StudySetup& setup) {
  const auto overrides = setup.settings.find(setting.id);
  const auto value = drawSettingControl(
      panel, setting, overrides == setup.settings.end() ? setting.initial : overrides->second);
  if (value) setup.settings[setting.id] = *value;
  if (value == setting.initial) setup.settings.erase(setting.id);
}

void drawMethodSettings(Panel& panel, StudySetup& setup) {
  for (const std::string& method : setup.methods) {
    const std::vector<SettingSpec> settings = getMethodSettings(method);
    if (settings.empty()) continue;
    const bool open = getPresentation().expandedStudyMethod == method;
    if (drawDisclosure(
            panel.allocateRow(30),
            {"settings-of." + method, findMethodSpec(method)->label, "This method's own settings."}, open)) {
      setExpandedStudyMethod(open ? "" : method);
    }
    for (const SettingSpec& setting : settings) {
      if (open && setting.id != method + "." + setup.sweep) drawSetting(panel, setting, setup);
    }
  }
}

void drawSettings(Panel& panel, const StudyMenu& menu, StudySetup& setup) {
  std::vector<SettingSpec> settings = menu.getSharedSettings(setup);
  const bool folds = setup.settings.contains("folds");
  std::erase_if(settings, [&](const SettingSpec& setting) {
    return setting.id == setup.sweep ||
           (folds ? setting.id == "splits" || setting.id == "train-share" : setting.id == "repeats");
  });
  for (const SettingSpec& setting : settings) {
    if (setting.primary) drawSetting(panel, setting, setup);
  }
  if (drawDisclosure(panel.allocateRow(30), {"more-settings", "More settings"},
                     isSectionExpanded(moreSettingsSection)))
    toggleSection(moreSettingsSection);
  panel.addGap(4);
  for (const SettingSpec& setting : settings) {
    if (isSectionExpanded(moreSettingsSection) && !setting.primary && setting.id != "seed")
      drawSetting(panel, setting, setup);
  }
  if (isSectionExpanded(moreSettingsSection)) drawMethodSettings(panel, setup);
  drawSetting(panel, settings.back(), setup);
}

}  // namespace

void drawStudyChoice(Panel& panel, const StudyMenu& menu, StudySetup& setup) {
  const StudyTemplate& current = menu.getTemplate(setup);
  const WidgetInfo name{"study", "Study", "One of the two papers' experiments, or a comparison of your own."};
  drawLabel(panel, name);
  const Rect card = panel.allocateRow(56);
  if (drawDropdownFace(card, name, current.label,
                       current.source.empty() ? "Your own design" : current.source))
    openPopup(name.id);
  drawPopup(name.id, card, 420, [&](Panel& list) {
    const std::string* category = nullptr;
    for (const StudyTemplate& entry : menu.templates) {
      if (category == nullptr || *category != entry.source) {
        drawText(list.allocateRow(30).inset(6, 0), entry.source.empty() ? "Your own design" : entry.source,
                 {Font::noteBold, getTheme().muted});
      }
      category = &entry.source;
      if (!drawOption(list, {"study." + entry.setup.study, entry.label}, &entry == &current, entry.summary))
        continue;
      // The selected data sets carry over between the two custom templates.
      const bool keepData =
          entry.source.empty() && current.source.empty() && setup.data != current.setup.data;
      const StudySetup before = std::exchange(setup, entry.setup);
      if (keepData) setup.data = before.data;
      closePopup();
    }
  });
  panel.addGap(10);
}

void drawStudyControls(Panel& panel, const StudyMenu& menu, StudySetup& setup) {
  drawStudyChoice(panel, menu, setup);
  const Task task = menu.getTask(setup);
  drawCheckboxList(panel, {"data", "Data sets", "It takes five or more to name a winner in general."},
                   "data set", listDataItems(), setup.data);
  drawOpenUserFile(panel);
  panel.addGap(6);
  drawCheckboxList(panel, {"methods", "Methods", "Every method gets the same rows and the same seeds."},
                   "method", listMethods(task), setup.methods);
  std::erase_if(setup.settings, [&](const auto& entry) {
    const std::size_t dot = entry.first.find('.');
    return dot != std::string::npos &&
           std::ranges::find(setup.methods, entry.first.substr(0, dot)) == setup.methods.end();
  });
  if (task == Task::select) {
    drawCheckboxList(panel,
                     {"classifiers", "Classifiers",
                      "Each learns from the chosen features and is scored on the test rows."},
                     "classifier", listMethods(Task::classify), setup.classifiers);
  }
  drawSweep(panel, menu, setup);
  panel.addGap(8);
  drawSettings(panel, menu, setup);
}

}  // namespace formicarium::ui
