#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/platform/geometry.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/theme.hpp"

// All text is drawn here, and none of it is interpreted: a user's `%s`, `##` or `<b>` stays as it is.

namespace formicarium::ui {

enum class Align { left, centre, right };

struct TextStyle {
  Font font = Font::body;
  Colour colour = getTheme().text;
  Align align = Align::left;
};

float measureTextWidth(std::string_view text, Font font = Font::body);

/// Draws one line, centred vertically in `box` and truncated with an ellipsis. Returns the box that it
/// occupies.
Rect drawText(Rect box, std::string_view text, const TextStyle& style = {});

/// One line whose left end, middle or right end is at `anchor`.
Rect drawTextAt(Vec anchor, std::string_view text, const TextStyle& style = {});

/// `text` broken into lines at spaces and line feeds, or inside a word that is longer than a line.
std::vector<std::string_view> wrapText(std::string_view text, float width, Font font);
float measureParagraphHeight(std::string_view text, float width, Font font = Font::body);

/// Wrapped text from the top of `box`. Lines that do not fit end in an ellipsis.
void drawParagraph(Rect box, std::string_view text, const TextStyle& style = {});

/// A number with about `digits` significant digits, and never an exponent unless it is tiny or huge.
std::string formatNumber(double number, int digits = 3);

/// Formats a fraction in [0, 1] as "48%", "<1%" or ">99%".
std::string formatPercent(double fraction);

}  // namespace formicarium::ui
