#pragma once

#include <optional>

#include "ui/platform/geometry.hpp"
#include "ui/tabs/generations/view_state.hpp"

namespace formicarium::ui {

/// The data map: rows coloured by their cluster, and the centres.
class MapRenderer {
 public:
  /// Interpolates from `before` to `now` by the fraction `t`. If `large`, it has ticks and more detail.
  MapRenderer(Rect box, const GenerationScene& scene, const DataMap& map, const ClusteringViewData& before,
              const ClusteringViewData& now, float t, bool large);

  Rect getArea() const { return area_; }
  /// `dot` is an index into the map's rows.
  Vec getDotPosition(int dot) const { return toScreen({map_.x.values[dot], map_.y.values[dot]}); }
  Vec getCentrePosition(int cluster) const { return toScreen(getCentreInData(cluster)); }
  Vec toData(Vec point) const { return dataCentre_ + (point - area_.centre()) / scale_; }

  void drawAxes() const;
  void drawRows(bool coloured = true) const;
  /// Draws a line from each centre's previous position to its current one.
  void drawTrails() const;
  void drawCentre(int cluster, Vec at) const;
  /// Circles a row of the table, if it is on the map.
  void markRow(int row) const;

  /// Describes the row under the pointer, and returns it if it is clicked.
  std::optional<int> handleRowHover() const;

 private:
  Vec toScreen(Vec point) const { return area_.centre() + (point - dataCentre_) * scale_; }
  Vec getCentreInData(int cluster) const;
  void fitToData();
  void drawTicks(const MapAxis& axis, bool vertical) const;

  Rect box_;
  Rect area_;
  const GenerationScene& scene_;
  const DataMap& map_;
  const ClusteringViewData& before_;
  const ClusteringViewData& current_;
  float t_;
  bool large_;
  float radius_;
  Vec dataCentre_;
  Vec scale_;
};

/// Draws two dropdowns that select the map's columns.
void drawMapColumnSelector(Rect xBox, Rect yBox, const GenerationScene& scene, MapColumns shown,
                           MapColumns& requested);

}  // namespace formicarium::ui
