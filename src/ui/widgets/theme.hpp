#pragma once

#include <imgui.h>

namespace formicarium::ui {

using Colour = ImU32;

/// `text`, `muted`, `accent` and `warning` are readable (WCAG AA) on `panelBackground`, `viewBackground` and
/// `accentBackground`.
struct Theme {
  bool dark = false;
  Colour panelBackground;   ///< Panels.
  Colour viewBackground;    ///< The main view, and fields on a panel.
  Colour line;              ///< Borders and grid lines.
  Colour faint;             ///< Low-emphasis marks. Not for text.
  Colour muted;             ///< Secondary text.
  Colour text;              ///< Text.
  Colour accent;            ///< Current, selected or clickable items.
  Colour accentBackground;  ///< The background of selected items.
  Colour pheromone;         ///< Also the elite. Not for text: see `ensureContrast`.
  Colour warning;
  Colour warningBackground;
};

const Theme& getTheme();
void useTheme(bool dark);

/// The colour of cluster, group or class `index`. The first seven are Okabe and Ito's, which colour-blind
/// viewers can tell apart; pair them with `drawMarker` or a label, so that colour is never the only cue.
Colour getSeriesColour(int index);

/// `colour` with its opacity multiplied by `opacity`.
Colour applyAlpha(Colour colour, float opacity);
Colour blendColours(Colour from, Colour to, float t);

/// Blends `colour` toward the text colour until it meets WCAG AA on `viewBackground`.
Colour ensureContrast(Colour colour);

/// Returns black or white, whichever is legible on `background`.
Colour getTextColourOn(Colour background);

}  // namespace formicarium::ui
