#pragma once

#include <string>
#include <vector>

#include "base/settings.hpp"

// The messages between the engine and its callers: the page, the JavaScript API and the command line.
// They are plain structs (src/wire/codec.hpp). A request names its `operation` and its `Reply`.
//
// The engine keeps tables and runs under handles, which are strings that the caller chooses. A request's
// table is always in a field called `table`, so that the page's workers can load it on demand.

namespace formicarium {

/// The reply to a request that returns no data.
struct Done {};

/// Frees the object stored under `handle`.
struct Release {
  static constexpr const char* operation = "release";
  using Reply = Done;
  std::string handle;
};

struct ListMethods {
  static constexpr const char* operation = "methods";
  using Reply = std::vector<MethodSpec>;
};

/// Completes and checks a method's settings.
struct ResolveSettings {
  static constexpr const char* operation = "resolveSettings";
  using Reply = SettingValues;
  std::string method;
  SettingValues settings;
};

struct RunState {
  bool done = false;
  double progress = 0;
};

/// Advances the run kept under `run` by one step, and on until `milliseconds` have elapsed.
struct StepRun {
  static constexpr const char* operation = "stepRun";
  using Reply = RunState;
  std::string run;
  double milliseconds = 0;
};

}  // namespace formicarium
