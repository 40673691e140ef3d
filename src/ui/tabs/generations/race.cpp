#include <fmt/format.h>

#include <cstdlib>

#include "ui/platform/window.hpp"
#include "ui/tabs/generations/experiment.hpp"
#include "ui/tabs/generations/view_state.hpp"
#include "ui/widgets/animation.hpp"
#include "ui/widgets/breakpoints.hpp"
#include "ui/widgets/chart.hpp"
#include "ui/widgets/figure.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float replaySeconds = 4;

/// Returns the lane's key in the facts: "fkm", "restarts", "gfkm".
std::string getLaneKey(const RaceLane& lane) { return lane.entry.restarts ? "restarts" : lane.entry.method; }
std::string getShortLabel(const RaceLane& lane) {
  return lane.entry.restarts ? lane.entry.method + ", restarted" : lane.entry.method;
}

class Race : public Experiment {
 public:
  Race(const std::string& table, SettingValues settings)
      : firstSeed_(std::strtoll(settings.at("seed").c_str(), nullptr, 10)) {
    const std::vector<RaceEntry> lanes = getRaceLanes(*takeLinkValue(settings, "lanes"));
    const auto budget =
        static_cast<int>(std::strtol(takeLinkValue(settings, "budget")->c_str(), nullptr, 10));
    begin(StartRace{table, handle, lanes, settings, budget});
  }

  void drawMainView(Rect box) override {
    if (report_.seedsDone == 0) {
      drawText(box, isComputing() ? "Running the first seed…" : "No seed has finished.",
               {Font::body, getTheme().muted, Align::centre});
      return;
    }
    replayProgress_ =
        isMotionReduced() ? 1 : std::min(replayProgress_ + getFrameSeconds() / replaySeconds, 1.F);
    if (replayProgress_ < 1) requestFrame();
    box = box.inset(getContentMargin(box.width()), 4);
    const Rect counts = box.cutBottom(std::clamp(box.height() * 0.4F, 170.F, 270.F));
    Rect title = box.cutTop(30);
    if (drawIconButton(title.cutRight(30), {"race.next", "Next seed", "", shown_ + 1 >= report_.seedsDone},
                       Icon::forward))
      showSeed(shown_ + 1);
    if (drawIconButton(title.cutRight(30), {"race.previous", "Previous seed", "", shown_ == 0}, Icon::back))
      showSeed(shown_ - 1);
    const char* help = "Each lane's lowest cost so far, against the work that it has done.";
    const std::string name = fmt::format("One race, from seed {}", firstSeed_ + shown_);
    showHelpTooltip(drawText(title, name, {Font::heading}), help);
    drawFigure({"race", name, help}, box, [&](Rect inner) { drawLanes(inner); });
    drawFigure({"tally", "The tally over seeds", formatCaption()}, counts,
               [&](Rect inner) { drawSeedSummary(inner); });
  }

  void drawDetails(Panel& panel) override {
    panel.addHeading("A fair race",
                     "Every lane minimises the same cost, on the same table, with the same budget of work.");
    if (report_.seedsDone == 0) return;
    panel.addParagraph(fmt::format("Each lane may use {} cost evaluations to find {}.",
                                   formatInteger(std::llround(report_.budget)),
                                   formatCount(report_.k, "cluster")));
    for (int i = 0; i < getSize(report_.lanes); ++i) {
      const RaceLane& lane = report_.lanes[i];
      panel.addGap(10);
      Rect title = panel.allocateRow(24);
      drawMarker(title.cutLeft(20).centre() - Vec(3, 0), 5.5F, i, getSeriesColour(i));
      drawText(title, lane.label, {Font::bold});
      panel.addNote(fmt::format("Mean cost {}. From seed {} it used {} evaluations and ended at {}.",
                                formatCost(lane.meanCost), firstSeed_ + shown_,
                                formatInteger(std::llround(lane.spent[shown_])),
                                formatCost(lane.costs[shown_])));
    }
    panel.addGap();
    panel.addNote(
        "A line that goes flat above the lowest cost is trapped in a local optimum. The lowest cost is the "
        "lowest that any lane has found, which may not be the lowest that there is.");
    panel.addGap();
    panel.addNote(report_.rule);
  }

  std::string formatCaption() const override {
    if (report_.seedsDone == 0) return {};
    std::vector<std::string> frequencies;
    for (const RaceLane& lane : report_.lanes)
      frequencies.push_back(
          fmt::format("{}{} in {}", lane.entry.restarts ? "restarts of " : "", lane.entry.method, lane.hits));
    return fmt::format("On equal budgets, the lowest cost found, {}, was reached by {} of {}.",
                       formatCost(*report_.lowest), formatList(frequencies),
                       formatCount(report_.seedsDone, "seed"));
  }

  Facts getFacts() const override {
    Facts facts{{"seeds", std::to_string(report_.seedsDone)}};
    if (report_.seedsDone == 0) return facts;
    facts["lowest"] = formatCost(*report_.lowest);
    facts["budget"] = formatInteger(std::llround(report_.budget));
    for (const RaceLane& lane : report_.lanes) {
      facts["hits " + getLaneKey(lane)] = std::to_string(lane.hits);
      facts["mean " + getLaneKey(lane)] = formatCost(lane.meanCost);
      facts["cost " + getLaneKey(lane)] = formatCost(lane.costs[shown_]);
    }
    return facts;
  }

 private:
  void fetchReport(WorkerClient& lane, std::function<void()> then) override {
    lane.sendRequest(ReportRace{handle}, [this, then = std::move(then)](RaceReport report) {
      report_ = std::move(report);
      then();
    });
  }

  void showSeed(int seed) {
    shown_ = seed;
    replayProgress_ = 0;
  }

  double findHighestFinalCost() const {
    double highest = *report_.lowest;
    for (const RaceLane& lane : report_.lanes) highest = std::max(highest, std::ranges::max(lane.costs));
    return highest;
  }

  /// Returns a lane's lowest cost up to the replay position, clipped at `ceiling`.
  ChartSeries makeSeries(const RaceLane& lane, double ceiling) const {
    const double reached = report_.budget * replayProgress_;
    ChartSeries line;
    const auto add = [&](double x, double y) {
      line.x.push_back(x);
      line.y.push_back(y);
    };
    for (const CostRecord& record : lane.traces[shown_]) {
      if (record.evaluations > reached || record.cost > ceiling) continue;
      if (line.x.empty() && lane.traces[shown_][0].cost > ceiling) add(record.evaluations, ceiling);
      add(record.evaluations, record.cost);
    }
    if (!line.y.empty()) add(reached, line.y.back());
    return line;
  }

  void drawLanes(Rect box) const {
    // The axis is capped, because a random start's cost can dwarf the differences between the lanes.
    const double spread = findHighestFinalCost() - *report_.lowest;
    double ceiling = *report_.lowest;
    for (const RaceLane& lane : report_.lanes) ceiling = std::max(ceiling, lane.traces[shown_][0].cost);
    if (spread > 1e-3 * *report_.lowest) ceiling = std::min(ceiling, *report_.lowest + 3 * spread);
    const double floor = std::max(*report_.lowest - 0.08 * (ceiling - *report_.lowest), 0.0);
    Chart chart{.x = {"cost evaluations", Range{0, report_.budget}, true},
                .y = {"cost", Range{floor, ceiling}}};
    std::vector<ChartSeries> lines;
    for (const RaceLane& lane : report_.lanes) lines.push_back(makeSeries(lane, ceiling));
    for (int i = 0; i < getSize(lines); ++i)
      chart.curves.push_back({getShortLabel(report_.lanes[i]),
                              lines[i].x,
                              lines[i].y,
                              getSeriesColour(i),
                              Stroke::stairs,
                              {},
                              i});
    const std::array<double, 2> ends{0, report_.budget}, lowest{*report_.lowest, *report_.lowest};
    chart.curves.insert(chart.curves.begin(), {"", ends, lowest, getTheme().faint, Stroke::dashed});
    drawChart(box, chart);
  }

  /// For each lane, a dot at every seed's final cost, and a bar of the seeds that reached the lowest.
  void drawSeedSummary(Rect box) const {
    const bool narrow = box.width() < 520;
    const float labelWidth = narrow ? 116 : 138, barWidth = box.width() * (narrow ? 0.3F : 0.32F);
    const TextStyle muted{narrow ? Font::tiny : Font::note, getTheme().muted};
    const double highest = findHighestFinalCost();
    Rect title = box.cutTop(30);
    drawText(title.cutRight(barWidth), "reached the lowest", muted);
    showHelpTooltip(
        drawText(title, "Over " + formatCount(report_.seedsDone, "seed"), {Font::heading}),
        "A dot is one seed's final cost; a bar counts the seeds that reached the lowest cost found.");
    Rect scale = box.cutBottom(22);
    scale = {scale.left + labelWidth, scale.top, scale.right - barWidth - 18, scale.bottom};
    drawText(scale, formatCost(*report_.lowest), muted);
    drawText(scale, formatCost(highest), {muted.font, muted.colour, Align::right});
    if (!narrow) drawText(scale, "each seed's final cost", {muted.font, muted.colour, Align::centre});
    const float height = box.height() / static_cast<float>(report_.lanes.size());
    for (int i = 0; i < getSize(report_.lanes); ++i) {
      const RaceLane& lane = report_.lanes[i];
      Rect line = box.cutTop(height).inset(0, 3);
      drawText(line.cutLeft(labelWidth), getShortLabel(lane),
               {narrow ? Font::noteBold : Font::bold, ensureContrast(getSeriesColour(i))});
      mirrorText("tally." + getLaneKey(lane), line,
                 fmt::format("{}: {} of {} reached the lowest cost", lane.label, lane.hits,
                             formatCount(report_.seedsDone, "seed")));
      const Rect dots{scale.left, line.top, scale.right, line.bottom};
      fillBox(dots, getTheme().panelBackground, 6);
      for (int seed = 0; seed < report_.seedsDone; ++seed) {
        const double along = highest > *report_.lowest * (1 + 1e-9)
                                 ? (lane.costs[seed] - *report_.lowest) / (highest - *report_.lowest)
                                 : 0;
        // The golden-ratio sequence distributes any number of seeds evenly across the lane.
        const float down = std::fmod(0.5F + 0.618034F * static_cast<float>(seed), 1.F);
        const Rect freeSpace = dots.inset(7, 5);
        drawMarker(freeSpace.min() + freeSpace.size() * Vec(static_cast<float>(along), down), 2.6F, i,
                   applyAlpha(getSeriesColour(i), 0.55F));
      }
      Rect bar = line.cutRight(barWidth);
      drawText(bar.cutRight(34), std::to_string(lane.hits), {Font::bold, getTheme().text, Align::right});
      bar = Rect::fromCentre(bar.centre(), {bar.width(), 14});
      fillBox(bar, getTheme().line, 3);
      fillBox(bar.cutLeft(bar.width() * static_cast<float>(lane.hits) / static_cast<float>(report_.seeds)),
              getSeriesColour(i), 3);
    }
  }

  long long firstSeed_;
  RaceReport report_;
  int shown_ = 0;  ///< The index of the displayed seed, relative to `firstSeed_`.
  float replayProgress_ = 0;
};

}  // namespace

std::vector<RaceEntry> getRaceLanes(const std::string& id) {
  if (id == "means") return {{"kmeans"}, {"kmeans", true}, {"gka"}};
  std::vector<RaceEntry> lanes = getDefaultRaceLanes();
  if (id == "tabu") lanes.push_back({"tabu"});
  return lanes;
}

const std::vector<SettingSpec>& getRaceChoices() {
  static const std::vector<SettingSpec> choices{
      {.id = "lanes",
       .label = "Lanes",
       .help = "The methods in the race, which must all minimise the same cost.",
       .kind = SettingKind::choice,
       .initial = "modes",
       .choices = {{"modes", "Fuzzy k-modes family"},
                   {"tabu", "The same, with tabu"},
                   {"means", "k-means family"}}},
      {.id = "budget",
       .label = "Budget",
       .help =
           "The cost evaluations that each lane may use; a method that ends sooner leaves the rest unused.",
       .kind = SettingKind::choice,
       .initial = "0",
       .choices = {{"0", "One run of gfkm"}, {"100", "100"}, {"1000", "1,000"}, {"5000", "5,000"}}}};
  return choices;
}

std::unique_ptr<Experiment> startRace(const std::string& table, const SettingValues& settings) {
  return std::make_unique<Race>(table, settings);
}

}  // namespace formicarium::ui
