#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/common.hpp"
#include "protocol/study.hpp"

// Services and events for the Compare tab. See page.hpp.

namespace formicarium::ui {

/// The values of the Compare tab's controls, from which the page builds a study design.
struct StudySetup {
  std::string study;  ///< The id of the template.
  std::vector<std::string> data;
  std::vector<std::string> methods;
  std::vector<std::string> classifiers;
  SettingValues settings;  ///< Overrides of the defaults. Per-method keys are "method.setting".
  std::string sweep;       ///< The swept setting, if any.
  std::vector<double> values;

  bool operator==(const StudySetup&) const = default;
};

/// A published experiment, or the initial setup of a custom study.
struct StudyTemplate {
  std::string label;
  std::string source;  ///< The paper. Empty for a custom study.
  std::string summary;
  bool paperSizes = false;
  StudySetup setup;
};

struct StudyMenu {
  std::vector<StudyTemplate> templates;
  std::vector<MethodSpec> protocols;

  const StudyTemplate& getTemplate(const StudySetup& setup) const;
  Task getTask(const StudySetup& setup) const;
  /// Returns the settings that apply to all methods.
  std::vector<SettingSpec> getSharedSettings(const StudySetup& setup) const;
};

struct StudyRequest {
  StudySetup setup;
  int revision = 0;
  std::string action;  ///< "show", "run" or "rerun".
};

struct StudyStatus {
  int revision = 0;
  std::string error;
  bool running = false;
  int workers = 0;
  int done = 0;
  int failed = 0;
  int total = 0;
  std::optional<double> secondsLeft;
  study::Report report;  ///< Only the requested section has its blocks.
};

namespace service {

struct GetStudyMenu {
  static constexpr const char* name = "study.getMenu";
  using Argument = Done;
  using Reply = StudyMenu;
};

struct OpenStudy {
  static constexpr const char* name = "study.openStudy";
  using Argument = StudyRequest;
  using Reply = Done;
};

struct ShowStudySection {
  static constexpr const char* name = "study.showSection";
  using Argument = int;
  using Reply = Done;
};

/// The argument is the export format.
struct DownloadStudy {
  static constexpr const char* name = "study.downloadReport";
  using Argument = std::string;
  using Reply = Done;
};

}  // namespace service

namespace event {

struct StudyChanged {
  static constexpr const char* name = "study";
  using Payload = StudyStatus;
};

}  // namespace event
}  // namespace formicarium::ui
