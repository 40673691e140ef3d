#include "ui/widgets/shapes.hpp"

#include <imgui_internal.h>

#include <initializer_list>
#include <numbers>

#include "ui/platform/window.hpp"
#include "ui/widgets/context.hpp"

namespace formicarium::ui {
namespace {

constexpr float fullTurn = 2 * std::numbers::pi_v<float>;

/// Returns the fewest sides that look round at this radius, since a view can have thousands of circles.
int computeSideCount(float radius) {
  return std::clamp(static_cast<int>(4.5F * std::sqrt(radius * getPixelDensity())), 6, 64);
}

Vec makeUnitVector(float angle) { return {std::cos(angle), std::sin(angle)}; }

}  // namespace

ImDrawList& getDrawList() {
  ImDrawList& list =
      getWidgetContext().overlayDepth > 0 ? *ImGui::GetForegroundDrawList() : *ImGui::GetWindowDrawList();
  list._FringeScale = 1 / getPixelDensity();  // Anti-aliases over one device pixel, not one layout unit.
  return list;
}

Rect getClipBox() {
  const ImDrawList& list = getDrawList();
  return Rect::fromCorner(list.GetClipRectMin(), list.GetClipRectMax() - list.GetClipRectMin());
}

Vec snapToPixel(Vec point) {
  const float density = getPixelDensity();
  return Vec(std::round(point.x * density), std::round(point.y * density)) / density;
}

Overlay::Overlay() { ++getWidgetContext().overlayDepth; }
Overlay::~Overlay() { --getWidgetContext().overlayDepth; }

void fillBox(Rect box, Colour colour, float rounding) {
  if (!box.empty())
    getDrawList().AddRectFilled(snapToPixel(box.min()), snapToPixel(box.max()), colour, rounding);
}

void strokeBox(Rect box, Colour colour, float rounding, float thickness) {
  const Vec half(thickness / 2, thickness / 2);
  getDrawList().PathRect(snapToPixel(box.min()) + half, snapToPixel(box.max()) - half, rounding);
  getDrawList().PathStroke(colour, ImDrawFlags_Closed, thickness);
}

void drawSegment(Vec from, Vec to, Colour colour, float thickness) {
  const Vec points[] = {from, to};
  getDrawList().AddPolyline(points, 2, colour, 0, thickness);
}

void fillCircle(Vec centre, float radius, Colour colour) {
  getDrawList().AddCircleFilled(centre, radius, colour);
}

void strokeCircle(Vec centre, float radius, Colour colour, float thickness) {
  getDrawList().AddCircle(centre, radius + 0.5F, colour, computeSideCount(radius) + 4, thickness);
}

void drawGlow(Vec centre, float radius, Colour colour) {
  ImDrawList& list = getDrawList();
  const int sides = computeSideCount(radius / 2);
  const Vec white = ImGui::GetFontTexUvWhitePixel();
  const unsigned hub = list._VtxCurrentIdx;
  list.PrimReserve(9 * sides, 2 * sides + 1);
  list.PrimWriteVtx(centre, white, colour);
  for (int i = 0; i < sides; ++i) {
    const Vec spoke = makeUnitVector(fullTurn * static_cast<float>(i) / static_cast<float>(sides)) * radius;
    list.PrimWriteVtx(centre + spoke * 0.55F, white, applyAlpha(colour, 0.5F));
    list.PrimWriteVtx(centre + spoke, white, applyAlpha(colour, 0));
    const unsigned inner = hub + 1 + 2 * i, next = hub + 1 + 2 * ((i + 1) % sides);
    for (const unsigned index : {hub, inner, next, inner, inner + 1, next + 1, inner, next + 1, next}) {
      list.PrimWriteIdx(index);
    }
  }
}

void drawMarker(Vec centre, float radius, int index, Colour colour) {
  struct Shape {
    int sides;
    float turn, size;
  };
  // The sizes give equal visual weight. Seven shapes and twenty colours give 140 distinct pairs.
  static constexpr Shape shapes[] = {{0, 0, 1},         {4, 0.125F, 1.22F}, {3, -0.25F, 1.36F}, {4, 0, 1.24F},
                                     {3, 0.25F, 1.36F}, {5, -0.25F, 1.14F}, {3, 0, 1.36F}};
  const Shape shape = shapes[index % std::size(shapes)];
  if (shape.sides == 0) return fillCircle(centre, radius, colour);
  for (int i = 0; i < shape.sides; ++i) {
    const float angle = fullTurn * (shape.turn + static_cast<float>(i) / static_cast<float>(shape.sides));
    getDrawList().PathLineTo(centre + makeUnitVector(angle) * radius * shape.size);
  }
  getDrawList().PathFillConvex(colour);
}

void drawIcon(Vec centre, Icon icon, Colour colour, float size) {
  const auto trace = [&](std::initializer_list<Vec> points) {
    for (const Vec point : points) getDrawList().PathLineTo(centre + point * size);
  };
  const auto stroke = [&](std::initializer_list<Vec> points) {
    trace(points);
    getDrawList().PathStroke(colour, 0, 1.7F * size);
  };
  const float side = icon == Icon::first || icon == Icon::back ? -1 : 1;
  switch (icon) {
    case Icon::first:
    case Icon::last:
      stroke({{5.5F * side, -7}, {5.5F * side, 7}});
      return stroke({{-5 * side, -6}, {side, 0}, {-5 * side, 6}});
    case Icon::back:
    case Icon::forward:
      return stroke({{-3 * side, -6}, {3 * side, 0}, {-3 * side, 6}});
    case Icon::play:
      trace({{-5, -8}, {8.5F, 0}, {-5, 8}});
      return getDrawList().PathFillConvex(colour);
    case Icon::pause:
      for (const float x : {-4.F, 4.F})
        fillBox(Rect::fromCentre(centre + Vec(x, 0) * size, Vec(4.5F, 15) * size), colour, 1);
      return;
    case Icon::check:
      return stroke({{-5, 0}, {-1.5F, 4}, {5, -4.5F}});
    case Icon::down:
      return stroke({{-4.5F, -2}, {0, 2.5F}, {4.5F, -2}});
    case Icon::right:
      return stroke({{-2, -4.5F}, {2.5F, 0}, {-2, 4.5F}});
    case Icon::close:
      stroke({{-5, -5}, {5, 5}});
      return stroke({{-5, 5}, {5, -5}});
    case Icon::plus:
      stroke({{0, -6}, {0, 6}});
      [[fallthrough]];
    case Icon::minus:
      return stroke({{-6, 0}, {6, 0}});
    case Icon::fit:
      for (const Vec c : {Vec(1, 1), Vec(1, -1), Vec(-1, 1), Vec(-1, -1)})
        stroke({c * Vec(2, 6), c * 6, c * Vec(6, 2)});
      return;
    case Icon::dice:
      for (const float d : {-3.3F, 0.F, 3.3F}) fillCircle(centre + Vec(d, d) * size, 1.4F * size, colour);
      return strokeBox(Rect::fromCentre(centre, Vec(16, 16) * size), colour, 3.5F * size, 1.4F * size);
    case Icon::menu:
      for (const float y : {-5.F, 0.F, 5.F}) stroke({{-7, y}, {7, y}});
      return;
    case Icon::info:
      stroke({{0, -1}, {0, 4}});
      fillCircle(centre + Vec(0, -3.5F) * size, 1.1F * size, colour);
      return strokeCircle(centre, 7 * size, colour, 1.2F * size);
  }
}

}  // namespace formicarium::ui
