#include <fmt/format.h>

#include <array>

#include "ui/tabs/generations/experiment.hpp"
#include "ui/tabs/generations/view_state.hpp"
#include "ui/widgets/breakpoints.hpp"
#include "ui/widgets/chart.hpp"
#include "ui/widgets/figure.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

struct Measure {
  const char* id;
  const char* title;
  const char* reading;
  const char* help;
  std::optional<double> (*of)(const SweepPoint&);
  std::optional<Range> range;  ///< Fixed for bounded indices, so that the axis does not magnify noise.
};

/// A silhouette that exceeds that of shuffled columns by less is no evidence of groups.
constexpr double minSilhouetteGap = 0.02;

using Value = std::optional<double>;

constexpr std::array<Measure, 7> measures{{
    {"bic", "BIC", "lower is better",
     "The Bayesian information criterion: misfit, plus a penalty for each parameter.",
     [](const SweepPoint& point) { return point.score.bic; }},
    {"cost", "Cost F", "look for an elbow",
     "More clusters nearly always cost less, so look for where the fall slows.",
     [](const SweepPoint& point) -> Value { return point.score.objective; }},
    {"silhouette", "Silhouette", "higher is better",
     "How much nearer rows are to their own cluster than to the next, from −1 to 1.",
     [](const SweepPoint& point) { return point.indices.silhouette; }},
    {"partition", "Partition coefficient", "higher is crisper",
     "The mean sum of squared memberships, from 1/k to 1; it tends to favour a small k.",
     [](const SweepPoint& point) -> Value { return point.indices.partitionCoefficient; }, Range{0, 1}},
    {"xie-beni", "Xie–Beni", "lower is better",
     "The cost for each row, over the distance between the two nearest centres.",
     [](const SweepPoint& point) { return point.indices.xieBeni; }},
    {"ari", "Corrected Rand", "1 matches the classes",
     "Agreement with the true classes on pairs of rows: 1 is perfect, and chance is about 0.",
     [](const SweepPoint& point) { return point.score.ari; }, Range{0, 1}},
    {"nmi", "Mutual information", "1 matches the classes",
     "How much the clusters tell about the true classes, normalised from 0 to 1.",
     [](const SweepPoint& point) { return point.score.nmi; }, Range{0, 1}},
}};

std::string formatOptionalIndex(Value value) { return value ? formatIndex(*value) : "–"; }

void addPoint(ChartSeries& series, int k, Value value) {
  if (!value) return;
  series.x.push_back(k);
  series.y.push_back(*value);
}

class Sweep : public Experiment {
 public:
  Sweep(const DataSet& data, const Setup& setup, std::function<void(const SweepPoint&)> useK)
      : useK_(std::move(useK)) {
    const Settings settings(*findMethodSpec(setup.method), setup.settings);
    fuzzy_ = findMethodSpec(setup.method)->traits.fuzzy &&
             (!settings.contains("alpha") || settings.getReal("alpha") > 1);
    seed_ = settings.getSeed();
    hasClasses_ = data.classes > 0;
    // An alternating method's result depends strongly on its start, so each k gets several runs.
    runs_ = findMethodSpec(setup.method)->traits.alternating ? 5 : 1;
    maxK_ = std::min(std::clamp(data.classes + 3, 10, 24), std::max(data.rows, 2));
    begin(StartSweep{data.table, handle, setup.method, setup.settings, 2, maxK_, runs_});
  }

  void drawMainView(Rect box) override {
    if (report_.method.empty()) return;
    std::vector<const Measure*> shown;
    for (const Measure& measure : measures) {
      const std::string_view id = measure.id;
      // A mixture's cost includes a penalty, so it has no elbow to look for.
      const bool omitted = (id == "partition" && !fuzzy_) || ((id == "ari" || id == "nmi") && !hasClasses_) ||
                           (usesBic() ? id == "xie-beni" || id == "cost" : id == "bic");
      if (!omitted && &measure != &getCriterion()) shown.push_back(&measure);
    }
    Panel panel("sweep", box, {getContentMargin(box.width()), 4});
    drawMeasure(panel.allocateRow(std::max(panel.getRemainingHeight() * 0.42F, 200.F)), getCriterion());
    panel.addNote(
        "Dashed: the same table with each column shuffled, which is what data without groups would score.");
    panel.addGap(8);
    const int across = box.width() < 520 ? 1 : 2;
    const int down = (getSize(shown) + across - 1) / across;
    const float height = std::max(panel.getRemainingHeight() / static_cast<float>(down), 150.F);
    const float width = (panel.getWidth() + 20) / static_cast<float>(across) - 20;
    Rect row;
    for (int i = 0; i < getSize(shown); ++i) {
      if (i % across == 0) row = panel.allocateRow(height);
      drawMeasure(row.cutLeft(width), *shown[i]);
      row.cutLeft(20);
    }
  }

  void drawDetails(Panel& panel) override {
    panel.addHeading(
        "Pick a k",
        "Click a line to run the method with that many clusters; the bold one, which is ringed in "
        "the charts, has the best criterion.");
    const auto drawLine = [&](Rect line, const std::array<std::string, 4>& cells, const TextStyle& style) {
      drawText(line.cutLeft(28), cells[0], style);
      const float width = line.width() / (hasClasses_ ? 3 : 2);
      for (int i = 1; i < (hasClasses_ ? 4 : 3); ++i)
        drawText(line.cutLeft(width), cells[i], {style.font, style.colour, Align::right});
    };
    drawLine(panel.allocateRow(24), {"k", getCriterionName(), "shuffled", "Rand"},
             {Font::note, getTheme().muted});
    for (const SweepPoint& point : getCriterionPoints()) {
      const Rect line = panel.allocateRow(27);
      const std::array cells{std::to_string(point.k), formatCriterion(point.criterion),
                             formatCriterion(point.nullCriterion), formatOptionalIndex(point.score.ari)};
      const Interaction interaction =
          registerControl({.id = fmt::format("sweep.k.{}", point.k),
                           .label = fmt::format("Use k = {}: {} {}, shuffled {}", cells[0],
                                                getCriterionName(), cells[1], cells[2]),
                           .box = line});
      const bool suggested = getSuggestedK() == point.k;
      if (interaction.hovered || suggested)
        fillBox(line.inset(-6, 1), suggested ? getTheme().accentBackground : getTheme().viewBackground, 6);
      drawLine(line, cells, {suggested ? Font::bold : Font::body});
      if (interaction.clicked) useK_(point);
    }
    panel.addGap();
    panel.addNote(fmt::format("Each k is {}. The indices may disagree, and none proves that a k is right.",
                              runs_ > 1 ? fmt::format("the best of {} runs", runs_) : "one run"));
    std::vector<std::string> collapsed;
    for (const SweepPoint& point : report_.points) {
      if (point.score.collapsed) collapsed.push_back(std::to_string(point.k));
    }
    if (!collapsed.empty()) {
      panel.addGap(6);
      panel.addWarning(fmt::format(
          "Centres coincide at k = {}. Those runs found fewer clusters than k, and are never suggested.",
          formatList(collapsed)));
    }
    if (!report_.points.empty() && report_.points[0].indices.silhouetteSampled)
      panel.addNote(fmt::format("The silhouette is from a sample of {}.",
                                formatCount(report_.points[0].indices.silhouetteRows, "row")));
  }

  std::string formatCaption() const override {
    if (report_.points.empty()) return "";
    const int maxK = report_.points.back().k;
    if (findsNoGroups() && usesBic())
      return fmt::format("No groups: no k from 2 to {} has a lower BIC than the {} of one cluster.", maxK,
                         formatCriterion(report_.oneClusterCriterion));
    if (findsNoGroups())
      return fmt::format(
          "No sign of groups: at no k from 2 to {} is the silhouette clearly above that of shuffled columns.",
          maxK);
    const auto best = std::ranges::find(report_.points, report_.suggested.value_or(0), &SweepPoint::k);
    if (best == report_.points.end())
      return isDone() && !usesBic()
                 ? "No k can be suggested: at each, centres coincide or the silhouette is undefined."
                 : "";
    std::string text =
        fmt::format("From k = {} to {}, the {} is {} at k = {}, where it is {}",
                    usesBic() ? 1 : report_.points.front().k, maxK, getCriterionName(),
                    usesBic() ? "lowest" : "highest", best->k, formatCriterion(best->criterion));
    if (best->nullCriterion) text += fmt::format(" ({} if shuffled)", formatCriterion(best->nullCriterion));
    const SweepPoint& closest = *std::ranges::max_element(
        report_.points, {}, [](const SweepPoint& point) { return point.score.ari; });
    if (closest.score.ari)
      text += fmt::format("; k = {} agrees best with the classes, at corrected Rand {}", closest.k,
                          formatOptionalIndex(closest.score.ari));
    return text + ".";
  }

  Facts getFacts() const override {
    Facts facts{{"ks done", std::to_string(report_.points.size())}};
    if (report_.suggested) facts["suggested k"] = std::to_string(*report_.suggested);
    if (findsNoGroups()) facts["groups"] = "none";
    return facts;
  }

 private:
  bool usesBic() const { return report_.criterion == SweepCriterion::bic; }
  const Measure& getCriterion() const {
    return *std::ranges::find(measures, std::string_view(usesBic() ? "bic" : "silhouette"), &Measure::id);
  }
  const char* getCriterionName() const { return usesBic() ? "BIC" : "silhouette"; }
  std::string formatCriterion(Value value) const {
    return value && usesBic() ? formatCost(*value) : formatOptionalIndex(value);
  }

  bool findsNoGroups() const {
    if (!isDone() || !report_.suggested) return false;
    if (usesBic()) return report_.suggested == 1;
    return std::ranges::all_of(report_.points, [](const SweepPoint& point) {
      return !point.criterion ||
             (point.nullCriterion && *point.criterion < *point.nullCriterion + minSilhouetteGap);
    });
  }

  /// Returns 0 if no k is suggested.
  int getSuggestedK() const { return findsNoGroups() ? 1 : report_.suggested.value_or(0); }

  /// Returns the report's points, preceded by k = 1 if the criterion is defined there.
  std::vector<SweepPoint> getCriterionPoints() const {
    std::vector<SweepPoint> points = report_.points;
    if (const Value value = report_.oneClusterCriterion)
      points.insert(points.begin(),
                    {.k = 1, .score = {.seed = seed_}, .criterion = value, .nullCriterion = value});
    return points;
  }

  void fetchReport(WorkerClient& client, std::function<void()> then) override {
    client.sendRequest(ReportSweep{handle}, [this, then = std::move(then)](SweepReport report) {
      report_ = std::move(report);
      then();
    });
  }

  void drawMeasure(Rect box, const Measure& measure) const {
    Rect title = box.cutTop(26);
    showHelpTooltip(title, measure.help);
    title.left = drawText(title, measure.title, {Font::bold}).right + 8;
    drawText(title, measure.reading, {Font::note, getTheme().muted});
    const bool isCriterion = &measure == &getCriterion();
    ChartSeries line, shuffled;
    for (const SweepPoint& point : isCriterion ? getCriterionPoints() : report_.points) {
      addPoint(line, point.k, isCriterion ? point.criterion : measure.of(point));
      if (isCriterion) addPoint(shuffled, point.k, point.nullCriterion);
    }
    std::vector<Curve> curves{
        {isCriterion ? "this table" : "", line.x, line.y, getTheme().accent, Stroke::lineAndDots}};
    if (!shuffled.x.empty())
      curves.push_back({"shuffled", shuffled.x, shuffled.y, getTheme().muted, Stroke::dashed});
    const double lowest = isCriterion && usesBic() ? 1 : 2;
    if (isDone() && line.x.empty()) {
      drawText(box, "Undefined at every k", {Font::note, getTheme().muted, Align::centre});
      return;
    }
    const double highest = isDone() && !report_.points.empty() ? std::max(report_.points.back().k, 3) : maxK_;
    drawFigure({fmt::format("sweep.{}", measure.id), fmt::format("{} by k", measure.title), measure.help},
               box, [&](Rect inner) {
                 const auto markSuggested = [&](const auto& toScreen) {
                   const auto at = std::ranges::find(line.x, getSuggestedK());
                   if (at != line.x.end())
                     strokeCircle(toScreen(*at, line.y[at - line.x.begin()]), 7, getTheme().text, 1.5F);
                 };
                 drawChart(inner, {.x = {"clusters k", Range{lowest, highest}, true},
                                   .y = {.range = measure.range},
                                   .curves = curves,
                                   .annotate = markSuggested});
               });
  }

  std::function<void(const SweepPoint&)> useK_;
  SweepReport report_;
  bool fuzzy_;
  bool hasClasses_;
  int seed_;
  int runs_;
  int maxK_;
};

}  // namespace

std::unique_ptr<Experiment> startSweep(const DataSet& data, const Setup& setup,
                                       std::function<void(const SweepPoint&)> useK) {
  return std::make_unique<Sweep>(data, setup, std::move(useK));
}

}  // namespace formicarium::ui
