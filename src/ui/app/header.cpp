#include "ui/app/header.hpp"

#include "ui/platform/browser.hpp"
#include "ui/state/commands.hpp"
#include "ui/tabs/run_log_export.hpp"
#include "ui/tabs/tab.hpp"
#include "ui/widgets/figure.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

void drawTabs(Rect& row) {
  for (const TabEntry& entry : getState().tabs) {
    const bool current = &entry == &getActiveTab();
    const Rect box = row.cutLeft(measureTextWidth(entry.label, Font::heading) + 30);
    const Interaction interaction = registerControl({.id = "tab." + entry.id,
                                                     .role = ControlRole::tab,
                                                     .label = entry.label,
                                                     .selected = current,
                                                     .box = box});
    const Colour colour = current               ? getTheme().accent
                          : interaction.hovered ? getTheme().text
                                                : getTheme().muted;
    drawText(box, entry.label, {current ? Font::heading : Font::caption, colour, Align::centre});
    if (current) fillBox(box.inset(11, 0).cutBottom(3), getTheme().accent);
    if (interaction.clicked) showTab(entry.id);
  }
}

void drawTabMenu(Rect box) {
  std::vector<Choice> choices;
  for (const TabEntry& entry : getState().tabs) choices.push_back({entry.id, entry.label});
  if (const auto picked = drawDropdown(box, {"tab", "Tab"}, choices, getActiveTab().id)) showTab(*picked);
}

/// The page handles this button's click: see web/page/services/url-state.js.
WidgetInfo makeCopyLinkInfo() {
  return {"copy-link", getState().copiedLink == getCurrentLink() ? "Link copied" : "Copy link",
          "Copies an address that reopens this data set, method, settings and seed; and this very step, if "
          "paused."};
}

void drawExports(Panel& menu) {
  Tab& tab = getActiveTabView();
  tab.drawExports(menu);
  if (!getVisibleFigures().empty()) {
    menu.addGap(4);
    menu.addNote("Pictures, as PNG for print");
  }
  for (const FigureName& name : getVisibleFigures()) {
    if (!drawOption(menu, {"export." + name.id, name.title})) continue;
    saveFigure(name.id, tab.formatFigureSource());
    closePopup();
  }
  menu.addGap(4);
  menu.addNote("This browser tab");
  if (drawOption(menu, {"export.log", "Log of runs, as CSV", "", getState().runLog.empty()})) {
    exportRunLog();
    closePopup();
  }
}

void drawOptions(Panel& menu) {
  if (drawToggle(menu.allocateRow(36), {"dark", "Dark theme"}, getTheme().dark))
    browser::call<service::SetDarkTheme>(!getTheme().dark);

  const WidgetInfo hide{"hide-answers", "Hide answers until asked",
                        "For a lab: captions and results wait for a click. Copied links keep this."};
  if (drawToggle(menu.allocateRow(36), hide, getPresentation().answersHidden)) toggleAnswersHidden();
  menu.addGap(6);
  menu.addNote(
      "Space plays and pauses. The left and right arrows, or Page Up and Page Down, step. Home restarts and "
      "End jumps to the result. + and − zoom, and Shift with an arrow pans.");
  menu.addGap(6);
  menu.addNote("Formicarium " + getState().version + ". Nothing leaves this browser.");
  if (drawButton(menu.allocateRow(30), {"notices", "Licences and credits"}, ButtonStyle::link))
    browser::call<service::SaveNotices>();
}

}  // namespace

void showCopyResult(bool succeeded) {
  setCopiedLink(succeeded ? getCurrentLink() : Link{});
  if (!succeeded) return showNotice("The browser did not allow copying. The link is in the address bar.");
  const DataSet* data = findDataSet(getActiveTab().tab->getDataSet());
  if (data && data->own)
    showNotice(
        "The link holds your settings, but not your table or your choices about its columns. To hand those "
        "on too, export the saved work.");
}

void switchProjectorMode(bool on) {
  setProjector(on);
  browser::call<service::SetFullScreen>(on);
}

void drawHeader(Rect box, float settingsWidth) {
  const bool isWide = box.width() >= 1000;
  Rect row = box.inset(box.width() < 500 ? 12 : 20, 0);
  const Rect title = row.cutLeft(isWide ? settingsWidth - 14 : 140);
  drawText(title, "Formicarium", {Font::title});
  const Rect more = row.cutRight(36).inset(0, 8);
  if (box.width() >= 700) {
    drawTabs(row);
  } else {
    drawTabMenu(row.cutLeft(std::min(row.width() - 8, 170.F)).inset(0, 8));
  }

  const WidgetInfo exports{"export", "Export", "Tables, pictures and the saved work."};
  const WidgetInfo projector{"projector", "Projector",
                             "Full screen and large type: the stage, one chart and one setting."};
  if (isWide) {
    Rect buttons = row.cutRight(288).inset(0, 8);
    drawButton(buttons.cutLeft(108), makeCopyLinkInfo(), ButtonStyle::quiet);
    if (drawButton(buttons.cutLeft(80), exports, ButtonStyle::quiet)) openPopup("export");
    if (drawButton(buttons.cutLeft(96), projector, ButtonStyle::quiet)) switchProjectorMode(true);
  }
  if (drawIconButton(more, {"more", "More options"}, Icon::menu)) openPopup("more");
  bool exporting = false;
  drawPopup("more", more, 300, [&](Panel& menu) {
    if (!isWide) {
      drawOption(menu, makeCopyLinkInfo());
      exporting = drawOption(menu, exports);
      if (drawOption(menu, projector)) switchProjectorMode(true);
      if (exporting || getPresentation().projector) closePopup();
    }
    drawOptions(menu);
  });
  if (exporting) openPopup("export");
  drawPopup("export", more, 360, drawExports);
}

}  // namespace formicarium::ui
