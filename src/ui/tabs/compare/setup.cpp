#include "ui/tabs/compare/setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/validation.hpp"
#include "ui/state/commands.hpp"

namespace formicarium::ui {
namespace {

std::vector<std::string> splitList(std::string_view list) {
  std::vector<std::string> items;
  while (!list.empty()) {
    const std::string item(list.substr(0, list.find_first_of(", ")));
    list.remove_prefix(std::min(item.size() + 1, list.size()));
    if (!item.empty() && std::ranges::find(items, item) == items.end()) items.push_back(item);
  }
  return items;
}

std::string joinList(const std::vector<std::string>& items, std::string_view separator = ",") {
  std::string list;
  for (const std::string& item : items) list += fmt::format("{}{}", list.empty() ? "" : separator, item);
  return list;
}

std::optional<std::string> tryValidateValue(const SettingSpec& setting, std::string_view value) {
  return findValidationError(setting, value) ? std::nullopt : std::optional(validateValue(setting, value));
}

void parseMethodsKey(Link& link, const std::string& key, Task task, std::vector<std::string>& chosen) {
  if (!link.contains(key)) return;
  const std::vector<std::string> ids = splitList(link[key]);
  const auto fits = [&](const std::string& id) {
    return findMethodSpec(id) != nullptr && findMethodSpec(id)->task == task;
  };
  if (!std::ranges::all_of(ids, fits)) return;
  chosen = ids;
  link.erase(key);
}

/// Returns the user tables that were last compared in this browser tab, or else the newest one.
std::vector<std::string> getUserTables() {
  std::vector<std::string> ids = getState().comparedTables;
  std::erase_if(ids, [](const std::string& id) { return findDataSet(id) == nullptr; });
  if (!ids.empty()) return ids;
  if (const DataSet* newest = getState().catalogue.findUserTable()) return {newest->id};
  showMissingTableNotice();
  return ids;
}

void parseDataKey(Link& link, std::vector<std::string>& chosen) {
  if (!link.contains("data")) return;
  std::vector<std::string> ids;
  for (const std::string& id : splitList(link["data"])) {
    if (id == userDataId) {
      std::ranges::move(getUserTables(), std::back_inserter(ids));
    } else if (findDataSet(id) != nullptr) {
      ids.push_back(id);
    } else {
      return;
    }
  }
  chosen = ids;
  link.erase("data");
}

void parseSweepKeys(Link& link, StudySetup& setup) {
  if (!link.contains("sweep") || !link.contains("values")) return;
  for (const SettingSpec& setting : getSweepableSettings(setup)) {
    const std::vector<double> values =
        setting.id == link["sweep"] ? parseValues(link["values"], setting) : std::vector<double>{};
    if (values.empty()) continue;
    setup.sweep = *takeLinkValue(link, "sweep");
    setup.values = values;
    link.erase("values");
    return;
  }
}

}  // namespace

const StudyTemplate& StudyMenu::getTemplate(const StudySetup& setup) const {
  for (const StudyTemplate& entry : templates) {
    if (entry.setup.study == setup.study) return entry;
  }
  return templates.front();
}

Task StudyMenu::getTask(const StudySetup& setup) const {
  return getTemplate(setup).setup.classifiers.empty() ? Task::cluster : Task::select;
}

std::vector<SettingSpec> StudyMenu::getSharedSettings(const StudySetup& setup) const {
  const Task task = getTask(setup);
  std::vector<SettingSpec> settings = std::ranges::find(protocols, task, &MethodSpec::task)->settings;
  const StudyTemplate& start = getTemplate(setup);
  if (task == Task::cluster && start.source.empty()) {
    const std::vector<SettingSpec>& methodSettings = findMethodSpec(start.setup.methods.front())->settings;
    settings.insert(settings.begin(), *std::ranges::find(methodSettings, "k", &SettingSpec::id));
  }
  if (start.paperSizes) std::ranges::find(settings, "size", &SettingSpec::id)->zeroMeans = "the paper's";
  return settings;
}

std::vector<SettingSpec> getMethodSettings(const std::string& method) {
  std::vector<SettingSpec> settings;
  for (SettingSpec setting : findMethodSpec(method)->settings) {
    if (setting.id == "seed" || setting.id == "size" || setting.id == "k" ||
        setting.kind == SettingKind::text)
      continue;
    setting.id = method + "." + setting.id;
    settings.push_back(std::move(setting));
  }
  return settings;
}

std::vector<SettingSpec> getSweepableSettings(const StudySetup& setup) {
  std::vector<SettingSpec> settings;
  for (const std::string& method : setup.methods) {
    for (const SettingSpec& setting : findMethodSpec(method)->settings) {
      const bool numeric = setting.kind == SettingKind::integer || setting.kind == SettingKind::real;
      const bool studySettings = setting.id == "seed" || setting.id == "folds";
      if (numeric && !studySettings &&
          std::ranges::find(settings, setting.id, &SettingSpec::id) == settings.end()) {
        settings.push_back(setting);
      }
    }
  }
  return settings;
}

std::string formatValues(const std::vector<double>& values, std::string_view separator) {
  std::vector<std::string> items;
  for (const double value : values) items.push_back(fmt::format("{}", value));
  return joinList(items, separator);
}

std::vector<double> parseValues(std::string_view text, const SettingSpec& setting) {
  std::vector<double> values;
  for (const std::string& item : splitList(text)) {
    const std::optional<std::string> value = tryValidateValue(setting, item);
    if (!value) return {};
    values.push_back(std::strtod(value->c_str(), nullptr));
  }
  return values.size() > 1 ? values : std::vector<double>{};
}

Link makeLink(const StudySetup& setup, const StudyMenu& menu) {
  const StudySetup& start = menu.getTemplate(setup).setup;
  Link link = setup.settings;
  link["study"] = setup.study;
  if (setup.data != start.data) {
    std::vector<std::string> ids;
    for (const std::string& id : setup.data)
      ids.push_back(findDataSet(id) != nullptr && !findDataSet(id)->own ? id : userDataId);
    link["data"] = joinList(splitList(joinList(ids)));
  }
  if (setup.methods != start.methods) link["methods"] = joinList(setup.methods);
  if (setup.classifiers != start.classifiers) link["classifiers"] = joinList(setup.classifiers);
  if (!setup.sweep.empty() && setup.values != start.values) {
    link["sweep"] = setup.sweep;
    link["values"] = formatValues(setup.values, ",");
  }
  return link;
}

StudySetup parseSetup(Link& link, const StudyMenu& menu) {
  const std::string requested = link.contains("study") ? link["study"] : "";
  StudySetup setup = menu.getTemplate({.study = requested}).setup;
  if (setup.study == requested) link.erase("study");
  parseDataKey(link, setup.data);
  parseMethodsKey(link, "methods", menu.getTask(setup), setup.methods);
  if (menu.getTask(setup) == Task::select)
    parseMethodsKey(link, "classifiers", Task::classify, setup.classifiers);
  parseSweepKeys(link, setup);
  std::vector<SettingSpec> settings = menu.getSharedSettings(setup);
  for (const std::string& method : setup.methods)
    std::ranges::move(getMethodSettings(method), std::back_inserter(settings));
  for (const SettingSpec& setting : settings) {
    const std::optional<std::string> value =
        link.contains(setting.id) ? tryValidateValue(setting, link[setting.id]) : std::nullopt;
    if (!value) continue;
    link.erase(setting.id);
    if (*value != setting.initial || setup.settings.contains(setting.id)) setup.settings[setting.id] = *value;
  }
  return setup;
}

}  // namespace formicarium::ui
