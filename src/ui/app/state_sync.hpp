#pragma once

#include <map>
#include <string>
#include <vector>

#include "ui/state/app_state.hpp"

namespace formicarium::ui {

/// Loads the state from the page's services, and writes its changes to the URL and to storage.
class StateSync {
 public:
  /// Initialises the state, without tabs.
  void loadState(std::vector<MethodSpec> methods);

  /// Call it after the tabs have been registered, and before the initial links are opened.
  void loadUserTables();

  /// Completes the restored session on the first call; later calls do nothing.
  void finishRestore();

  /// Writes what has changed since the last call. The URL is written only if `includeLink`.
  void saveChanges(bool includeLink);

 private:
  bool restored_ = false;
  Link link_;
  int openedLinkCount_ = 0;
  Facts facts_;
  std::map<std::string, Setup> userSetups_;
  std::vector<std::string> comparedTables_;
  std::vector<NamedClustering> namedClusterings_;
  int runLogRevision_ = 0;
};

}  // namespace formicarium::ui
