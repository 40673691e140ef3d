#include "ui/widgets/viewport.hpp"

#include "ui/platform/input.hpp"
#include "ui/platform/window.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {
constexpr float maxZoom = 24;
constexpr float buttonFactor = 1.5F;
}  // namespace

Vec Viewport::transformPoint(Rect box, Vec point) const {
  return box.centre() + (point - box.centre()) * zoom_ + pan_ * box.size();
}

void Viewport::zoomAbout(Vec offset, float factor) {
  factor = std::clamp(zoom_ * factor, 1.F, maxZoom) / zoom_;
  zoom_ *= factor;
  pan_ = offset + (pan_ - offset) * factor;
}

std::optional<Vec> Viewport::handleInput(const std::string& id, Rect box) {
  const float zoomBefore = zoom_;
  const Vec panBefore = pan_;
  Rect buttons = Rect{box}.cutBottom(32).inset(6, 0);
  if (drawIconButton(buttons.cutRight(32), {id + ".in", "Zoom in"}, Icon::plus) || consumeKey("+"))
    zoomAbout({}, buttonFactor);
  if (drawIconButton(buttons.cutRight(32), {id + ".out", "Zoom out", "", zoom_ == 1}, Icon::minus) ||
      consumeKey("-")) {
    zoomAbout({}, 1 / buttonFactor);
  }
  if (zoom_ > 1 && drawIconButton(buttons.cutRight(32), {id + ".fit", "Show everything"}, Icon::fit))
    *this = {};
  pan_ += Vec(static_cast<float>(consumeKey("Shift+ArrowLeft") - consumeKey("Shift+ArrowRight")),
              static_cast<float>(consumeKey("Shift+ArrowUp") - consumeKey("Shift+ArrowDown"))) *
          0.15F;

  const Interaction interaction = registerControl({.id = id, .role = ControlRole::viewport, .box = box});
  const auto computeOffset = [&](Vec point) { return (point - box.centre()) / box.size(); };
  if (getInput().fingers == 2 && box.contains(getInput().pinchCentre)) {
    zoomAbout(computeOffset(getInput().pinchCentre), getInput().pinch);
  } else if (interaction.held && !ImGui::IsMouseClicked(0)) {
    pan_ += ImGui::GetIO().MouseDelta / box.size();
  }
  if (isPointerOver(box)) zoomAbout(computeOffset(ImGui::GetMousePos()), std::exp(-getInput().wheel.y / 450));
  const float reach = (zoom_ - 1) * 0.6F;
  pan_ = {std::clamp(pan_.x, -reach, reach), std::clamp(pan_.y, -reach, reach)};
  if (zoom_ != zoomBefore || computeLength(pan_ - panBefore) > 0) requestFrame();
  const bool dragged = ImGui::GetIO().MouseDragMaxDistanceSqr[0] > 36;
  return interaction.clicked && !dragged ? std::optional(ImGui::GetMousePos()) : std::nullopt;
}

}  // namespace formicarium::ui
