#include "ui/state/link.hpp"

#include <fmt/format.h>

#include "base/text_format.hpp"
#include "base/validation.hpp"

namespace formicarium::ui {

std::optional<std::string> takeLinkValue(Link& link, const std::string& key) {
  auto entry = link.extract(key);
  return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
}

RunLink parseRunLink(Link& link, const Catalogue& catalogue, const Setup& initial,
                     std::string_view currentDataSet) {
  RunLink run{initial};
  Setup& setup = run.setup;
  if (const auto data = link.find("data"); data != link.end()) {
    const bool isUserTable = data->second == userDataId;
    const DataSet* found =
        isUserTable ? catalogue.findUserTable(currentDataSet) : catalogue.findDataSet(data->second);
    run.awaitsUserTable = isUserTable && !found;
    if (found) setup.data = found->id;
    if (found || isUserTable) link.erase(data);
  }
  const MethodSpec* method = link.contains("method") ? catalogue.findMethod(link["method"]) : nullptr;
  if (method && method->task == catalogue.findMethod(initial.method)->task) {
    setup = {setup.data, method->id};
    link.erase("method");
  }
  if (setup.data != initial.data) setup.settings.erase("k");
  std::erase_if(link, [&](const auto& entry) {
    if (findValidationError(*catalogue.findMethod(setup.method), {entry})) return false;
    setup.settings[entry.first] = entry.second;
    return true;
  });
  return run;
}

Link formatRunLink(const RunLink& run, const Catalogue& catalogue) {
  const DataSet* data = catalogue.findDataSet(run.setup.data);
  const bool isUserTable = !data || data->own;
  Link link = run.setup.settings;
  for (const SettingSpec& setting : catalogue.findMethod(run.setup.method)->settings) {
    if (setting.id == "seed") link.try_emplace("seed", setting.initial);
    if (isUserTable && setting.kind == SettingKind::text) link.erase(setting.id);
  }
  link["data"] = isUserTable || run.awaitsUserTable ? userDataId : run.setup.data;
  link["method"] = run.setup.method;
  return link;
}

std::string formatLinkNotice(std::string notice, std::string_view linkVersion, std::string_view appVersion,
                             const Link& ignored) {
  const auto append = [&](const std::string& sentence) { notice += (notice.empty() ? "" : " ") + sentence; };
  if (linkVersion != appVersion) {
    append(fmt::format(
        "This link was made with version {}, and this is {}. Its settings are kept, but the run may differ.",
        linkVersion, appVersion));
  }
  std::vector<std::string> pairs;
  for (const auto& [key, value] : ignored) pairs.push_back(fmt::format("{}={}", key, value));
  if (!pairs.empty())
    append(fmt::format("Part of the link could not be used and was ignored: {}.", formatList(pairs)));
  return notice;
}

}  // namespace formicarium::ui
