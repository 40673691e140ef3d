#pragma once

#include <string>

#include "ui/state/commands.hpp"
#include "ui/widgets/panel.hpp"

namespace formicarium::ui {

/// A tab draws four regions, which the app arranges: side by side on a desktop, one at a time on a phone, and
/// a subset in projector mode or an iframe.
class Tab : public TabState {
 public:
  virtual void drawSettings(Panel& panel) = 0;
  virtual void drawMainView(Rect box) = 0;
  virtual void drawDetails(Panel& panel) = 0;
  /// Draws the side panel of projector mode.
  virtual void drawProjected(Panel& panel) { drawDetails(panel); }
  /// The footer is below the main view; a height of 0 omits it.
  virtual float getFooterHeight(float /*width*/) const { return 0; }
  virtual void drawFooter(Rect /*box*/) {}

  /// Draws the tab's entries in the Export menu with `drawOption`. The app adds the figures.
  virtual void drawExports(Panel& /*menu*/) {}
  /// Returns the source line of an exported figure.
  virtual std::string formatFigureSource() const { return {}; }
};

/// The app registers only subclasses of `Tab`.
inline Tab& getActiveTabView() { return static_cast<Tab&>(*getActiveTab().tab); }

}  // namespace formicarium::ui
