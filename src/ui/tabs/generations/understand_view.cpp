#include <fmt/format.h>

#include <magic_enum/magic_enum.hpp>

#include "ui/state/cluster_names.hpp"
#include "ui/tabs/export_menu.hpp"
#include "ui/tabs/generations/profile_cards.hpp"
#include "ui/tabs/generations/subview.hpp"
#include "ui/widgets/breakpoints.hpp"

namespace formicarium::ui {
namespace {

constexpr int maxNameLength = 200;

/// Returns the length of UTF-8 `text` in UTF-16 code units, which is how the exports measure a name.
int countCodeUnits(std::string_view text) {
  int count = 0;
  for (const unsigned char byte : text) count += byte >= 0xF0 ? 2 : (byte & 0xC0) != 0x80;
  return count;
}

/// "Understand": says whether the run's best clustering is real, and what sets its clusters apart.
class UnderstandView : public ResultView {
 public:
  explicit UnderstandView(SubviewContext& sharedContext)
      : ResultView(sharedContext, "Are the clusters real, and what sets each one apart?") {}

  void update(bool active) override {
    const ClusteringRunView* run = context.getRun();
    const std::optional<Setup> inputs = run ? std::optional(makeInputs(*run)) : std::nullopt;
    if (std::exchange(inputs_, inputs) != inputs) {
      stability_.reset();
      profilesRequested_ = false;
    }
    if (active && run && run->getSummary().done && !stability_)
      stability_.emplace(inputs->data, inputs->method, inputs->settings);
  }

  void drawSettings(Panel& panel) override { drawRunSettings(panel, true); }

  Facts getFacts() const override {
    Facts facts = context.tab.RunTab::getFacts();
    ClusteringRunView* run = context.getRun();
    if (facts.empty() || !run) return facts;
    facts = run->getResultFacts();
    if (facts.empty() || !run->addSelectionFacts(facts, true)) return {};
    if (run->getSummary().done && (!stability_ || stability_->isComputing())) facts["state"] = "working";
    if (const std::optional<GroupVerdict> verdict = getVerdict()) {
      facts["verdict"] = magic_enum::enum_name(*verdict);
      facts["lowest stability"] = formatIndex(std::ranges::min(stability_->getReport().jaccard));
    }
    return facts;
  }

 private:
  /// Returns the run's setup, with the table handle as `data` and k resolved.
  static Setup makeInputs(const ClusteringRunView& run) {
    Setup inputs = run.getContext().setup;
    inputs.data = run.getContext().data.table;
    inputs.settings["k"] = std::to_string(run.getScene().k);
    return inputs;
  }

  std::optional<GroupVerdict> getVerdict() const {
    return stability_ ? stability_->getReport().verdict : std::nullopt;
  }

  void drawResult(Rect box) override {
    ClusteringRunView* run = context.getRun();
    if (!run) return context.tab.RunTab::drawMainView(box);
    const ClusteringDetail* detail = run->getResultDetail();
    if (!detail) {
      const bool pending = run->isComputing() || run->client.isBusy();
      drawText(box, pending ? "Finishing the run…" : "No row has been given to a cluster yet.",
               {Font::body, getTheme().muted, Align::centre});
      return;
    }
    if (run->getSummary().done && !stability_) return;  // The next `update` starts the test.
    const float margin = getContentMargin(box.width());
    run->drawCollapse(box, detail->viewData);
    drawToolbar(box.cutTop(38).inset(margin, 4), *run);
    Inspector& inspector = run->getResultInspector();
    if (table_ == "rows") return inspector.drawMembers(box.inset(margin, 4), run->getResultRef(), *detail);
    Panel panel("clusters." + table_, box, {margin, 4});
    if (table_ == "profiles") return drawProfiles(panel, *run, *detail);
    if (!drawProfileGate(panel, run->getScene().k)) return;
    drawNameLegend(panel, *run);
    table_ == "columns" ? columns_.drawProfiles(panel, detail->profiles.columns, detail->viewData.colours)
                        : inspector.drawCentres(panel, run->getResultRef(), *detail);
  }

  void drawToolbar(Rect row, const ClusteringRunView& run) {
    static const std::vector<Choice> tables{
        {"profiles", "Profiles"}, {"columns", "Columns"}, {"centres", "Centres"}, {"rows", "Rows"}};
    const WidgetInfo report{
        "report", "Report",
        "Saves one HTML file with the data, method, choice of k, stability, profiles and map."};
    if (drawButton(row.cutRight(measureButtonWidth(report.label)), report, ButtonStyle::primary))
      exportReport(run.getContext().setup, run.getClusterNames());
    row.cutRight(8);
    if (const auto picked =
            drawSegments(row.cutLeft(std::min(row.width(), 366.F)), {"table", "Table"}, tables, table_))
      table_ = *picked;
  }

  /// Returns true if the clusters' differences may be shown. Otherwise it draws the reason, and an override.
  bool drawProfileGate(Panel& panel, int k) {
    const std::optional<GroupVerdict> verdict = getVerdict();
    if (k == 1 || (verdict && verdict != GroupVerdict::none)) return true;
    if (profilesRequested_) {
      panel.addWarning(verdict ? "No groups were found, so the differences below may be chance."
                               : "The clusters are untested, so the differences below may be chance.");
      panel.addGap(8);
      return true;
    }
    panel.addNote(verdict ? "No profiles are shown: clusters cut from data without groups differ too."
                          : "The profiles appear when the test has found groups.");
    profilesRequested_ =
        drawButton(panel.allocateRow(32), {"profiles.show", verdict ? "Show them anyway" : "Show them now"},
                   ButtonStyle::link);
    return false;
  }

  void drawProfiles(Panel& panel, const ClusteringRunView& run, const ClusteringDetail& detail) {
    const int k = run.getScene().k;
    drawVerdictCard(panel, stability_ ? &*stability_ : nullptr, detail.viewData);
    if (k == 1) return panel.addNote("All rows are in one cluster. Columns shows their distributions.");
    const bool showsTraits = drawProfileGate(panel, k);
    std::vector<std::string> names = run.getClusterNames();
    names.resize(k);
    for (int cluster = 0; cluster < k; ++cluster) {
      const bool unstable =
          getVerdict() && stability_->getReport().jaccard[cluster] < StabilityReport::minStableJaccard;
      const auto name = drawClusterCard(panel, detail, cluster, {names[cluster], showsTraits, unstable});
      if (!name || *name == names[cluster]) continue;
      if (countCodeUnits(*name) > maxNameLength) {
        showNotice(fmt::format("A cluster's name can have at most {} characters.", maxNameLength));
      } else {
        names[cluster] = *name;
        setClusterNames(run.getContext().setup, run.getFinalCost(), names);
      }
    }
  }

  static void drawNameLegend(Panel& panel, const ClusteringRunView& run) {
    const std::vector<std::string> names = run.getClusterNames();
    std::string legend;
    for (int cluster = 0; cluster < getSize(names); ++cluster) {
      if (!names[cluster].empty())
        legend += fmt::format("{}{}: {}", legend.empty() ? "" : " · ", cluster + 1, names[cluster]);
    }
    if (!legend.empty()) panel.addParagraph(legend, {Font::noteBold});
  }

  void drawResultDetails(Panel& panel) override {
    if (ClusteringRunView* run = context.getRun()) run->drawResultDetails(panel);
  }

  std::string formatCaption() const override {
    return context.getRun() ? context.getRun()->formatResultCaption() : "";
  }

  void drawProgress(Rect& footer) override {
    if (ClusteringRunView* run = context.getRun(); run && !run->getSummary().done) {
      drawJobProgress(footer, *run);
    } else if (stability_ && !stability_->isDone() && !stability_->getFailure()) {
      drawJobProgress(footer, *stability_);
    }
  }

  std::optional<Setup> inputs_;  ///< The run that `stability_` tests.
  std::optional<StabilityJob> stability_;
  bool profilesRequested_ = false;
  std::string table_ = "profiles";
  DistributionCards columns_;
};

}  // namespace

std::unique_ptr<Subview> makeUnderstandView(SubviewContext& context) {
  return std::make_unique<UnderstandView>(context);
}

}  // namespace formicarium::ui
