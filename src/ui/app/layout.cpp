#include "ui/app/layout.hpp"

#include "ui/app/banners.hpp"
#include "ui/app/header.hpp"
#include "ui/app/lesson_panel.hpp"
#include "ui/platform/input.hpp"
#include "ui/state/commands.hpp"
#include "ui/tabs/tab.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float threeColumnMinWidth = 1060;

float getSettingsWidth(Rect page) { return std::clamp(page.width() * 0.172F, 248.F, 280.F); }

void drawDivider(Rect line) { fillBox(line, getTheme().line); }

void drawDropTarget(Rect box) {
  const Overlay overlay;
  fillBox(box, applyAlpha(getTheme().accentBackground, 0.94F));
  strokeBox(box.inset(14), getTheme().accent, 14, 2);
  drawTextAt(box.centre() - Vec(0, 16), "Drop it here", {Font::title, getTheme().accent, Align::centre});
  const char* text = "A table, saved work or a lesson. It stays in this browser.";
  drawTextAt(box.centre() + Vec(0, 16), text, {.align = Align::centre});
  mirrorText("drop", box, text);
}

void drawNotice(Rect& body) {
  const std::string& notice = getState().notice;
  if (notice.empty()) return;
  const float height =
      std::min(measureParagraphHeight(notice, body.width() - 72), 6 * getLineHeight(Font::body));
  Rect strip = body.cutTop(height + 20);
  fillBox(strip, getTheme().warningBackground);
  const Rect close = Rect::fromCentre(strip.cutRight(52).centre(), {32, 32});
  strip.cutLeft(20);
  drawParagraph(strip.inset(0, 10), notice, {.colour = getTheme().warning});
  registerControl({.id = "notice", .role = ControlRole::status, .label = notice, .box = strip});
  if (drawIconButton(close, {"notice.close", "Close this message"}, Icon::close)) showNotice("");
}

/// Cuts the tab's footer from the bottom of `box` and returns it.
Rect cutFooter(Tab& tab, Rect& box) {
  const float height = tab.getFooterHeight(box.width());
  const Rect footer = box.cutBottom(height);
  if (height > 0) drawDivider(box.cutBottom(1));
  return footer;
}

void drawMainView(Tab& tab, Rect box) {
  fillBox(box, getTheme().viewBackground);
  const Clip clip(box);
  tab.drawMainView(box);
}

void drawCentre(Tab& tab, Rect box) {
  const Rect footer = cutFooter(tab, box);
  drawMainView(tab, box);
  tab.drawFooter(footer);
}

/// Each tab's panels keep their own scroll position.
void drawPanel(Tab& tab, const char* id, Rect box, void (Tab::*fill)(Panel&)) {
  ImGui::PushID(&tab);
  {
    Panel panel(id, box);
    (tab.*fill)(panel);
  }
  ImGui::PopID();
}

void drawColumns(Tab& tab, Rect body) {
  const Rect settings = body.cutLeft(std::round(getSettingsWidth(body)));
  const Rect details = body.cutRight(std::round(std::clamp(body.width() * 0.28F, 316.F, 440.F)));
  drawDivider(body.cutLeft(1));
  drawDivider(body.cutRight(1));
  drawPanel(tab, "settings", settings, &Tab::drawSettings);
  drawCentre(tab, body);
  drawPanel(tab, "details", details, &Tab::drawDetails);
}

/// The portrait tablet layout: the main view above the two panels.
void drawStacked(Tab& tab, Rect body) {
  Rect panels = body.cutBottom(std::round(body.height() * 0.36F));
  drawDivider(body.cutBottom(1));
  drawCentre(tab, body);
  drawPanel(tab, "settings", panels.cutLeft(std::round(panels.width() * 0.42F)), &Tab::drawSettings);
  drawDivider(panels.cutLeft(1));
  drawPanel(tab, "details", panels, &Tab::drawDetails);
}

/// The phone layout: one pane at a time.
void drawPanes(Tab& tab, Rect body) {
  static const std::vector<Choice> panes{
      {"stage", "Stage"}, {"settings", "Settings"}, {"details", "Details"}};
  const Rect switcher = body.cutTop(44).inset(12, 6);
  const std::string& currentId = panes[static_cast<int>(getPresentation().activePane)].id;
  if (const auto picked = drawSegments(switcher, {"pane", "Show"}, panes, currentId))
    showPane(static_cast<Pane>(std::ranges::find(panes, *picked, &Choice::id) - panes.begin()));
  const Pane activePane = getPresentation().activePane;
  drawDivider(body.cutTop(1));
  if (activePane == Pane::main) return drawCentre(tab, body);
  if (activePane == Pane::settings) return drawPanel(tab, "settings", body, &Tab::drawSettings);
  const Rect footer = cutFooter(tab, body);
  drawPanel(tab, "details", body, &Tab::drawDetails);
  tab.drawFooter(footer);
}

void drawProjector(Tab& tab, Rect body) {
  Rect side = body.cutRight(290);
  drawDivider(body.cutRight(1));
  drawCentre(tab, body);
  const Rect leave = side.cutBottom(44).inset(20, 6);
  drawPanel(tab, "projected", side, &Tab::drawProjected);
  if (drawButton(leave, {"projector", "Leave projector mode"}, ButtonStyle::quiet) || consumeKey("Escape"))
    switchProjectorMode(false);
}

}  // namespace

float computeScale(Vec cssSize) {
  const auto computeFitScale = [&](float width, float height) {
    return std::min(cssSize.x / width, cssSize.y / height);
  };
  if (getPresentation().projector) return std::max(computeFitScale(960, 640), 0.6F);
  // Scales down so that 1024 × 768 keeps three columns and a landscape phone keeps a usable main view.
  if (cssSize.x >= 1000 && cssSize.x < 1150) return cssSize.x / 1150;
  if (cssSize.y < 480) return std::max(cssSize.y / 480, 0.75F);
  // Quantised to eighths, so that a resize does not rebuild the font atlas at every pixel.
  return std::max(1.F, std::floor(8 * computeFitScale(1680, 900)) / 8);
}

void drawLayout(Rect screen) {
  const Presentation& shown = getPresentation();
  Rect body = screen;
  if (!shown.embedded && !shown.projector) {
    drawHeader(body.cutTop(51), getSettingsWidth(screen));
    drawDivider(body.cutTop(1));
  }
  drawNotice(body);
  if (getState().draggingFile) drawDropTarget(body);
  drawBanners(body);
  drawLesson(body);
  Tab& tab = getActiveTabView();
  if (shown.embedded) {
    drawCentre(tab, body);
  } else if (shown.projector) {
    drawProjector(tab, body);
  } else if (screen.width() >= threeColumnMinWidth) {
    drawColumns(tab, body);
  } else if (screen.width() >= 680 && screen.height() >= 900) {
    drawStacked(tab, body);
  } else {
    drawPanes(tab, body);
  }
}

}  // namespace formicarium::ui
