#include "ui/widgets/widgets.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "ui/platform/input.hpp"
#include "ui/widgets/text.hpp"

namespace formicarium::ui {
namespace {

constexpr float rounding = 8;

Control makeControl(Rect box, const WidgetInfo& name, ControlRole role, bool selected = false) {
  return {.id = name.id,
          .role = role,
          .label = name.label,
          .help = name.help,
          .selected = selected,
          .disabled = name.disabled,
          .box = box};
}

void drawField(Rect box, bool hovered) {
  fillBox(box, getTheme().viewBackground, rounding);
  strokeBox(box, hovered ? getTheme().faint : getTheme().line, rounding);
}

/// Draws a button's background, and returns its foreground colour.
Colour drawFace(Rect box, ButtonStyle style, const WidgetInfo& name, bool hovered, float corner) {
  const Theme& t = getTheme();
  if (style == ButtonStyle::plain || (style == ButtonStyle::primary && name.disabled))
    drawField(box, hovered);
  if (name.disabled) return applyAlpha(t.faint, 0.7F);
  if (style == ButtonStyle::primary) {
    fillBox(box, hovered ? blendColours(t.accent, t.text, 0.2F) : t.accent, corner);
    return t.panelBackground;
  }
  if (style == ButtonStyle::quiet && hovered) fillBox(box, applyAlpha(t.faint, 0.16F), corner);
  if (style == ButtonStyle::link) return hovered ? blendColours(t.accent, t.text, 0.4F) : t.accent;
  return style == ButtonStyle::plain || hovered ? t.text : t.muted;
}

}  // namespace

bool drawButton(Rect box, const WidgetInfo& name, ButtonStyle style) {
  if (style == ButtonStyle::link)
    box.right = std::min(box.right, box.left + measureTextWidth(name.label) + 2);
  const Interaction interaction = registerControl(makeControl(box, name, ControlRole::button));
  const Colour colour = drawFace(box, style, name, interaction.hovered, rounding);
  drawText(style == ButtonStyle::link ? box : box.inset(4, 0), name.label,
           {style == ButtonStyle::primary ? Font::bold : Font::body, colour,
            style == ButtonStyle::link ? Align::left : Align::centre});
  return interaction.clicked;
}

float measureButtonWidth(std::string_view label) { return measureTextWidth(label, Font::bold) + 24; }

bool drawIconButton(Rect box, const WidgetInfo& name, Icon icon, ButtonStyle style) {
  Control control = makeControl(box, name, ControlRole::button);
  if (control.help.empty()) control.help = name.label;
  const Interaction interaction = registerControl(std::move(control));
  drawIcon(box.centre(), icon, drawFace(box, style, name, interaction.hovered, box.height() / 2));
  return interaction.clicked;
}

bool drawOption(Panel& panel, const WidgetInfo& name, bool selected, std::string_view detail) {
  const float textSpace = panel.getWidth() - 34;
  const float detailHeight = measureParagraphHeight(detail, textSpace, Font::note);
  const Rect box = panel.allocateRow(34 + detailHeight);
  Control control = makeControl(box, name, ControlRole::option, selected);
  if (!detail.empty()) control.label += fmt::format(". {}", detail);
  const Interaction interaction = registerControl(std::move(control));
  if (selected || interaction.hovered)
    fillBox(box.inset(-4, 1), selected ? getTheme().accentBackground : getTheme().viewBackground, 6);
  Rect inner = box.inset(6, 6);
  const Rect tick = inner.cutRight(22).cutTop(22);
  if (selected) drawIcon(tick.centre(), Icon::check, getTheme().accent);
  drawText(inner.cutTop(22), name.label,
           {detail.empty() ? Font::body : Font::bold, name.disabled ? getTheme().faint : getTheme().text});
  drawParagraph(inner, detail, {Font::note, getTheme().muted});
  return interaction.clicked;
}

bool drawToggle(Rect box, const WidgetInfo& name, bool on) {
  const Interaction interaction = registerControl(makeControl(box, name, ControlRole::toggle, on));
  const Rect track = Rect::fromCentre(box.cutRight(36).centre(), {36, 20});
  fillBox(track, on ? getTheme().accent : getTheme().faint, 10);
  fillCircle({on ? track.right - 10 : track.left + 10, track.centre().y}, 7.5F, getTheme().panelBackground);
  if (box.width() > 12) drawText(box, name.label);
  return interaction.clicked;
}

bool drawCheckbox(Rect box, const WidgetInfo& name, bool on) {
  const Interaction interaction = registerControl(makeControl(box, name, ControlRole::toggle, on));
  const Rect square = Rect::fromCentre(box.cutLeft(18).centre(), {17, 17});
  if (on) {
    fillBox(square, name.disabled ? getTheme().faint : getTheme().accent, 4);
    drawIcon(square.centre(), Icon::check, getTheme().panelBackground, 0.9F);
  } else {
    strokeBox(square, interaction.hovered ? getTheme().accent : getTheme().faint, 4, 1.5F);
  }
  box.cutLeft(8);
  if (box.width() > 12)
    drawText(box, name.label, {.colour = name.disabled ? getTheme().faint : getTheme().text});
  return interaction.clicked;
}

bool drawDisclosure(Rect box, const WidgetInfo& name, bool open) {
  const Interaction interaction = registerControl(makeControl(box, name, ControlRole::toggle, open));
  const Colour colour = interaction.hovered ? getTheme().text : getTheme().muted;
  drawIcon(box.cutLeft(15).centre() - Vec(3, 0), open ? Icon::down : Icon::right, colour, 0.85F);
  drawText(box, name.label, {.colour = colour});
  return interaction.clicked;
}

bool drawDropdownFace(Rect box, const WidgetInfo& name, std::string_view shown, std::string_view detail) {
  Control control = makeControl(box, name, ControlRole::button);
  control.label = fmt::format("{}: {}", name.label, shown);
  control.text = shown;
  const Interaction interaction = registerControl(std::move(control));
  drawField(box, interaction.hovered);
  Rect inner{box.left + 11, box.top, box.right - 6, box.bottom};
  if (!detail.empty()) {
    inner = inner.inset(0, 7);
    drawText(inner.cutBottom(19), detail, {Font::note, getTheme().muted});
  }
  drawIcon(inner.cutRight(16).centre(), Icon::down, getTheme().muted, 0.85F);
  drawText(inner, shown,
           {detail.empty() ? Font::body : Font::bold, name.disabled ? getTheme().faint : getTheme().text});
  return interaction.clicked;
}

std::optional<std::string> drawDropdown(Rect box, const WidgetInfo& name, std::span<const Choice> choices,
                                        std::string_view current) {
  const auto chosen = std::ranges::find(choices, current, &Choice::id);
  if (drawDropdownFace(box, name, chosen == choices.end() ? current : chosen->label)) openPopup(name.id);
  float width = box.width();
  for (const Choice& choice : choices.first(std::min<std::size_t>(choices.size(), 50))) {
    width = std::max(width, std::min(measureTextWidth(choice.label) + 64, 420.F));
  }
  std::optional<std::string> picked;
  drawPopup(name.id, box, width, [&](Panel& list) {
    for (const Choice& choice : choices) {
      if (!drawOption(list, {name.id + "." + choice.id, choice.label}, choice.id == current)) continue;
      picked = choice.id;
      closePopup();
    }
  });
  return picked;
}

std::optional<std::string> drawSegments(Rect box, const WidgetInfo& name, std::span<const Choice> choices,
                                        std::string_view current) {
  drawField(box, false);
  Rect rest = box.inset(2);
  float text = 0;
  for (const Choice& choice : choices) text += measureTextWidth(choice.label, Font::noteBold);
  const float padding = (rest.width() - text) / static_cast<float>(choices.size());
  std::optional<std::string> picked;
  for (const Choice& choice : choices) {
    const Rect cell = rest.cutLeft(measureTextWidth(choice.label, Font::noteBold) + padding);
    const bool selected = choice.id == current;
    const Interaction interaction =
        registerControl(makeControl(cell, {name.id + "." + choice.id, choice.label, name.help, name.disabled},
                                    ControlRole::tab, selected));
    if (selected) {
      fillBox(cell, getTheme().accentBackground, rounding - 2);
      strokeBox(cell, applyAlpha(getTheme().accent, 0.45F), rounding - 2);
    }
    const Colour colour = selected              ? getTheme().accent
                          : interaction.hovered ? getTheme().text
                                                : getTheme().muted;
    drawText(cell, choice.label, {selected ? Font::noteBold : Font::note, colour, Align::centre});
    if (interaction.clicked) picked = choice.id;
  }
  return picked;
}

std::optional<int> drawSlider(Rect box, const WidgetInfo& name, float position, int steps,
                              std::string_view shown) {
  constexpr float knob = 8;
  Control control = makeControl(box, name, ControlRole::slider);
  control.text = shown;
  control.value = std::round(position);
  control.steps = steps;
  const Interaction interaction = registerControl(std::move(control));
  const Rect track = Rect::fromCentre(box.centre(), {box.width(), 4});
  const float left = track.left + knob, right = track.right - knob;
  const float x =
      interpolate(left, right, std::clamp(position / static_cast<float>(std::max(steps, 1)), 0.F, 1.F));
  const Colour colour = name.disabled ? getTheme().line : getTheme().accent;
  fillBox(track, getTheme().line, 2);
  fillBox({track.left, track.top, x, track.bottom}, colour, 2);
  if (interaction.hovered || interaction.held)
    fillCircle({x, box.centre().y}, knob + 4, applyAlpha(colour, 0.18F));
  fillCircle({x, box.centre().y}, knob + 0.5F, colour);
  fillCircle({x, box.centre().y}, knob - 1.5F, getTheme().panelBackground);

  if (interaction.entered) return static_cast<int>(std::strtol(interaction.entered->c_str(), nullptr, 10));
  // A touch can be the start of a scroll, so the value changes only after a horizontal drag or a release.
  const bool dragging =
      interaction.held && (!getInput().touch || std::abs(ImGui::GetMouseDragDelta(0, 0).x) > 10);
  if (!dragging && !interaction.clicked) return std::nullopt;
  const float fraction = std::clamp((ImGui::GetMousePos().x - left) / (right - left), 0.F, 1.F);
  const int requested = static_cast<int>(std::lround(fraction * static_cast<float>(steps)));
  return static_cast<float>(requested) == position ? std::nullopt : std::optional(requested);
}

std::optional<std::string> drawField(Rect box, const WidgetInfo& name, std::string_view text, bool bare) {
  Control control = makeControl(box, name, ControlRole::field);
  control.text = text;
  const Interaction interaction = registerControl(std::move(control));
  if (bare) {
    drawText(box, text, {Font::bold, getTheme().text, Align::right});
  } else {
    drawField(box, false);
    drawText(box.inset(11, 0), text);
  }
  return interaction.entered;
}

void drawProgressBar(Rect box, double fraction) {
  fillBox(box, getTheme().line, box.height() / 2);
  fillBox(box.cutLeft(box.width() * static_cast<float>(std::clamp(fraction, 0.0, 1.0))), getTheme().accent,
          box.height() / 2);
}

}  // namespace formicarium::ui
