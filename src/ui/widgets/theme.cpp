#include "ui/widgets/theme.hpp"
#include "ui/widgets/context.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace formicarium::ui {
namespace {

constexpr Colour makeColour(unsigned hex) { return IM_COL32(hex >> 16, (hex >> 8) & 255, hex & 255, 255); }

constexpr Theme lightTheme{.dark = false,
                           .panelBackground = makeColour(0xffffff),
                           .viewBackground = makeColour(0xf7f6f2),
                           .line = makeColour(0xe1e4ea),
                           .faint = makeColour(0x8a93a6),
                           .muted = makeColour(0x5a647a),
                           .text = makeColour(0x1c2333),
                           .accent = makeColour(0x1b5cd6),
                           .accentBackground = makeColour(0xe7eefc),
                           .pheromone = makeColour(0xe8930c),
                           .warning = makeColour(0x8f3f00),
                           .warningBackground = makeColour(0xfdf0dc)};

constexpr Theme darkTheme{.dark = true,
                          .panelBackground = makeColour(0x171b24),
                          .viewBackground = makeColour(0x1f2430),
                          .line = makeColour(0x333a4a),
                          .faint = makeColour(0x737d94),
                          .muted = makeColour(0xa6afc2),
                          .text = makeColour(0xeceff5),
                          .accent = makeColour(0x82b1ff),
                          .accentBackground = makeColour(0x24344f),
                          .pheromone = makeColour(0xf5a623),
                          .warning = makeColour(0xffc27a),
                          .warningBackground = makeColour(0x3b2f1e)};

float computeLuminance(Colour colour) {
  const auto linear = [](float c) {
    return c <= 0.04045F ? c / 12.92F : std::pow((c + 0.055F) / 1.055F, 2.4F);
  };
  const ImVec4 c = ImGui::ColorConvertU32ToFloat4(colour);
  return 0.2126F * linear(c.x) + 0.7152F * linear(c.y) + 0.0722F * linear(c.z);
}

float computeContrast(Colour a, Colour b) {
  const float first = computeLuminance(a) + 0.05F, second = computeLuminance(b) + 0.05F;
  return std::max(first / second, second / first);
}

}  // namespace

const Theme& getTheme() { return getWidgetContext().dark ? darkTheme : lightTheme; }

void useTheme(bool dark) {
  getWidgetContext().dark = dark;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = style.ItemSpacing = {0, 0};
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.WindowMinSize = {1, 1};
  style.PopupRounding = 10;
  style.ScrollbarSize = 11;
  const auto set = [&](ImGuiCol slot, Colour colour) {
    style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set(ImGuiCol_Text, getTheme().muted);
  set(ImGuiCol_WindowBg, getTheme().panelBackground);
  set(ImGuiCol_PopupBg, getTheme().panelBackground);
  set(ImGuiCol_Border, applyAlpha(getTheme().faint, 0.6F));
  set(ImGuiCol_ScrollbarBg, 0);
  set(ImGuiCol_ScrollbarGrab, applyAlpha(getTheme().faint, 0.45F));
  set(ImGuiCol_ScrollbarGrabHovered, getTheme().faint);
  set(ImGuiCol_ScrollbarGrabActive, getTheme().muted);
}

Colour getSeriesColour(int index) {
  static constexpr std::array palette{0x0072b2U, 0xd55e00U, 0x009e73U, 0xcc79a7U, 0x56b4e9U,
                                      0xe69f00U, 0x7a52c7U, 0x8c6d31U, 0x999933U, 0x882255U,
                                      0x44aa99U, 0x332288U, 0xee6677U, 0x117733U, 0xaa4499U,
                                      0x6b7a8fU, 0xc9b82eU, 0x88aaffU, 0xa33b20U, 0x7fc97fU};
  const Colour colour = makeColour(palette[index % palette.size()]);
  return getTheme().dark && computeContrast(colour, getTheme().viewBackground) < 3.5F
             ? blendColours(colour, IM_COL32_WHITE, 0.3F)
             : colour;
}

Colour applyAlpha(Colour colour, float opacity) {
  const auto alpha =
      static_cast<Colour>(static_cast<float>(colour >> IM_COL32_A_SHIFT) * ImSaturate(opacity));
  return (colour & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

Colour blendColours(Colour from, Colour to, float t) {
  return ImGui::ColorConvertFloat4ToU32(
      ImLerp(ImGui::ColorConvertU32ToFloat4(from), ImGui::ColorConvertU32ToFloat4(to), ImSaturate(t)));
}

Colour ensureContrast(Colour colour) {
  while (computeContrast(colour, getTheme().viewBackground) < 4.8F)
    colour = blendColours(colour, getTheme().text, 0.1F);
  return colour;
}

Colour getTextColourOn(Colour background) {
  return computeContrast(background, IM_COL32_WHITE) >= 4.5F ? IM_COL32_WHITE : IM_COL32_BLACK;
}

}  // namespace formicarium::ui
