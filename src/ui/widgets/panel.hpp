#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "ui/platform/geometry.hpp"
#include "ui/widgets/text.hpp"

namespace formicarium::ui {

/// A column of rows that scrolls by wheel, touch and keyboard. The constructor begins an ImGui child window
/// and the destructor ends it.
class Panel {
 public:
  Panel(std::string id, Rect box, Vec padding = {20, 16});
  ~Panel();
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;

  /// Returns the box of the next row.
  Rect allocateRow(float height);
  void addGap(float height = 12) { allocateRow(height); }

  float getWidth() const { return rest_.width(); }
  /// The height left before the panel would have to scroll.
  float getRemainingHeight() const { return rest_.height(); }
  /// The height taken so far, with the padding.
  float getUsedHeight() const { return rest_.top - start_ + padding_.y; }

  /// These draw a row and mirror it for screen readers. `aside` is right-aligned in the heading.
  void addHeading(std::string_view text, std::string_view help = {}, std::string_view aside = {});
  void addParagraph(std::string_view text, const TextStyle& style = {});
  void addNote(std::string_view text) { addParagraph(text, {Font::note, getTheme().muted}); }
  /// Draws `text` in a highlighted box.
  void addWarning(std::string_view text);

 private:
  std::string makeNextId();

  std::string id_;
  Vec padding_;
  float start_;
  Rect rest_;
  int rowsMirrored_ = 0;
};

void openPopup(std::string_view id);
void closePopup();

/// While the popup `id` is open, shows it beside `anchor`, as tall as `fill` makes it. A click elsewhere or
/// Escape closes it. Call it in the same panel as `openPopup`.
void drawPopup(std::string_view id, Rect anchor, float width, const std::function<void(Panel&)>& fill);

/// Returns the scroll distance for `box` in this frame, in layout units, from wheel, touch and keys. For
/// views that implement their own scrolling.
Vec consumeScroll(Rect box);

}  // namespace formicarium::ui
