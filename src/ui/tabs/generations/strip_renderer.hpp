#pragma once

#include <vector>

#include "protocol/generation_scene.hpp"
#include "ui/platform/geometry.hpp"
#include "ui/widgets/theme.hpp"

namespace formicarium::ui {

/// Draws chromosomes: a column for each row of data, coloured by its memberships.
class StripRenderer {
 public:
  explicit StripRenderer(const GenerationScene& scene);

  void draw(Rect box, const ChromosomeView& strip, float opacity = 1) const {
    drawBetween(box, strip, strip, 1, opacity);
  }
  /// Interpolates between two chromosomes' memberships by the fraction `t`.
  void drawBetween(Rect box, const ChromosomeView& from, const ChromosomeView& to, float t,
                   float opacity = 1) const;

  /// Outlines the mutated columns; the outline shrinks as `t` goes to 1.
  void markMutations(Rect box, const ChromosomeView& strip, float t) const;

  /// Brackets and names the classes, in a band just above a strip.
  void drawClasses(Rect box) const;

  Rect getColumnBox(Rect box, int column) const;

  /// Shows the row and the memberships of the column under the pointer.
  void describeColumn(Rect box, const ChromosomeView& strip, std::string_view title) const;

 private:
  const GenerationScene& scene_;
  int columns_;
  std::vector<Colour> palette_;
};

}  // namespace formicarium::ui
