#include "ui/state/app_state.hpp"

#include "ui/state/store.hpp"

namespace formicarium::ui {

AppState& getMutableState() {
  static AppState state;
  return state;
}

const AppState& getState() { return getMutableState(); }

Link getCurrentLink() {
  Link link = getActiveTab().tab->getLink();
  link["tab"] = getActiveTab().id;
  if (getPresentation().answersHidden) link["hide"] = "answers";
  return link;
}

std::map<std::string, Setup> getUserSetups() {
  std::map<std::string, Setup> setups;
  for (const TabEntry& entry : getState().tabs) {
    if (const DataSet* data = findDataSet(entry.tab->getDataSet()); data && data->own)
      setups[entry.id] = entry.tab->getSetup();
  }
  return setups;
}

}  // namespace formicarium::ui
