#include "ui/widgets/text.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include "base/text_format.hpp"
#include "ui/platform/window.hpp"
#include "ui/widgets/shapes.hpp"

namespace formicarium::ui {
namespace {

constexpr std::string_view ellipsis = "…";
/// Longer text is truncated before it is measured, since no line can show it.
constexpr std::size_t maxLineBytes = 600;

/// Calls `use` with each character's glyph. Stops and returns false if the atlas lacks one.
template <class Use>
bool forEachGlyph(std::string_view text, Font font, Use use) {
  const ImFont* face = getAtlasFont(font);
  const char* end = text.data() + text.size();
  for (const char* at = text.data(); at < end;) {
    unsigned character = static_cast<unsigned char>(*at);
    at += character < 0x80 ? 1 : ImTextCharFromUtf8(&character, at, end);
    const ImFontGlyph* glyph = face->FindGlyphNoFallback(static_cast<ImWchar>(std::max(character, 0x20U)));
    if (!glyph) return false;
    use(*glyph);
  }
  return true;
}

/// Returns the longest prefix of `text`, of at most `bytes`, that ends on a character boundary.
std::string_view getUtf8Prefix(std::string_view text, std::size_t bytes) {
  while (bytes > 0 && bytes < text.size() && (text[bytes] & 0xc0) == 0x80) --bytes;
  return text.substr(0, bytes);
}

std::string_view findLongestFittingPrefix(std::string_view text, float width, Font font) {
  std::size_t low = 0, high = std::min(text.size(), maxLineBytes);
  while (low < high) {
    const std::size_t middle = (low + high + 1) / 2;
    if (measureTextWidth(getUtf8Prefix(text, middle), font) <= width) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return getUtf8Prefix(text, low);
}

void drawLine(Vec corner, std::string_view text, Font font, Colour colour) {
  ImDrawList& list = getDrawList();
  if (!forEachGlyph(text, font, [](const ImFontGlyph&) {})) {
    const Label& label = getBrowserLabel(text, font);
    const Vec at = snapToPixel(corner) - label.margin;
    list.AddImage(label.texture, at, at + label.size, {0, 0}, {1, 1}, colour);
    return;
  }
  // ImGui would place glyphs on whole units, which blurs them wherever a unit is not a whole number of
  // pixels.
  const bool wholePixels = getPixelDensity() >= 2;
  forEachGlyph(text, font, [&](const ImFontGlyph& glyph) {
    if (glyph.Visible) {
      const Vec exact = corner + Vec(glyph.X0, glyph.Y0);
      const Vec at(wholePixels ? snapToPixel(exact).x : exact.x, snapToPixel(exact + Vec(0, 0.003F)).y);
      list.PrimReserve(6, 4);
      list.PrimRectUV(at, at + Vec(glyph.X1 - glyph.X0, glyph.Y1 - glyph.Y0), {glyph.U0, glyph.V0},
                      {glyph.U1, glyph.V1}, colour);
    }
    corner.x += glyph.AdvanceX;
  });
}

float getAlignmentFactor(Align align) { return static_cast<float>(align) / 2; }

}  // namespace

float measureTextWidth(std::string_view text, Font font) {
  text = getUtf8Prefix(text, maxLineBytes);
  float width = 0;
  const bool covered = forEachGlyph(text, font, [&](const ImFontGlyph& glyph) { width += glyph.AdvanceX; });
  return covered ? width : measureBrowserText(text, font);
}

Rect drawTextAt(Vec anchor, std::string_view text, const TextStyle& style) {
  const Vec size(measureTextWidth(text, style.font), getLineHeight(style.font));
  const Rect box = Rect::fromCorner(anchor - size * Vec(getAlignmentFactor(style.align), 0.5F), size);
  // ImGui rounds the ascent up, which lowers the text by about half a unit.
  if (box.overlaps(getClipBox()))
    drawLine(box.min() - Vec(0, 0.5F), getUtf8Prefix(text, maxLineBytes), style.font, style.colour);
  return box;
}

Rect drawText(Rect box, std::string_view text, const TextStyle& style) {
  const Vec anchor(interpolate(box.left, box.right, getAlignmentFactor(style.align)), box.centre().y);
  if (measureTextWidth(text, style.font) <= box.width() + 0.5F) return drawTextAt(anchor, text, style);
  const std::string_view start =
      findLongestFittingPrefix(text, box.width() - measureTextWidth(ellipsis, style.font), style.font);
  return drawTextAt(anchor, std::string(start).append(ellipsis), style);
}

std::vector<std::string_view> wrapText(std::string_view text, float width, Font font) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    if (measureTextWidth(line, font) > width) {
      const std::size_t fitting = findLongestFittingPrefix(line, width, font).size();
      const std::size_t space = line.rfind(' ', fitting);
      line = space != std::string_view::npos && space > 0
                 ? line.substr(0, space)
                 : getUtf8Prefix(line, std::max<std::size_t>(fitting, 4));
    }
    lines.push_back(line);
    text.remove_prefix(line.size());
    if (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
  }
  return lines;
}

float measureParagraphHeight(std::string_view text, float width, Font font) {
  return static_cast<float>(wrapText(text, width, font).size()) * getLineHeight(font);
}

void drawParagraph(Rect box, std::string_view text, const TextStyle& style) {
  const float height = getLineHeight(style.font);
  for (const std::string_view line : wrapText(text, box.width(), style.font)) {
    const Rect row = box.cutTop(height);
    const bool last = box.height() < height - 1;
    drawText(row, last ? text.substr(line.data() - text.data()) : line, style);
    if (last) return;
  }
}

std::string formatNumber(double number, int digits) {
  const double size = std::abs(number);
  if (size == 0) return "0";
  if (std::isinf(number) && number > 0) return "infinite";
  if (!(size >= 1e-4 && size < 1e12)) return fmt::format("{:.1g}", number);
  const int decimals = digits - 1 - static_cast<int>(std::floor(std::log10(size) + 1e-9));
  return decimals <= 0 ? formatInteger(std::llround(number)) : fmt::format("{:.{}f}", number, decimals);
}

std::string formatPercent(double fraction) {
  if (fraction > 0 && fraction < 0.005) return "<1%";
  if (fraction < 1 && fraction >= 0.995) return ">99%";
  return fmt::format("{:.0f}%", 100 * fraction);
}

}  // namespace formicarium::ui
