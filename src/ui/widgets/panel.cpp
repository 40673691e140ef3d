#include "ui/widgets/panel.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include "ui/platform/input.hpp"
#include "ui/platform/window.hpp"
#include "ui/widgets/animation.hpp"
#include "ui/widgets/context.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/shapes.hpp"

namespace formicarium::ui {
namespace {

constexpr float dragThreshold = 9;

Vec consumeTouchScroll(Rect box) {
  Fling& fling = getWidgetContext().fling;
  const ImGuiIO& io = ImGui::GetIO();
  const ImGuiID window = ImGui::GetCurrentWindow()->ID;
  const Vec drag = ImGui::GetMouseDragDelta(0, 0);
  if (ImGui::IsMouseClicked(0)) fling = {};
  const bool startedHere = box.contains(io.MouseClickedPos[0]) && isPointerOver(box);
  // A horizontal drag on a control is handled by that control.
  const bool requested =
      std::abs(drag.y) > std::abs(drag.x) || GImGui->ActiveId == ImGui::GetCurrentWindow()->MoveId;
  if (getInput().touch && io.MouseDown[0] && !fling.window && startedHere &&
      computeLength(drag) > dragThreshold && requested) {
    fling = {window, box, {}, true};
    ImGui::ClearActiveID();
  }
  if (fling.window != window || fling.box != box) return {};
  const float seconds = std::max(getFrameSeconds(), 1e-3F);
  fling.held = fling.held && io.MouseDown[0];
  if (fling.held) {
    fling.velocity = interpolate(fling.velocity, io.MouseDelta / -seconds, 0.5F);
    return io.MouseDelta * -1;
  }
  fling.velocity *= std::exp(-seconds / 0.3F);
  if (computeLength(fling.velocity) < 20 || isMotionReduced()) fling = {};
  requestFrame();
  return fling.velocity * seconds;
}

ImGuiID getPopupId(std::string_view id) { return ImHashData(id.data(), id.size(), 1); }

}  // namespace

Vec consumeScroll(Rect box) {
  Vec moved = consumeTouchScroll(box);
  // A panel calls this in its destructor, so the innermost region calls first and gets the wheel.
  if (isPointerOver(box) && getWidgetContext().lastScrollFrame != ImGui::GetFrameCount()) {
    getWidgetContext().lastScrollFrame = ImGui::GetFrameCount();
    moved += getInput().wheel;
  }
  if (consumeKey("ArrowDown")) moved.y += 60;
  if (consumeKey("ArrowUp")) moved.y -= 60;
  return moved;
}

Panel::Panel(std::string id, Rect box, Vec padding) : id_(std::move(id)), padding_(padding) {
  ImGui::SetCursorScreenPos(box.min());
  ImGui::BeginChild(ImHashData(id_.data(), id_.size()), ImMax(box.size(), Vec(1, 1)), ImGuiChildFlags_None,
                    ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBackground);
  const bool scrollbarOverlaps =
      ImGui::GetCurrentWindow()->ScrollbarY && padding.x < ImGui::GetStyle().ScrollbarSize;
  rest_ = box.inset(padding.x, padding.y).translate({0, -ImGui::GetScrollY()});
  if (scrollbarOverlaps) rest_.right = box.right - ImGui::GetStyle().ScrollbarSize;
  start_ = rest_.top - padding.y;
}

Panel::~Panel() {
  ImGuiWindow& window = *ImGui::GetCurrentWindow();
  window.DC.CursorMaxPos = window.DC.CursorStartPos + Vec(0, std::max(0.F, getUsedHeight() - 1));
  if (window.ScrollMax.y > 0) {
    const float moved = consumeScroll(Rect::fromCorner(window.Pos, window.Size)).y;
    if (moved != 0) ImGui::SetScrollY(window.Scroll.y + moved);
  }
  ImGui::EndChild();
}

Rect Panel::allocateRow(float height) { return rest_.cutTop(height); }

std::string Panel::makeNextId() { return fmt::format("{}.{}", id_, ++rowsMirrored_); }

void Panel::addHeading(std::string_view text, std::string_view help, std::string_view aside) {
  Rect row = allocateRow(28);
  const Rect whole = row;
  if (!aside.empty()) {
    drawText(row.cutRight(measureTextWidth(aside, Font::bold) + 8), aside,
             {Font::bold, getTheme().accent, Align::right});
  }
  const Rect titleBox = drawText(row, text, {Font::heading});
  if (!help.empty() && titleBox.right + 22 < row.right) {
    drawIcon({titleBox.right + 13, row.centre().y + 0.5F}, Icon::info, getTheme().faint, 0.82F);
  }
  registerControl({.id = makeNextId(),
                   .role = ControlRole::heading,
                   .label = aside.empty() ? std::string(text) : fmt::format("{}: {}", text, aside),
                   .help = std::string(help),
                   .box = whole});
}

void Panel::addParagraph(std::string_view text, const TextStyle& style) {
  const Rect box = allocateRow(measureParagraphHeight(text, getWidth(), style.font));
  drawParagraph(box, text, style);
  mirrorText(makeNextId(), box, std::string(text));
}

void Panel::addWarning(std::string_view text) {
  const Rect box = allocateRow(measureParagraphHeight(text, getWidth() - 20, Font::note) + 16);
  fillBox(box, getTheme().warningBackground, 7);
  drawParagraph(box.inset(10, 8), text, {Font::note, getTheme().warning});
  mirrorText(makeNextId(), box, std::string(text));
}

void openPopup(std::string_view id) { ImGui::OpenPopupEx(getPopupId(id)); }

void closePopup() { ImGui::CloseCurrentPopup(); }

void drawPopup(std::string_view id, Rect anchor, float width, const std::function<void(Panel&)>& fill) {
  if (!ImGui::IsPopupOpen(getPopupId(id), ImGuiPopupFlags_None)) return;

  float& height = getWidgetContext().popupHeights[getPopupId(id)];
  const Rect screen = Rect::fromCorner({0, 0}, ImGui::GetIO().DisplaySize).inset(8);
  const Vec size(std::min(width, screen.width()), std::clamp(height, 2.F, screen.height()));
  float top = anchor.bottom + 4;
  if (top + size.y > screen.bottom) {
    top = anchor.top - 4 - size.y >= screen.top ? anchor.top - 4 - size.y : screen.bottom - size.y;
  }
  const Rect box = Rect::fromCorner(
      ImFloor(Vec(std::max(screen.left, std::min(anchor.left, screen.right - size.x)), top)), size);
  ImGui::SetNextWindowPos(box.min());
  ImGui::SetNextWindowSize(box.size());
  if (!ImGui::BeginPopupEx(getPopupId(id), ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) return;
  ImGui::PushClipRect(screen.inset(-8).min(), screen.inset(-8).max(), false);
  for (const float spread : {9.F, 6.F, 3.F}) {
    strokeBox(box.inset(-spread), applyAlpha(IM_COL32_BLACK, 0.03F), 10 + spread, spread);
  }
  ImGui::PopClipRect();
  {
    Panel panel(std::string(id) + ".popup", box.inset(0, 1), {12, 7});
    fill(panel);
    if (const float requested = std::ceil(panel.getUsedHeight()) + 2; requested != height) {
      height = requested;
      requestFrame();
    }
  }
  if (consumeKey("Escape")) closePopup();
  ImGui::EndPopup();
}

}  // namespace formicarium::ui
