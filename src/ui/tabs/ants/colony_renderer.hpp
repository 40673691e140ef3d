#pragma once

#include <optional>
#include <vector>

#include "ui/tabs/ants/graph_renderer.hpp"

namespace formicarium::ui {

/// Draws the ants in one frame, each on its recorded path.
class ColonyRenderer {
 public:
  ColonyRenderer(const AntsViewState& state, const GraphRenderer& graph);

  /// Call it before the nodes are drawn.
  void drawTrails() const;
  /// Draws the ants and the selected ant's numbered picks. Call it after the nodes are drawn.
  void drawAnts() const;

  std::optional<int> findAntAt(Vec point) const;
  /// Publishes the positions of the first ants for screen readers and tests.
  void mirrorAnts() const;

 private:
  struct Pose {
    Vec place;
    Vec heading;
  };

  /// Returns the number of picks that `ant` has made; fractional between two nodes.
  float getProgress(int ant) const;
  /// Returns the position of `ant` at `t` in [0, 1] on the segment to its pick `leg`.
  Vec getSegmentPosition(int ant, int leg, float t) const;
  Pose computePose(int ant) const;
  void drawTrail(int ant, float from, float to, Colour colour, float thickness) const;

  const AntsViewState& state_;
  const GraphRenderer& graph_;
  std::vector<int> shown_;
  int longestWalk_ = 0;
};

/// Draws a numbered disc on a picked feature.
void drawNumberedPick(Vec position, int number, Colour colour, float radius);

}  // namespace formicarium::ui
