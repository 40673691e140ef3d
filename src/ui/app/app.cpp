#include <emscripten/bind.h>
#include <memory>

#include "ui/app/header.hpp"
#include "ui/app/layout.hpp"
#include "ui/app/state_sync.hpp"
#include "ui/platform/browser.hpp"
#include "ui/platform/window.hpp"
#include "ui/state/commands.hpp"
#include "ui/tabs/ants/ants_tab.hpp"
#include "ui/tabs/compare/compare_tab.hpp"
#include "ui/tabs/data/data_tab.hpp"
#include "ui/tabs/generations/generations_tab.hpp"
#include "ui/tabs/lessons/lessons_tab.hpp"
#include "ui/widgets/animation.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/figure.hpp"

namespace formicarium::ui {
namespace {

void registerTabs() {
  registerTab({"ants", "Ants", makeAntsTab()});
  registerTab({"generations", "Generations", makeGenerationsTab()});
  registerTab({"compare", "Compare", makeCompareTab()});
  registerTab({"data", "Data", makeDataTab()});
  registerTab({"lessons", "Lessons", makeLessonsTab()});
}

void applyPreferences(Preferences preferences) {
  useTheme(preferences.dark);
  setReducedMotion(preferences.reducedMotion);
  setEmbedded(preferences.embedded);
}

void registerListeners() {
  listenToControls();
  browser::listen<event::PreferencesChanged>(applyPreferences);
  browser::listen<event::ProjectorChanged>(setProjector);
  browser::listen<event::LinkOpened>(openLink);
  browser::listen<event::LinkCopied>(showCopyResult);
  browser::listen<event::NoticePosted>(showNotice);
  browser::listen<event::DataSetsChanged>(setDataSets);
  browser::listen<event::TableOpened>(showOpenedTable);
  browser::listen<event::BannersChanged>(setBanners);
  browser::listen<event::DragChanged>(setDraggingFile);
}

/// Updates the state, draws it, and saves its changes.
void runFrame(Rect screen, StateSync& sync) {
  if (!isOffscreenFrame()) {
    sync.finishRestore();
    openLessonStep();
    getActiveTab().tab->update();
    recordLessonFacts();
  }
  drawLayout(screen);
  finishControls(!isOffscreenFrame());
  finishFigures();
  // Dragging a slider would otherwise create a history entry in every frame.
  sync.saveChanges(!ImGui::IsMouseDown(0));
  if (consumeRedrawRequest()) requestFrame();
}

/// The entry point. `methods` is the method table. Returns false if the browser has no WebGL2.
bool startApp(const browser::val& methods) {
  const auto sync = std::make_shared<StateSync>();
  const bool opened = openWindow({.computeScale = computeScale,
                                  .draw = [sync](Rect screen) { runFrame(screen, *sync); },
                                  .prepareFrame = prepareFonts,
                                  .getBackgroundColour = [] { return getTheme().panelBackground; },
                                  .onContextRestored = releaseTextures});
  if (!opened) return false;
  sync->loadState(wire::decodeAs<std::vector<MethodSpec>>(methods));
  applyPreferences(browser::call<service::GetPreferences>());
  registerTabs();
  sync->loadUserTables();
  registerListeners();
  return true;
}

}  // namespace

EMSCRIPTEN_BINDINGS(page) {
  emscripten::function("start", &startApp);
  emscripten::function("emit", &browser::dispatchEvent);
  emscripten::function("settle", &browser::settleCall);
}

}  // namespace formicarium::ui
