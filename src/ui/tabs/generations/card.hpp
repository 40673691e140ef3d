#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "ui/widgets/panel.hpp"

namespace formicarium::ui {

/// Allocates the rows of a card, whose height depends on wrapped text.
class Card {
 public:
  /// Calls `fill` to measure the card and, if the card is near the viewport, again to draw it.
  static void draw(Panel& panel, Colour background, const std::function<void(Card&)>& fill);

  float getWidth() const { return width_; }
  void addGap(float height) { rest_.cutTop(height); }
  /// Allocates a row, and passes it to `drawRow` unless the card is being measured.
  void addRow(float height, const std::function<void(Rect)>& drawRow);
  /// Adds wrapped text, which is mirrored under `id`.
  void addParagraph(const std::string& id, std::string_view text, const TextStyle& style = {});

 private:
  Card(Rect box, bool drawing) : rest_(box), width_(box.width()), drawing_(drawing) {}

  Rect rest_;
  float width_;
  bool drawing_;
};

/// Draws a bar over the left `fraction` of `box`.
void drawFraction(Rect box, double fraction, Colour colour);

}  // namespace formicarium::ui
