#include "ui/tabs/generations/card.hpp"

#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {

void Card::draw(Panel& panel, Colour background, const std::function<void(Card&)>& fill) {
  constexpr float paddingX = 12, paddingY = 9, prefetchMargin = 600;
  Card measured({0, 0, panel.getWidth() - 2 * paddingX, 0}, false);
  fill(measured);
  const Rect box = panel.allocateRow(measured.rest_.top + 2 * paddingY);
  panel.addGap(8);
  if (!box.overlaps(getClipBox().inset(-prefetchMargin))) return;
  fillBox(box, background, 8);
  // The width is copied, since a rounding error could wrap the text differently.
  Card drawn({box.left + paddingX, box.top + paddingY, box.right - paddingX, box.bottom}, true);
  drawn.width_ = measured.width_;
  fill(drawn);
}

void Card::addRow(float height, const std::function<void(Rect)>& drawRow) {
  const Rect row = rest_.cutTop(height);
  if (drawing_) drawRow(row);
}

void Card::addParagraph(const std::string& id, std::string_view text, const TextStyle& style) {
  addRow(measureParagraphHeight(text, getWidth() - 1, style.font), [&](Rect row) {
    drawParagraph(row, text, style);
    mirrorText(id, row, std::string(text));
  });
}

void drawFraction(Rect box, double fraction, Colour colour) {
  fillBox(box.cutLeft(std::max(box.width() * static_cast<float>(std::clamp(fraction, 0.0, 1.0)), 1.F)),
          colour, 2);
}

}  // namespace formicarium::ui
