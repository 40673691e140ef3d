#include "ui/tabs/ants/holdout_view.hpp"

#include <fmt/format.h>

#include <array>

#include "base/matrix.hpp"
#include "ui/tabs/ants/bars.hpp"
#include "ui/widgets/action_buttons.hpp"
#include "ui/widgets/breakpoints.hpp"
#include "ui/widgets/chart.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float headingHeight = 28;
using Metric = MeanStd HoldoutScore::*;

struct Subset {
  const char* name;
  HoldoutScore ClassifierHoldout::* score;
};

constexpr std::array<Subset, 3> subsets{{{"chosen", &ClassifierHoldout::chosen},
                                         {"all features", &ClassifierHoldout::all},
                                         {"random", &ClassifierHoldout::random}}};

Colour getColour(int subset) {
  return subset == 0   ? getTheme().accent
         : subset == 1 ? getTheme().muted
                       : ensureContrast(getTheme().pheromone);
}

/// Draws a figure's title at the top of `box`, and returns the rest.
Rect drawFigureTitle(Rect box, const FigureName& name) {
  showHelpTooltip(drawText(box.cutTop(headingHeight), name.title, {Font::heading}), name.description);
  return box;
}

void drawLegend(Rect row) {
  for (int subset = 0; subset < getSize(subsets); ++subset) {
    drawMarker(row.cutLeft(14).centre(), 4, subset, getColour(subset));
    row.cutLeft(drawText(row.inset(2, 0), subsets[subset].name, {Font::note, getTheme().muted}).width() + 16);
  }
}

/// The axis runs from a multiple of 10 below the lowest score to 100.
double computeAxisStart(const HoldoutReport& report, Metric metric) {
  double lowest = (report.majority.*metric).mean;
  for (const ClassifierHoldout& classifier : report.classifiers) {
    for (const Subset& subset : subsets) {
      const MeanStd score = classifier.*subset.score.*metric;
      lowest = std::min(lowest, score.mean - score.sd);
    }
  }
  return std::clamp(10 * std::floor((lowest - 1) / 10), 0.0, 90.0);
}

void drawScores(Rect box, const HoldoutReport& report, Metric metric) {
  drawLegend(box.cutTop(22));
  const Rect foot = box.cutBottom(18);
  const Rect scale = box.cutBottom(14);
  float labelWidth = 0;
  for (const ClassifierHoldout& classifier : report.classifiers)
    labelWidth = std::max(labelWidth, measureTextWidth(classifier.label, Font::note));
  Rect labels = box.cutLeft(std::min(labelWidth + 10, box.width() * 0.33F));
  const double start = computeAxisStart(report, metric), majority = (report.majority.*metric).mean;
  const auto across = [&, right = box.right - 36](double score) {
    return interpolate(box.left, right,
                       static_cast<float>(std::clamp((score - start) / (100 - start), 0.0, 1.0)));
  };
  const int tickStep = start < 60 ? 20 : 10;
  for (int tick = 100; tick >= static_cast<int>(start); tick -= tickStep) {
    fillBox(Rect::fromCorner({across(tick) - 0.5F, box.top}, {1, box.height()}), getTheme().line);
    drawTextAt({across(tick), scale.centre().y}, std::to_string(tick),
               {Font::tiny, getTheme().muted, Align::centre});
  }
  for (int dash = 0; static_cast<float>(7 * dash) < box.height(); ++dash)
    fillBox(Rect::fromCorner({across(majority) - 0.5F, box.top + static_cast<float>(7 * dash)}, {1.2F, 4}),
            getTheme().muted);
  const std::string guess = fmt::format("dashed: always guessing the majority, {:.1f}", majority);
  drawText(foot, guess, {Font::note, getTheme().muted, Align::right});

  const float height = box.height() / static_cast<float>(report.classifiers.size());
  for (const ClassifierHoldout& classifier : report.classifiers) {
    Rect label = labels.cutTop(height);
    fillBox({label.left, label.top, box.right, label.top + 1}, getTheme().line);
    label.cutRight(8);
    drawParagraph(label.inset(0, std::max(0.F, height - measureParagraphHeight(classifier.label,
                                                                               label.width(), Font::note)) /
                                         2 -
                                     0.1F),
                  classifier.label, {Font::note});
    for (int subset = 0; subset < getSize(subsets); ++subset) {
      const MeanStd score = classifier.*subsets[subset].score.*metric;
      const float level = label.centre().y + static_cast<float>(subset - 1) * std::min(height * 0.29F, 15.F);
      drawSegment({across(score.mean - score.sd), level}, {across(score.mean + score.sd), level},
                  applyAlpha(getColour(subset), 0.5F), 2);
      drawMarker({across(score.mean), level}, 4, subset, getColour(subset));
      drawTextAt({box.right, level}, fmt::format("{:.1f}", score.mean),
                 {subset == 0 ? Font::noteBold : Font::note, getColour(subset), Align::right});
    }
  }
}

void drawScoreFigure(Rect box, const FigureName& name, const HoldoutReport& report, Metric metric) {
  if (metric == &HoldoutScore::balancedAccuracy && !report.untestedClasses.empty()) {
    const std::string reason =
        fmt::format("Not shown: class “{}” has too few rows to be tested in every split.",
                    report.untestedClasses.front());
    drawParagraph(drawFigureTitle(box, name), reason, {Font::note, getTheme().muted});
    return mirrorText(name.id + ".values", box, reason);
  }
  std::string spoken;
  for (const ClassifierHoldout& classifier : report.classifiers) {
    spoken += classifier.label;
    for (const Subset& subset : subsets)
      spoken += fmt::format(", {} {:.1f}", subset.name, (classifier.*subset.score.*metric).mean);
    spoken += ". ";
  }
  mirrorText(name.id + ".values", box,
             fmt::format("{}The majority {:.1f}.", spoken, (report.majority.*metric).mean));
  drawFigure(name, drawFigureTitle(box, name), [&](Rect inside) { drawScores(inside, report, metric); });
}

void drawSizes(Rect box, const HoldoutReport& report) {
  std::vector<double> sizes, ranked, rankedSpread, random, randomSpread;
  for (const SizeHoldout& size : report.sizes) {
    sizes.push_back(size.size);
    ranked.push_back(size.ranked.mean);
    rankedSpread.push_back(size.ranked.sd);
    random.push_back(size.random.mean);
    randomSpread.push_back(size.random.sd);
  }
  const FigureName name{
      "sizes", "Accuracy against subset size",
      fmt::format("Held-out accuracy with the first few features of the method's ranking, and of a random "
                  "one, with a band of one standard deviation. Classifier: {}.",
                  report.sizeClassifier)};
  const Chart chart{
      .x = {.title = "features kept", .whole = true, .logarithmic = report.features > 100},
      .y = {"%, " + report.sizeClassifier},
      .curves = {{"ranked", sizes, ranked, getColour(0), Stroke::lineAndDots, rankedSpread, 0},
                 {"random", sizes, random, getColour(2), Stroke::lineAndDots, randomSpread, 2}}};
  drawFigure(name, drawFigureTitle(box, name), [&](Rect inside) { drawChart(inside, chart); });
}

void drawFrequencies(Rect box, const HoldoutReport& report, const GraphScene& scene) {
  const FigureName name{"tallies", fmt::format("Times chosen, out of {}", report.selections),
                        "How often each feature is chosen when the seed and the training rows change. The "
                        "dot is its group on the stage."};
  box = drawFigureTitle(box, name);
  const Rect foot = box.cutBottom(22);
  std::vector<Bar> bars;
  for (const FeatureFrequency& counts : report.tallies) {
    if (static_cast<float>(bars.size() + 1) * 19 > box.height()) break;
    const int feature = static_cast<int>(std::ranges::find(scene.names, counts.name) - scene.names.begin());
    const bool drawn = feature < getSize(scene.names);
    bars.push_back({drawn ? scene.labels[feature] : counts.name, static_cast<double>(counts.times),
                    drawn ? scene.groupByFeature[feature] : -1});
  }
  drawBars(box.cutTop(std::min(box.height(), measureBarsHeight(bars))), name, scene, bars,
           {.longest = static_cast<double>(report.selections), .whole = true});
  std::string text = fmt::format("{} chosen at least once.", formatInteger(getSize(report.tallies)));
  if (report.stability) text += fmt::format(" Stability {:.2f}.", *report.stability);
  showHelpTooltip(drawText(foot, text, {Font::note, getTheme().muted}),
                  "Stability is 1 when every choice is the same, and about 0 for random choices.");
  mirrorText("stability", foot, text);
}

}  // namespace

void drawHoldoutView(Rect box, const HoldoutJob& holdoutJob, const GraphScene& scene) {
  if (!holdoutJob.hasScores()) {
    if (holdoutJob.isComputing())
      drawProgressBar(Rect::fromCentre(box.centre(), {220, 6}), holdoutJob.getProgress());
    return;
  }
  const HoldoutReport& report = holdoutJob.getReport();
  Panel panel("scorecard", box, {isNarrow(box.width()) ? 12.F : 24.F, 6});
  const bool twoColumns = !isNarrow(panel.getWidth());
  const float rest = std::max(panel.getRemainingHeight(), 500.F) - 10;
  Rect row;
  const auto cell = [&](int index) {
    if (!twoColumns || index % 2 == 0)
      row = panel.allocateRow(!twoColumns ? 300 : rest * (index == 0 ? 0.57F : 0.43F));
    Rect taken = twoColumns && index % 2 == 0
                     ? row.cutLeft(row.width() / 2 + 16).cutLeft(panel.getWidth() / 2 - 16)
                     : row;
    taken.cutBottom(8);
    return taken;
  };
  drawScoreFigure(cell(0),
                  {"accuracy", "Accuracy on unseen rows, %",
                   "The share of held-out rows classified rightly: the mean over the splits, with a line of "
                   "one standard deviation."},
                  report, &HoldoutScore::accuracy);
  drawScoreFigure(cell(1),
                  {"balanced", "Balanced accuracy, %",
                   "The mean of each class's own held-out accuracy, so that a rare class counts as much as a "
                   "common one."},
                  report, &HoldoutScore::balancedAccuracy);
  drawSizes(cell(2), report);
  drawFrequencies(cell(3), report, scene);
}

bool drawConclusionSection(Panel& panel, HoldoutJob& holdoutJob, bool holdoutOpen) {
  const HoldoutReport& report = holdoutJob.getReport();
  panel.addHeading(
      "Was it worth it?",
      "Whether five classifiers do as well with the chosen features as with all of them, on rows "
      "that the method never saw.");
  // The hold-out view shows the conclusion as its caption.
  if (!holdoutOpen) panel.addParagraph(holdoutJob.formatConclusion(), {Font::note});
  if (holdoutJob.hasScores()) {
    panel.addGap(4);
    panel.addNote(
        fmt::format("The run on the stage saw every row, so it is not the one scored. The method is run "
                    "afresh on {}, and sees only the {} training rows of each.",
                    formatCount(report.classifiers.back().splits, "split"), formatInteger(report.trainRows)));
  }
  panel.addGap(8);
  if (holdoutJob.isComputing() || holdoutJob.isStopped()) {
    Rect row = panel.allocateRow(30);
    drawStopButton(row.cutRight(78), "worth.stop", holdoutJob);
    drawProgressBar(Rect::fromCentre(row.centre() - Vec(6, 0), {row.width() - 12, 6}),
                    holdoutJob.getProgress());
    panel.addGap(8);
  }
  const WidgetInfo name{"worth", holdoutOpen ? "Back to the graph" : "See the evidence"};
  return (holdoutJob.hasScores() || holdoutJob.isComputing() || holdoutOpen) &&
         drawButton(panel.allocateRow(34), name, holdoutOpen ? ButtonStyle::plain : ButtonStyle::primary);
}

}  // namespace formicarium::ui
