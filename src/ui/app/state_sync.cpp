#include "ui/app/state_sync.hpp"

#include <utility>

#include "protocol/page_accessibility.hpp"
#include "ui/platform/browser.hpp"
#include "ui/state/commands.hpp"

namespace formicarium::ui {
namespace {

constexpr const char* runLogKey = "runs";
constexpr const char* clusterNamesKey = "cluster names";
constexpr const char* setupsKey = "setups";
constexpr const char* comparedTablesKey = "compared tables";

}  // namespace

void StateSync::loadState(std::vector<MethodSpec> methods) {
  comparedTables_ = browser::call<service::LoadSessionList>(comparedTablesKey);
  namedClusterings_ = browser::call<service::LoadClusterNames>(clusterNamesKey);
  resetState({.version = browser::call<service::GetVersion>(),
              .catalogue = {.methods = std::move(methods)},
              .banners = browser::call<service::ListBanners>(),
              .runLog = browser::call<service::LoadRunLog>(runLogKey),
              .comparedTables = comparedTables_,
              .namedClusterings = namedClusterings_});
  setDataSets(browser::call<service::ListDataSets>());
}

void StateSync::loadUserTables() {
  for (const StoredSetup& stored : browser::call<service::LoadSetups>(setupsKey))
    userSetups_[stored.tab] = stored.setup;
  restoreUserTables(userSetups_);
}

void StateSync::finishRestore() {
  if (!std::exchange(restored_, true)) restoreUserSetups(userSetups_);
}

void StateSync::saveChanges(bool includeLink) {
  const AppState& state = getState();
  if (std::exchange(openedLinkCount_, state.openedLinkCount) != state.openedLinkCount) link_.clear();
  if (Link link = getCurrentLink(); includeLink && link != link_)
    browser::call<service::ShowLink>(link_ = std::move(link));
  if (Facts facts = getActiveTab().tab->getFacts(); facts != facts_)
    browser::call<service::PublishFacts>(facts_ = std::move(facts));
  if (std::exchange(runLogRevision_, state.runLogRevision) != state.runLogRevision)
    browser::call<service::SaveRunLog>({runLogKey, state.runLog});
  if (comparedTables_ != state.comparedTables)
    browser::call<service::SaveSessionList>({comparedTablesKey, comparedTables_ = state.comparedTables});
  if (namedClusterings_ != state.namedClusterings)
    browser::call<service::SaveClusterNames>({clusterNamesKey, namedClusterings_ = state.namedClusterings});
  if (auto setups = getUserSetups(); setups != userSetups_) {
    userSetups_ = std::move(setups);
    StoredSetups stored{setupsKey};
    for (const auto& [tabId, setup] : userSetups_) stored.items.push_back({setup.data, tabId, setup});
    browser::call<service::SaveSetups>(stored);
  }
}

}  // namespace formicarium::ui
