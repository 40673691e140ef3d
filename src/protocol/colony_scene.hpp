#pragma once

#include <string>

#include "protocol/recording.hpp"
#include "protocol/select.hpp"
#include "scene/colony_frames.hpp"

namespace formicarium {

/// Starts recording a selector on all the labelled rows of a table.
struct RecordSelection {
  static constexpr const char* operation = "recordSelection";
  using Reply = GraphScene;
  std::string table;
  std::string method;
  SettingValues settings;
  double aspect = 1.25;  ///< The view's width over its height.
};

struct ShowIteration {
  static constexpr const char* operation = "showIteration";
  using Reply = ColonyFrame;
  int iteration = 1;
  int ant = 0;  ///< Past the last one means the last.

  bool operator==(const ShowIteration&) const = default;
};

struct ShowSelection {
  static constexpr const char* operation = "showSelection";
  using Reply = Selection;

  bool operator==(const ShowSelection&) const = default;
};

}  // namespace formicarium
