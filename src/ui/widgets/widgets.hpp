#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/settings.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/panel.hpp"
#include "ui/widgets/shapes.hpp"

// Each widget fills the box that it is given, and returns what the user did to it in this frame.

namespace formicarium::ui {

/// A widget's id, label and help text.
struct WidgetInfo {
  std::string id;
  std::string label;
  std::string help;
  bool disabled = false;
};

enum class ButtonStyle {
  plain,    ///< Outlined.
  primary,  ///< Filled with the accent colour.
  link,     ///< Accent text, on the left of its box.
  quiet,    ///< Muted text, centred.
};

bool drawButton(Rect box, const WidgetInfo& name, ButtonStyle style = ButtonStyle::plain);
float measureButtonWidth(std::string_view label);
bool drawIconButton(Rect box, const WidgetInfo& name, Icon icon, ButtonStyle style = ButtonStyle::quiet);

/// Draws a row of a popup or list, with an optional second line and a check mark if `selected`.
bool drawOption(Panel& panel, const WidgetInfo& name, bool selected = false, std::string_view detail = {});

/// Draws a label and a switch. Returns true when it is toggled.
bool drawToggle(Rect box, const WidgetInfo& name, bool on);

/// Draws a checkbox and a label. Returns true when it is toggled.
bool drawCheckbox(Rect box, const WidgetInfo& name, bool on);

/// Draws the header of a collapsible section. Returns true on a click.
bool drawDisclosure(Rect box, const WidgetInfo& name, bool open);

/// Shows the label of the choice `current` and opens a list. Returns the id that was picked.
std::optional<std::string> drawDropdown(Rect box, const WidgetInfo& name, std::span<const Choice> choices,
                                        std::string_view current);

/// Draws a closed dropdown, for a custom popup. Returns true on a click.
bool drawDropdownFace(Rect box, const WidgetInfo& name, std::string_view shown, std::string_view detail = {});

/// Draws a segmented control. Returns the selected id.
std::optional<std::string> drawSegments(Rect box, const WidgetInfo& name, std::span<const Choice> choices,
                                        std::string_view current);

/// Draws a slider with positions 0 to `steps`. `shown` is the formatted value. Returns a new position.
std::optional<int> drawSlider(Rect box, const WidgetInfo& name, float position, int steps,
                              std::string_view shown);

/// Draws text that is edited in an HTML input. Returns the new text when it is committed. If `bare`, it is
/// bold, right-aligned and frameless until focused.
std::optional<std::string> drawField(Rect box, const WidgetInfo& name, std::string_view text,
                                     bool bare = false);

void drawProgressBar(Rect box, double fraction);

}  // namespace formicarium::ui
