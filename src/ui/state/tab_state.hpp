#pragma once

#include <string>

#include "ui/state/link.hpp"

namespace formicarium::ui {

/// Formatted values on the screen, by name. Lessons quote them and tests read them.
using Facts = SettingValues;

/// The part of a tab that links, session storage and lessons read and write. `Tab` adds the drawing.
class TabState {
 public:
  virtual ~TabState() = default;

  /// Called before each frame in which the tab is active.
  virtual void update() {}

  /// Only the key "at" may change without creating a history entry.
  virtual Link getLink() const { return {}; }

  /// Applies and removes the keys that it accepts. An absent key means the default.
  virtual void openLink(Link& /*link*/) {}

  /// Empty until the state that `openLink` requested has been reached.
  virtual Facts getFacts() const { return {}; }

  /// Returns the id of its data set, or an empty string unless it has exactly one.
  virtual std::string getDataSet() const { return {}; }
  virtual void useDataSet(const std::string& /*id*/) {}

  /// `method` is empty unless the tab shows a single run.
  virtual Setup getSetup() const { return {getDataSet()}; }
  virtual void setSetup(const Setup& setup) { useDataSet(setup.data); }
};

}  // namespace formicarium::ui
