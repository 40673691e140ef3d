#include "ui/widgets/controls.hpp"

#include <imgui_internal.h>

#include <map>
#include <vector>

#include "ui/platform/browser.hpp"
#include "ui/platform/input.hpp"
#include "ui/platform/window.hpp"
#include "ui/widgets/shapes.hpp"
#include "ui/widgets/text.hpp"

namespace formicarium::ui {
namespace {

struct Tooltip {
  Rect target;
  std::string text;
  std::string title;
};

constexpr float tooltipDelaySeconds = 0.45F;

struct ControlContext {
  std::vector<Control> drawn;
  std::map<std::string, Control, std::less<>> published;
  std::vector<std::string> publishedOrder;
  MirrorUpdate lastUpdate;
  std::vector<ControlAction> pendingActions;
  std::string focusedId;
  std::string scrollTargetId;
  std::optional<Tooltip> tooltip;
  bool pointing = false;
  Rect hoveredBox;  ///< The box with help text that is under the pointer.
  float hoverSeconds = 0;
} context;

bool acceptsPointer(ControlRole role) { return role < ControlRole::field || role == ControlRole::viewport; }

void drawTooltip(const Tooltip& tip) {
  const Overlay overlay;
  const Rect screen = getClipBox().inset(6);
  const float natural =
      std::max(measureTextWidth(tip.title, Font::bold), measureTextWidth(tip.text, Font::note));
  float width = 0;
  for (const auto line : wrapText(tip.text, std::min(natural + 1, 300.F), Font::note)) {
    width = std::max(width, measureTextWidth(line, Font::note) + 1);
  }
  width = std::clamp(measureTextWidth(tip.title, Font::bold), width, std::max(width, 300.F));
  const float titleHeight = tip.title.empty() ? 0 : 22;
  const Vec size =
      Vec(width, titleHeight + measureParagraphHeight(tip.text, width, Font::note)) + Vec(22, 16);
  const bool below = tip.target.bottom + 6 + size.y <= screen.bottom;
  Rect box =
      Rect::fromCorner({std::max(screen.left, std::min(tip.target.left, screen.right - size.x)),
                        std::max(screen.top, below ? tip.target.bottom + 6 : tip.target.top - 6 - size.y)},
                       size);
  fillBox(box, getTheme().text, 7);
  box = box.inset(11, 8);
  drawText(box.cutTop(titleHeight), tip.title, {Font::bold, getTheme().panelBackground});
  drawParagraph(box, tip.text, {Font::note, getTheme().panelBackground});
}

void publishChanges() {
  MirrorUpdate update{.scale = getUnitScale(), .pointing = context.pointing};
  std::vector<std::string> order;
  std::map<std::string, Control, std::less<>> now;
  for (Control& control : context.drawn) {
    while (now.contains(control.id)) control.id += '\'';
    const auto before = context.published.find(control.id);
    if (before == context.published.end() || before->second != control) update.changed.push_back(control);
    order.push_back(control.id);
    now.emplace(order.back(), std::move(control));
  }
  context.published = std::move(now);
  if (order != context.publishedOrder) update.order = context.publishedOrder = std::move(order);
  if (!update.changed.empty() || update.order || update.scale != context.lastUpdate.scale ||
      context.pointing != context.lastUpdate.pointing) {
    browser::call<service::UpdateMirror>(update);
  }
  context.lastUpdate = {.scale = update.scale, .pointing = context.pointing};
}

}  // namespace

bool isPointerOver(Rect box) {
  return box.intersect(getClipBox()).contains(ImGui::GetMousePos()) &&
         ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

void showTooltip(Rect target, std::string_view text, std::string_view title) {
  context.tooltip = {target, std::string(text), std::string(title)};
}

void showHelpTooltip(Rect box, std::string_view help) {
  if (help.empty() || ImGui::IsMouseDown(0) || !isPointerOver(box)) return;
  if (box != context.hoveredBox) context.hoverSeconds = 0;
  context.hoveredBox = box;
  // The pointer stays at the last touch position, so a tap counts as a completed hover.
  if (context.hoverSeconds >= tooltipDelaySeconds || getInput().touch) {
    showTooltip(box, help);
  } else {
    context.hoverSeconds += getFrameSeconds();
    requestFrame();
  }
}

Interaction registerControl(Control control) {
  Interaction result;
  const Rect bounds = Rect::fromControlBox(control.box);
  const ImRect box(bounds.min(), bounds.max());
  if (control.id == context.scrollTargetId) {
    ImGui::ScrollToRect(ImGui::GetCurrentWindow(), box);
    context.scrollTargetId.clear();
    requestFrame();
  }
  if (acceptsPointer(control.role) && !control.disabled) {
    const ImGuiID id = ImHashData(control.id.data(), control.id.size());
    if (ImGui::ItemAdd(box, id))
      result.clicked = ImGui::ButtonBehavior(box, id, &result.hovered, &result.held);
    result.hovered = result.hovered && (!getInput().touch || ImGui::IsMouseDown(0));
    context.pointing = context.pointing || (result.hovered && control.role != ControlRole::viewport);
  }
  if (!context.pendingActions.empty() && context.pendingActions.front().id == control.id &&
      !control.disabled) {
    result.entered = context.pendingActions.front().entered;
    result.clicked = !result.entered;
  }
  // A tap activates a button; only labels and headings show their help on tap.
  if (control.role != ControlRole::viewport && !(getInput().touch && acceptsPointer(control.role))) {
    showHelpTooltip(bounds, control.help);
  }
  const Rect visible = bounds.intersect(getClipBox());
  control.box = visible.empty() ? Rect{} : visible;
  if (control.id == context.focusedId && !control.help.empty() && !visible.empty() && !context.tooltip) {
    showTooltip(visible, control.help);
  }
  control.inPopup = !GImGui->BeginPopupStack.empty();
  context.drawn.push_back(std::move(control));
  return result;
}

void mirrorText(std::string id, Rect box, std::string text) {
  registerControl({.id = std::move(id), .role = ControlRole::text, .label = std::move(text), .box = box});
}

std::optional<Rect> findControlBox(std::string_view id) {
  const auto found = context.published.find(id);
  return found == context.published.end() ? std::nullopt
                                          : std::optional(Rect::fromControlBox(found->second.box));
}

void scrollIntoView(std::string id) { context.scrollTargetId = std::move(id); }

void listenToControls() {
  browser::listen<event::ControlUsed>(
      [](ControlAction action) { context.pendingActions.push_back(std::move(action)); });
  browser::listen<event::FocusChanged>(
      [](const std::string& id) { context.focusedId = context.scrollTargetId = id; });
}

void finishControls(bool publish) {
  if (publish) {
    if (context.tooltip) drawTooltip(*context.tooltip);
    publishChanges();
    // Handles one action per frame, so that each is applied after the effect of the previous one.
    if (!context.pendingActions.empty()) context.pendingActions.erase(context.pendingActions.begin());
    if (!context.pendingActions.empty()) requestFrame();
  }
  if (!context.hoveredBox.contains(ImGui::GetMousePos()) || ImGui::IsMouseDown(0)) context.hoverSeconds = 0;
  context.drawn.clear();
  context.tooltip.reset();
  context.pointing = false;
}

}  // namespace formicarium::ui
