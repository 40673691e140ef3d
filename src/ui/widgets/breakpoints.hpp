#pragma once

namespace formicarium::ui {

/// Whether a region of `width` layout units takes the phone layout.
constexpr bool isNarrow(float width) { return width < 560; }

/// Returns the horizontal margin of the content in a region of `width`.
constexpr float getContentMargin(float width) { return isNarrow(width) ? 12 : 22; }

}  // namespace formicarium::ui
