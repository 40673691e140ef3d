#include "ui/tabs/generations/strip_renderer.hpp"

#include <fmt/format.h>

#include "ui/platform/window.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/shapes.hpp"
#include "ui/widgets/text.hpp"

namespace formicarium::ui {

StripRenderer::StripRenderer(const GenerationScene& scene)
    : scene_(scene), columns_(getSize(scene.stripRows)) {
  for (int colour = 0; colour < scene.k; ++colour) palette_.push_back(getSeriesColour(colour));
}

Rect StripRenderer::getColumnBox(Rect box, int column) const {
  const float width = box.width() / static_cast<float>(columns_);
  return Rect::fromCorner({box.left + width * static_cast<float>(column), box.top}, {width, box.height()});
}

void StripRenderer::drawBetween(Rect box, const ChromosomeView& from, const ChromosomeView& to, float t,
                                float opacity) const {
  if (opacity <= 0) return;
  const float density = getPixelDensity();
  const float top = snapToPixel(box.min()).y;
  const float pixels = std::max(std::round(box.height() * density), 1.F);
  const float seam = box.width() * density >= 9.F * static_cast<float>(columns_) ? 1 / density : 0;
  std::vector<Colour> colours = palette_;
  for (Colour& colour : colours) colour = applyAlpha(colour, opacity);

  // Returns each colour's end in whole pixels, so that sub-pixel fractions are not drawn.
  const auto findEnds = [&](int column, std::vector<float>& ends) {
    float sum = 0;
    for (int colour = 0; colour < scene_.k; ++colour) {
      const int at = column * scene_.k + colour;
      ends[colour] = sum += interpolate(from.shares[at], to.shares[at], t);
    }
    const float scale = sum > 0 ? pixels / sum : 0;
    for (float& end : ends) end = sum > 0 ? std::floor(end * scale + 0.5F) : pixels;
  };
  std::vector<float> ends(scene_.k), next(scene_.k);
  findEnds(0, ends);
  ImDrawList& list = getDrawList();
  // Adjacent identical columns are merged.
  for (int first = 0, column = 1; column <= columns_; ++column) {
    if (column < columns_) findEnds(column, next);
    if (column < columns_ && seam == 0 && next == ends) continue;
    const float left = snapToPixel(getColumnBox(box, first).min()).x,
                right = snapToPixel(getColumnBox(box, column - 1).max()).x - seam;
    float reached = 0;
    int unused = right > left ? scene_.k : 0;
    list.PrimReserve(6 * unused, 4 * unused);
    for (int colour = 0; colour < scene_.k && right > left; ++colour) {
      if (ends[colour] == reached) continue;
      list.PrimRect({left, top + reached / density}, {right, top + ends[colour] / density}, colours[colour]);
      reached = ends[colour];
      --unused;
    }
    list.PrimUnreserve(6 * unused, 4 * unused);
    std::swap(ends, next);
    first = column;
  }
}

void StripRenderer::markMutations(Rect box, const ChromosomeView& strip, float t) const {
  const bool canFitRings = box.height() >= 11 && strip.mutatedColumns.size() <= 5;
  for (const int column : strip.mutatedColumns) {
    const Rect cell = getColumnBox(box, column);
    if (canFitRings) {
      strokeCircle(cell.centre(), std::min(box.height() * 0.52F, 14.F) + 12 * (1 - t),
                   applyAlpha(getTheme().text, t), 1.8F);
    } else {
      fillCircle(cell.centre(), std::min({box.height() / 2, cell.width() * 0.7F, 2.6F}),
                 applyAlpha(getTheme().text, t));
    }
  }
}

void StripRenderer::drawClasses(Rect box) const {
  for (int first = 0, end = 0; first < columns_; first = end) {
    const int code = scene_.stripClasses[first];
    while (end < columns_ && scene_.stripClasses[end] == code) ++end;
    if (code < 0) continue;
    Rect band{getColumnBox(box, first).left + 1, box.top, getColumnBox(box, end - 1).right - 1,
              box.bottom - 2};
    showHelpTooltip(band, "The rows of the class " + scene_.classes[code]);
    fillBox(band.cutBottom(1.5F), getTheme().faint);
    if (band.width() >= 30)
      drawText(band, scene_.classes[code], {Font::tiny, getTheme().muted, Align::centre});
  }
}

void StripRenderer::describeColumn(Rect box, const ChromosomeView& strip, std::string_view title) const {
  const float across = (ImGui::GetMousePos().x - box.left) / box.width();
  const int column = std::clamp(static_cast<int>(across * static_cast<float>(columns_)), 0, columns_ - 1);
  const auto position =
      std::ranges::lower_bound(scene_.mapRows, scene_.stripRows[column]) - scene_.mapRows.begin();
  std::string text = scene_.mapNames[position];
  if (scene_.stripClasses[column] >= 0) text += ", " + scene_.classes[scene_.stripClasses[column]];
  for (int colour = 0; scene_.k <= 8 && colour < scene_.k; ++colour) {
    text += fmt::format("{}{:.2f}", colour == 0 ? "\nMemberships, from the top: " : ", ",
                        strip.shares[column * scene_.k + colour] / 255.0);
  }
  const Rect cell = getColumnBox(box, column);
  strokeBox(cell.inset(-1.5F), getTheme().text, 0, 1.5F);
  showTooltip(cell, text, title);
}

}  // namespace formicarium::ui
