#pragma once

#include <string>
#include <vector>

#include "protocol/common.hpp"

// Services and events for the URL, the catalogue, stored state and lessons. See page.hpp.

namespace formicarium::ui {

/// The key-value pairs of the URL fragment. It never contains user data.
using Link = SettingValues;

/// An entry of the data set catalogue.
struct DataSet {
  std::string id;
  std::string table;  ///< The table handle for requests. It changes with the read options.
  std::string title;
  int rows = 0;
  int features = 0;
  int classes = 0;
  std::string classColumn;                   ///< Empty if the table has no class.
  std::vector<std::string> classCandidates;  ///< Likely class columns, likeliest first.
  std::string kind;                          ///< "categorical", "numeric" or "mixed".
  std::string about;
  std::string credit;
  std::string origin;
  std::string note;
  bool own = false;     ///< A user's file, or a bundled data set with changed read options.
  std::string basedOn;  ///< The id of that bundled data set.
};

/// The inputs of one run.
struct Setup {
  std::string data;
  std::string method;
  SettingValues settings;  ///< Overrides of the defaults.

  bool operator==(const Setup&) const = default;
};

/// The setup of a tab that shows a user's table.
struct StoredSetup {
  std::string dataSetId;
  std::string tab;
  Setup setup;
};

struct LoggedRun {
  std::string dataSetId;
  std::string data;  ///< The data set's title.
  std::string method;
  SettingValues settings;
  SettingValues results;

  bool operator==(const LoggedRun&) const = default;
};

/// The user's names for the clusters of one result.
struct NamedClustering {
  std::string dataSetId;
  std::string method;
  SettingValues settings;  ///< With the defaults.
  /// The run's final cost, which detects a change of the table's read options. Empty if it is not yet known.
  std::string cost;
  std::vector<std::string> names;  ///< By cluster index.

  bool operator==(const NamedClustering&) const = default;
};

struct StoredClusterNames {
  std::string key;
  std::vector<NamedClustering> items;
};

struct StoredSetups {
  std::string key;
  std::vector<StoredSetup> items;
};

struct StoredRuns {
  std::string key;
  std::vector<LoggedRun> items;
};

struct SessionList {
  std::string key;
  std::vector<std::string> value;
};

/// In `text` and `choices`, {name} is replaced by a fact of the tab that `link` opens, and {2:name} by a fact
/// recorded at step 2.
struct LessonStep {
  Link link;
  std::string text;
  std::string point;                 ///< The id of the widget to highlight.
  std::vector<std::string> choices;  ///< Predictions; the user selects one before the next step.
};

struct Lesson {
  std::string id;
  std::string title;
  std::string summary;
  std::vector<LessonStep> stops;
};

namespace service {

struct ShowLink {
  static constexpr const char* name = "urlState.updateLink";
  using Argument = Link;
  using Reply = Done;
};

struct GetVersion {
  static constexpr const char* name = "urlState.getVersion";
  using Argument = Done;
  using Reply = std::string;
};

struct ListDataSets {
  static constexpr const char* name = "tables.listDataSets";
  using Argument = Done;
  using Reply = std::vector<DataSet>;
};

struct LoadSetups {
  static constexpr const char* name = "derived.readItems";
  using Argument = std::string;
  using Reply = std::vector<StoredSetup>;
};

struct SaveSetups {
  static constexpr const char* name = "derived.writeItems";
  using Argument = StoredSetups;
  using Reply = Done;
};

struct LoadRunLog {
  static constexpr const char* name = "derived.readItems";
  using Argument = std::string;
  using Reply = std::vector<LoggedRun>;
};

struct SaveRunLog {
  static constexpr const char* name = "derived.writeItems";
  using Argument = StoredRuns;
  using Reply = Done;
};

struct LoadClusterNames {
  static constexpr const char* name = "derived.readItems";
  using Argument = std::string;
  using Reply = std::vector<NamedClustering>;
};

struct SaveClusterNames {
  static constexpr const char* name = "derived.writeItems";
  using Argument = StoredClusterNames;
  using Reply = Done;
};

struct LoadSessionList {
  static constexpr const char* name = "session.loadValue";
  using Argument = std::string;
  using Reply = std::vector<std::string>;
};

struct SaveSessionList {
  static constexpr const char* name = "session.saveValue";
  using Argument = SessionList;
  using Reply = Done;
};

struct ListLessons {
  static constexpr const char* name = "lessons.listLessons";
  using Argument = Done;
  using Reply = std::vector<Lesson>;
};

struct SaveExampleLesson {
  static constexpr const char* name = "lessons.saveExample";
  using Argument = Done;
  using Reply = Done;
};

struct SaveWorksheet {
  static constexpr const char* name = "lessons.saveWorksheet";
  using Argument = Done;
  using Reply = Done;
};

}  // namespace service

namespace event {

struct LinkOpened {
  static constexpr const char* name = "link";
  using Payload = Link;
};

/// Whether the browser accepted the clipboard write.
struct LinkCopied {
  static constexpr const char* name = "copyResult";
  using Payload = bool;
};

struct NoticePosted {
  static constexpr const char* name = "notice";
  using Payload = std::string;
};

struct DataSetsChanged {
  static constexpr const char* name = "dataSets";
  using Payload = std::vector<DataSet>;
};

struct LessonsChanged {
  static constexpr const char* name = "lessons";
  using Payload = std::vector<Lesson>;
};

}  // namespace event
}  // namespace formicarium::ui
