#pragma once

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "protocol/page_accessibility.hpp"

namespace formicarium::ui {

using Vec = ImVec2;

inline float computeLength(Vec v) { return std::sqrt(v.x * v.x + v.y * v.y); }
inline float interpolate(float from, float to, float t) { return from + (to - from) * t; }
inline Vec interpolate(Vec from, Vec to, float t) { return from + (to - from) * t; }

/// A rectangle in layout units. Layout code cuts strips from it.
struct Rect {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  static Rect fromCorner(Vec corner, Vec size) {
    return {corner.x, corner.y, corner.x + size.x, corner.y + size.y};
  }
  static Rect fromCentre(Vec centre, Vec size) { return fromCorner(centre - size / 2, size); }

  static Rect fromControlBox(ControlBox box) { return {box.left, box.top, box.right, box.bottom}; }
  operator ControlBox() const { return {left, top, right, bottom}; }

  Vec min() const { return {left, top}; }
  Vec max() const { return {right, bottom}; }
  Vec size() const { return max() - min(); }
  Vec centre() const { return (min() + max()) / 2; }
  float width() const { return right - left; }
  float height() const { return bottom - top; }
  bool empty() const { return right <= left || bottom <= top; }
  bool contains(Vec p) const { return p.x >= left && p.x < right && p.y >= top && p.y < bottom; }
  bool overlaps(Rect other) const { return !intersect(other).empty(); }

  Rect inset(float x, float y) const { return {left + x, top + y, right - x, bottom - y}; }
  Rect inset(float margin) const { return inset(margin, margin); }
  Rect translate(Vec by) const { return fromCorner(min() + by, size()); }
  Rect intersect(Rect other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }

  /// Each removes a strip from this box and returns it.
  Rect cutTop(float height) { return {left, top, right, top += height}; }
  Rect cutLeft(float width) { return {left, top, left += width, bottom}; }
  Rect cutBottom(float height) {
    bottom -= height;
    return {left, bottom, right, bottom + height};
  }
  Rect cutRight(float width) {
    right -= width;
    return {right, top, right + width, bottom};
  }

  bool operator==(const Rect&) const = default;
};

}  // namespace formicarium::ui
