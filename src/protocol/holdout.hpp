#pragma once

#include <string>

#include "base/settings.hpp"
#include "protocol/common.hpp"
#include "study/holdout_report.hpp"

namespace formicarium {

/// Keeps under `run` a Run for StepRun to advance.
struct StartHoldout {
  static constexpr const char* operation = "startHoldout";
  using Reply = Done;
  std::string table;
  std::string run;
  std::string method;
  SettingValues settings;
  int splits = 10;
};

struct ReportHoldout {
  static constexpr const char* operation = "reportHoldout";
  using Reply = HoldoutReport;
  std::string run;
};

}  // namespace formicarium
