#pragma once

#include <imgui.h>

#include <string_view>

#include "ui/platform/geometry.hpp"

// Glyphs come from the font atlas, or from the browser for text that the font does not cover. The browser
// also does shaping and bidirectional ordering, which ImGui lacks. Views draw through text.hpp.

namespace formicarium::ui {

enum class Font { tiny, note, noteBold, body, bold, heading, caption, title };

/// The height of a line, in units.
float getLineHeight(Font font);

ImFont* getAtlasFont(Font font);

/// Rebuilds the atlas if `density` has changed. Call it before each frame.
void prepareFonts(float density);

/// Call it after the graphics context was lost.
void releaseTextures();

float measureBrowserText(std::string_view text, Font font);

struct Label {
  ImTextureID texture = nullptr;
  Vec size;    ///< In units.
  Vec margin;  ///< The offset from the texture's corner to the line's.
};

/// Returns `text` rasterised in white by the browser.
const Label& getBrowserLabel(std::string_view text, Font font);

}  // namespace formicarium::ui
