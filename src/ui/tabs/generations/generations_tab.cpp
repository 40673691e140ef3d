#include "ui/tabs/generations/generations_tab.hpp"

#include <array>
#include <magic_enum/magic_enum.hpp>

#include "ui/platform/window.hpp"
#include "ui/state/cluster_names.hpp"
#include "ui/tabs/export_menu.hpp"
#include "ui/tabs/generations/subview.hpp"
#include "ui/widgets/breakpoints.hpp"

namespace formicarium::ui {
namespace {

/// With this seed gfkm stalls in a local optimum and then reaches the best known cost. In the race, a single
/// run of fkm ends in a local optimum, as it does with most seeds.
constexpr const char* initialSeed = "2762";
constexpr const char* workedExample = "four-points";

/// Owns the clustering run, and delegates to the active `Subview`.
class GenerationsTab : public RunTab {
 public:
  GenerationsTab() : RunTab(Task::cluster, {"soybean-four", "gfkm", {{"seed", initialSeed}}}, "mutation") {}

  void update() override {
    RunTab::update();
    if (ClusteringRunView* run = context_.getRun()) run->update();
    for (const auto& view : views_) view->update(view.get() == &getActiveView());
  }

  void drawSettings(Panel& panel) override { getActiveView().drawSettings(panel); }
  void drawDetails(Panel& panel) override { getActiveView().drawDetails(panel); }
  void drawProjected(Panel& panel) override { getActiveView().drawProjected(panel); }
  float getFooterHeight(float width) const override { return getActiveView().getFooterHeight(width); }
  void drawFooter(Rect box) override { getActiveView().drawFooter(box); }
  std::string formatFigureSource() const override { return getActiveView().formatFigureSource(); }

  void drawExports(Panel& menu) override {
    const ClusteringRunView* run = context_.getRun();
    const bool upToDate = run && run->getContext().setup == getSetup();
    drawRunExports(menu, Task::cluster, getSetup(),
                   upToDate ? run->getClusterNames() : getClusterNames(getSetup(), ""));
  }

  void drawMainView(Rect box) override {
    if (!getPresentation().embedded) drawViewSelector(box);
    const std::optional<int> previousRow = context_.selection.row;
    getActiveView().drawMainView(box);
    if (context_.selection.row != previousRow) showPane(Pane::details);
  }

  Link getLink() const override {
    Link link = RunTab::getLink();
    if (context_.activeView != View::watch) {
      link["view"] = magic_enum::enum_name(context_.activeView);
      link.erase("at");
    }
    addToLink(context_.selection, link);
    getActiveView().addLinkKeys(link);
    return link;
  }

  void openLink(Link& link) override {
    const auto linkedView = link.contains("view") ? magic_enum::enum_cast<View>(link["view"]) : std::nullopt;
    if (linkedView) link.erase("view");
    context_.activeView = linkedView.value_or(View::watch);
    context_.selection = parseSelection(link);
    for (const auto& view : views_) view->takeLinkKeys(link, view.get() == &getActiveView());
    RunTab::openLink(link);
  }

  Facts getFacts() const override {
    Facts facts = getActiveView().getFacts();
    if (!facts.empty()) facts["view"] = magic_enum::enum_name(context_.activeView);
    return facts;
  }

  void useDataSet(const std::string& id) override {
    if (id == getSetup().data) return;
    context_.selection = {};
    if (id == workedExample) return setSetup({id, "kmeans", {{"scale", "none"}, {"start-rows", "1,2"}}});
    if (getSetup().data == workedExample) setSetup({getSetup().data, getSetup().method});
    RunTab::useDataSet(id);
  }

 private:
  std::unique_ptr<RunView> startRun(RunContext context) override {
    return std::make_unique<ClusteringRunView>(std::move(context), *this, context_.selection);
  }

  Subview& getActiveView() const { return *views_[static_cast<int>(context_.activeView)]; }

  void drawViewSelector(Rect& box) {
    static const std::vector<Choice> views{
        {"watch", "Watch"}, {"understand", "Understand"}, {"race", "Race"}, {"sweep", "Choose k"}};
    box.cutTop(8);
    Rect row = box.cutTop(30).inset(getContentMargin(box.width()), 0);
    const WidgetInfo name{
        "view", "View",
        "Watch the run, understand its result, race methods on equal work, or compare values of k."};
    if (const auto picked = drawSegments(row.cutLeft(std::min(row.width(), 366.F)), name, views,
                                         magic_enum::enum_name(context_.activeView))) {
      context_.activeView = *magic_enum::enum_cast<View>(*picked);
      requestFrame();
    }
    // The phase bar has its own top margin.
    box.top += context_.activeView == View::watch ? -4 : 6;
  }

  SubviewContext context_{*this};
  /// Indexed by `View`.
  std::array<std::unique_ptr<Subview>, 4> views_{makeWatchView(context_), makeUnderstandView(context_),
                                                 makeRaceView(context_), makeSweepView(context_)};
};

}  // namespace

std::unique_ptr<Tab> makeGenerationsTab() { return std::make_unique<GenerationsTab>(); }

}  // namespace formicarium::ui
