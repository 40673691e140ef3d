#pragma once

#include <optional>
#include <vector>

#include "ui/tabs/ants/view_state.hpp"
#include "ui/widgets/viewport.hpp"

namespace formicarium::ui {

/// Lays out the feature graph for one frame, and draws its layers.
class GraphRenderer {
 public:
  GraphRenderer(const AntsViewState& state, Rect box, const Viewport& viewport);

  Vec getPosition(int feature) const { return positions_[feature]; }
  float getRadius(int feature) const { return radii_[feature]; }
  /// Returns the approximate distance between neighbouring nodes.
  float getSpacing() const { return spacing_; }
  std::optional<int> findFeatureAt(Vec point) const;

  /// In back-to-front order. Ants and trails are drawn between the nodes and the labels.
  void drawGroups();
  void drawEdges(std::optional<int> hovered) const;
  void drawPheromone() const;
  void drawNodes() const;
  /// Labels as many features as fit without overlap, the `highlighted` ones first and in bold.
  void drawLabels(const std::vector<int>& highlighted);

  /// Excludes a box from label placement.
  void reserveBox(Rect box) { occupiedBoxes_.push_back(box); }

 private:
  Rect getCellBox(int group) const;
  Colour getColour(int feature) const;
  void drawHull(int group) const;
  bool tryLabel(int feature, bool highlighted);

  const AntsViewState& state_;
  const GraphScene& scene_;
  Rect box_;
  const Viewport& viewport_;
  float grouping_;  ///< The progress of the grouping animation, from 0 to 1.
  float spacing_;
  std::vector<Vec> positions_;
  std::vector<float> radii_;
  std::vector<float> opacities_;  ///< Below 1 for a feature that was not selected.
  std::vector<Rect> occupiedBoxes_;
};

}  // namespace formicarium::ui
