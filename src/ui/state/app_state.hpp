#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/page_user_data.hpp"
#include "ui/state/lesson_state.hpp"

namespace formicarium::ui {

struct TabEntry {
  std::string id;
  std::string label;
  std::unique_ptr<TabState> tab;
};

/// The region that is visible on a screen that shows one at a time.
enum class Pane { main, settings, details };

struct Presentation {
  bool embedded = false;       ///< In an iframe: only the main view and the playback controls.
  bool projector = false;      ///< Large type and fewer controls.
  bool answersHidden = false;  ///< Captions and results are hidden until the user requests them.
  Pane activePane = Pane::main;
  std::set<std::string> toggledSections;  ///< Ids of the collapsible sections that differ from their default.
  std::string expandedStudyMethod;        ///< The method whose settings the Compare tab shows.
};

/// The page's state. Any code may read it through `getState`; only the functions in commands.hpp change it.
/// After each frame the app copies it to the URL and to storage.
struct AppState {
  std::string version;
  Catalogue catalogue;
  std::vector<TabEntry> tabs;
  int activeTabIndex = 0;
  Presentation presentation;
  std::string notice;
  std::vector<Banner> banners;
  bool draggingFile = false;
  Link copiedLink;          ///< The link that was last copied to the clipboard.
  int openedLinkCount = 0;  ///< Each opened link makes the app rewrite the URL.
  std::optional<LessonState> lesson;
  std::vector<LoggedRun> runLog;
  int runLogRevision = 0;                   ///< Incremented for each logged run.
  std::vector<std::string> comparedTables;  ///< Ids of the user tables that were last compared.
  std::vector<NamedClustering> namedClusterings;
  bool redrawRequested = false;
};

const AppState& getState();

inline const Presentation& getPresentation() { return getState().presentation; }
inline const std::vector<DataSet>& getDataSets() { return getState().catalogue.dataSets; }
inline const DataSet* findDataSet(std::string_view id) { return getState().catalogue.findDataSet(id); }
inline const std::vector<MethodSpec>& getMethods() { return getState().catalogue.methods; }
inline const MethodSpec* findMethodSpec(std::string_view id) { return getState().catalogue.findMethod(id); }
inline const TabEntry& getActiveTab() { return getState().tabs[getState().activeTabIndex]; }

inline bool isSectionExpanded(const std::string& id, bool byDefault = false) {
  return getPresentation().toggledSections.contains(id) != byDefault;
}

Link getCurrentLink();

/// Returns the setups of the tabs that show a user table, by tab id. A link identifies neither the table nor
/// the settings that can contain its values, so these are stored with the table.
std::map<std::string, Setup> getUserSetups();

}  // namespace formicarium::ui
