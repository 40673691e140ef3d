#pragma once

#include <optional>
#include <vector>

#include "ui/tabs/generations/map_renderer.hpp"
#include "ui/tabs/run_tab.hpp"

namespace formicarium::ui {

/// `setup` without starting rows or centres.
Setup removeStartSettings(Setup setup);

/// The main view of a method without a population: the data map with animated centres. The user can restart
/// the run from selected rows or dragged centres.
class CentresView {
 public:
  CentresView(RunTab& tab, SelectionState& selection) : tab_(tab), selection_(selection) {}

  /// Returns true if the user is picking or dragging, so that playback should pause.
  bool draw(Rect box, const GenerationsViewState& state);

 private:
  struct Drag {
    int cluster = 0;
    Vec place;
  };

  void drawTools(Rect row, const GenerationsViewState& state);
  void drawMap(Rect box, const GenerationsViewState& state);
  void drawPicks(const MapRenderer& map, const GenerationsViewState& state);
  void dragCentres(const MapRenderer& map, const GenerationsViewState& state);
  std::string formatLegend(const GenerationsViewState& state) const;
  /// Restarts with `setting` = `value` as the only start setting, or with none if `value` is empty.
  void setStartSetting(const char* setting, const std::string& value);

  RunTab& tab_;
  SelectionState& selection_;
  std::optional<std::vector<int>> picked_;  ///< While the user is picking rows.
  std::optional<Drag> drag_;
};

}  // namespace formicarium::ui
