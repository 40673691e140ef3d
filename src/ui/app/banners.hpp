#pragma once

#include "ui/platform/geometry.hpp"

// Banners under the header: the progress of an import or export, or an error with recovery actions.
// web/page/user-data/banners.js supplies their text.

namespace formicarium::ui {

/// Cuts the banners from the top of `body`.
void drawBanners(Rect& body);

}  // namespace formicarium::ui
