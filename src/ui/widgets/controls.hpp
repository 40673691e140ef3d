#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/page_accessibility.hpp"
#include "ui/platform/geometry.hpp"

// A canvas has no accessibility tree or keyboard focus. Each widget therefore registers a `Control`, and the
// page keeps an invisible HTML element over it (web/page/services/accessibility.js). The browser handles
// focus, typing, the clipboard and the on-screen keyboard; lessons and tests find widgets by id.

namespace formicarium::ui {

/// What the user did to a control, with the pointer or through its HTML element.
struct Interaction {
  bool clicked = false;
  bool hovered = false;
  bool held = false;
  std::optional<std::string> entered;  ///< A field's new text, or a slider's new position.
};

/// Mirrors `control` and shows its help. An interactive role also receives pointer input.
Interaction registerControl(Control control);

/// Mirrors custom-drawn text for screen readers.
void mirrorText(std::string id, Rect box, std::string text);

/// Shows `help` when `box` is hovered or tapped.
void showHelpTooltip(Rect box, std::string_view help);

/// Shows a note beside `target` in this frame. Its first line is bold if `title` is given.
void showTooltip(Rect target, std::string_view text, std::string_view title = {});

/// True if the pointer is over `box` and no other window covers it.
bool isPointerOver(Rect box);

/// Returns the box of the control `id` in the last frame, if it was drawn.
std::optional<Rect> findControlBox(std::string_view id);

/// Scrolls the control `id` into view when it is next drawn.
void scrollIntoView(std::string id);

/// The app calls these at start-up and at the end of each frame, respectively.
void listenToControls();
void finishControls(bool publish);

}  // namespace formicarium::ui
