#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/common.hpp"

// Services and events for the HTML elements that mirror the widgets on the canvas. See page.hpp.

namespace formicarium::ui {

enum class ControlRole {
  button,
  tab,
  option,
  toggle,
  slider,
  field,
  text,
  heading,
  status,
  figure,
  viewport
};

/// In layout units.
struct ControlBox {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  bool operator==(const ControlBox&) const = default;
};

struct Control {
  std::string id;  ///< Unique on the screen, and stable: "setting.rho".
  ControlRole role = ControlRole::button;
  std::string label;
  std::string help;
  std::string text;  ///< The formatted value of a slider or a field.
  double value = 0;  ///< A slider's position, from 0 to `steps`.
  double steps = 0;
  bool selected = false;
  bool disabled = false;
  ControlBox box;  ///< Clipped to its visible part before it is sent.
  bool inPopup = false;

  bool operator==(const Control&) const = default;
};

struct MirrorUpdate {
  std::vector<Control> changed;
  std::optional<std::vector<std::string>> order;  ///< All control ids, if they or their order changed.
  float scale = 1;                                ///< CSS pixels per layout unit.
  bool pointing = false;                          ///< The pointer is over a clickable control.
};

/// A click on the control `id`, or the value that was entered in it.
struct ControlAction {
  std::string id;
  std::optional<std::string> entered;
};

namespace service {

struct UpdateMirror {
  static constexpr const char* name = "accessibility.updateControls";
  using Argument = MirrorUpdate;
  using Reply = Done;
};

struct PublishFacts {
  static constexpr const char* name = "accessibility.setFacts";
  using Argument = SettingValues;
  using Reply = Done;
};

}  // namespace service

namespace event {

struct ControlUsed {
  static constexpr const char* name = "control";
  using Payload = ControlAction;
};

/// The id of the control that has keyboard focus, or an empty string.
struct FocusChanged {
  static constexpr const char* name = "focus";
  using Payload = std::string;
};

}  // namespace event
}  // namespace formicarium::ui
