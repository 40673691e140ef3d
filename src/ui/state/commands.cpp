#include "ui/state/commands.hpp"

#include <algorithm>
#include <utility>

#include "ui/state/cluster_names.hpp"
#include "ui/state/store.hpp"

namespace formicarium::ui {
namespace {

std::optional<int> findTabIndex(std::string_view id) {
  const std::vector<TabEntry>& tabs = getState().tabs;
  const auto found = std::ranges::find(tabs, id, &TabEntry::id);
  return found == tabs.end() ? std::nullopt : std::optional(static_cast<int>(found - tabs.begin()));
}

TabState& getTab(std::string_view id) { return *getState().tabs[findTabIndex(id).value_or(0)].tab; }

/// Copies the text settings of `stored`, which links omit, to `tab`.
void restoreTextSettings(TabState& tab, const Setup& stored) {
  Setup setup = tab.getSetup();
  if (setup.data != stored.data || setup.method != stored.method) return;
  for (const SettingSpec& setting : findMethodSpec(setup.method)->settings) {
    if (setting.kind == SettingKind::text && stored.settings.contains(setting.id))
      setup.settings[setting.id] = stored.settings.at(setting.id);
  }
  tab.setSetup(setup);
}

}  // namespace

void resetState(AppState state) { getMutableState() = std::move(state); }
void registerTab(TabEntry entry) { getMutableState().tabs.push_back(std::move(entry)); }
void setCopiedLink(Link link) { getMutableState().copiedLink = std::move(link); }
bool consumeRedrawRequest() { return std::exchange(getMutableState().redrawRequested, false); }
void showNotice(std::string message) { getMutableState().notice = std::move(message); }
void showPane(Pane pane) { getMutableState().presentation.activePane = pane; }
void setEmbedded(bool embedded) { getMutableState().presentation.embedded = embedded; }
void setProjector(bool projector) { getMutableState().presentation.projector = projector; }
void toggleAnswersHidden() {
  getMutableState().presentation.answersHidden = !getPresentation().answersHidden;
}
void setBanners(std::vector<Banner> banners) { getMutableState().banners = std::move(banners); }
void setDraggingFile(bool dragging) { getMutableState().draggingFile = dragging; }

void setExpandedStudyMethod(std::string method) {
  getMutableState().presentation.expandedStudyMethod = std::move(method);
}

void toggleSection(const std::string& id) {
  std::set<std::string>& sections = getMutableState().presentation.toggledSections;
  if (sections.erase(id) == 0) sections.insert(id);
}

void showMissingTableNotice() {
  showNotice(
      "This link was made with somebody's own file, or a data set that they had changed, which a link never "
      "holds. Open that file, or their saved work, to see the same run.");
}

void showTab(std::string_view id) {
  AppState& state = getMutableState();
  // The Data tab follows the data set of the previously active tab.
  if (const std::string data = getActiveTab().tab->getDataSet(); id == "data" && !data.empty())
    getTab(id).useDataSet(data);
  // The new tab can be drawn in the current frame, so it is updated now.
  const int index = findTabIndex(id).value_or(0);
  if (std::exchange(state.activeTabIndex, index) != index) getActiveTab().tab->update();
  state.redrawRequested = true;
}

void openInTab(std::string_view id, const std::string& dataSetId) {
  getTab(id).useDataSet(dataSetId);
  showTab(id);
}

void openLink(Link link) {
  AppState& state = getMutableState();
  state.notice.clear();
  const std::optional<int> tabIndex = link.contains("tab") ? findTabIndex(link["tab"]) : std::nullopt;
  if (tabIndex) link.erase("tab");
  state.activeTabIndex = tabIndex.value_or(0);
  state.presentation.answersHidden = takeLinkValue(link, "hide").has_value();
  const std::string linkVersion = takeLinkValue(link, "v").value_or(state.version);
  getActiveTab().tab->openLink(link);
  state.notice = formatLinkNotice(state.notice, linkVersion, state.version, link);
  ++state.openedLinkCount;
}

void setDataSets(std::vector<DataSet> dataSets) {
  AppState& state = getMutableState();
  state.catalogue.dataSets = std::move(dataSets);
  std::erase_if(state.runLog, [](const LoggedRun& run) { return findDataSet(run.dataSetId) == nullptr; });
  std::erase_if(state.namedClusterings,
                [](const NamedClustering& named) { return findDataSet(named.dataSetId) == nullptr; });
}

void logRun(LoggedRun run) {
  AppState& state = getMutableState();
  if (!state.runLog.empty() && state.runLog.back() == run) return;
  state.runLog.push_back(std::move(run));
  ++state.runLogRevision;
}

void setComparedTables(std::vector<std::string> dataSetIds) {
  std::erase_if(dataSetIds, [](const std::string& id) { return !findDataSet(id)->own; });
  if (!dataSetIds.empty()) getMutableState().comparedTables = std::move(dataSetIds);
}

void showOpenedTable(const OpenedTable& table) {
  if (!table.replaces.empty()) return replaceDataSet(table.replaces, table.id);
  showNotice(table.note);
  const MethodSpec* method = findMethodSpec(table.method);
  const char* targetTab = !method ? "data" : method->task == Task::cluster ? "generations" : "ants";
  showTab(targetTab);
  showPane(Pane::main);
  for (const char* id : {"ants", "generations", "data"}) getTab(id).useDataSet(table.id);
  if (!method) return;
  const Setup setup{table.id, table.method, table.settings};
  getTab(targetTab).setSetup(setup);
  if (!table.clusterNames.empty()) setClusterNames(setup, "", table.clusterNames);
}

void replaceDataSet(const std::string& from, const std::string& to) {
  for (const TabEntry& entry : getState().tabs) {
    Setup setup = entry.tab->getSetup();
    if (std::exchange(setup.data, to) == from) entry.tab->setSetup(setup);
  }
}

void restoreUserTables(const std::map<std::string, Setup>& setups) {
  for (const auto& [tabId, setup] : setups) getTab(tabId).useDataSet(setup.data);
}

void restoreUserSetups(const std::map<std::string, Setup>& setups) {
  for (const TabEntry& entry : getState().tabs) {
    if (entry.tab->getSetup().method.empty()) continue;
    const auto found = setups.find(entry.id);
    const Setup* stored = found != setups.end() && findDataSet(found->second.data) ? &found->second : nullptr;
    if (&entry == &getActiveTab()) {
      if (stored) restoreTextSettings(*entry.tab, *stored);
      continue;
    }
    // An inactive tab has the last link that it showed; its table may have been opened or closed since then.
    Link link = stored ? stored->settings : Link{};
    if (stored) link.insert({{"data", stored->data}, {"method", stored->method}});
    if (stored || entry.tab->getLink()["data"] == userDataId) entry.tab->openLink(link);
  }
}

}  // namespace formicarium::ui
