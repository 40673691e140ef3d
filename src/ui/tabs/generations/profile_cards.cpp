#include "ui/tabs/generations/profile_cards.hpp"

#include <fmt/format.h>

#include "ui/tabs/generations/card.hpp"
#include "ui/tabs/generations/distribution_cards.hpp"
#include "ui/tabs/generations/sections.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr int maxFeatureTraitCount = 4;
constexpr int maxDescriptiveTraitCount = 2;
constexpr double minTraitStrength = 0.1;
constexpr float valueWidth = 50;

void drawStability(Rect cell, int cluster, int colour, double jaccard) {
  const bool stable = jaccard >= StabilityReport::minStableJaccard;
  registerControl({.id = fmt::format("stability.{}", cluster + 1),
                   .role = ControlRole::text,
                   .label = fmt::format("Cluster {}: stability {:.2f}{}", cluster + 1, jaccard,
                                        stable ? "" : ", unstable"),
                   .box = cell});
  drawClusterLabel(cell.cutLeft(34), cluster, colour);
  cell.cutRight(14);
  drawText(cell.cutRight(36), fmt::format("{:.2f}", jaccard),
           {Font::noteBold, stable ? getTheme().text : getTheme().warning, Align::right});
  const Rect track = cell.inset(0, 7);
  fillBox(track, getTheme().line, 2);
  drawFraction(track, jaccard, getSeriesColour(colour));
  const float threshold = interpolate(track.left, track.right, StabilityReport::minStableJaccard);
  fillBox(Rect::fromCentre({threshold, track.centre().y}, {1, 14}), getTheme().text);
}

void addStabilities(Card& card, const StabilityReport& report, const ClusteringViewData& viewData) {
  const int k = std::min(getSize(report.jaccard), getSize(viewData.colours));
  if (k < 2) return;
  const int columnCount = std::clamp(static_cast<int>(card.getWidth() / 140), 1, k);
  card.addGap(6);
  for (int first = 0; first < k; first += columnCount) {
    card.addRow(22, [&](Rect row) {
      const float width = row.width() / static_cast<float>(columnCount);
      for (int cluster = first; cluster < std::min(first + columnCount, k); ++cluster)
        drawStability(row.cutLeft(width), cluster, viewData.colours[cluster], report.jaccard[cluster]);
    });
  }
  card.addParagraph(
      "stability.help",
      fmt::format("Stability: a cluster's mean overlap (Jaccard index) with its best match in {} "
                  "resamples of the rows. The tick is at {}.",
                  report.resamples, StabilityReport::minStableJaccard),
      {Font::note, getTheme().muted});
}

/// Returns the cluster's most distinctive features, followed by its most distinctive descriptive columns.
std::vector<const ColumnProfile*> selectColumns(const ColumnProfiles& profiles, int cluster) {
  std::vector<const ColumnProfile*> selected;
  for (const bool descriptive : {false, true}) {
    int remainingCount = descriptive ? maxDescriptiveTraitCount : maxFeatureTraitCount;
    for (const int index : profiles.ranking[cluster]) {
      const ColumnProfile& profile = profiles.columns[index];
      if (remainingCount == 0 || profile.traits[cluster].strength < minTraitStrength) break;
      if (profile.descriptive != descriptive) continue;
      selected.push_back(&profile);
      --remainingCount;
    }
  }
  return selected;
}

void addTrait(Card& card, const ColumnProfile& profile, int cluster, int colour) {
  const ClusterTrait& trait = profile.traits[cluster];
  const std::string question = formatColumnTitle(profile);
  const std::string answer =
      trait.category.value_or(trait.inside > trait.outside ? "Higher mean" : "Lower mean");
  const std::string inside = trait.category ? formatPercent(trait.inside) : formatValue(trait.inside);
  const std::string outside = trait.category ? formatPercent(trait.outside) : formatValue(trait.outside);
  const float insideWidth = std::max(valueWidth, measureTextWidth(inside, Font::noteBold) + 8);
  const float outsideWidth = std::max(valueWidth, measureTextWidth(outside, Font::note) + 8);
  const float barWidth = !trait.category ? 0 : card.getWidth() < 420 ? 44 : 90;
  const float answerWidth = card.getWidth() - insideWidth - outsideWidth - barWidth - 8;
  const float questionWidth = measureTextWidth(question, Font::note) + 10;
  const bool singleLine = questionWidth + measureTextWidth(answer, Font::noteBold) < answerWidth - 2;
  const float questionHeight =
      singleLine ? 0 : measureParagraphHeight(question, card.getWidth() - 1, Font::note);
  card.addGap(4);
  card.addRow(questionHeight + measureParagraphHeight(answer, answerWidth - 1, Font::noteBold),
              [&](Rect row) {
                mirrorText("trait", row,
                           fmt::format("{} = {}: {} here, {} elsewhere", question, answer, inside, outside));
                drawParagraph(singleLine ? row : row.cutTop(questionHeight), question, {Font::note});
                Rect label = row.cutLeft(answerWidth);
                if (singleLine) label.cutLeft(questionWidth);
                drawParagraph(label, answer, {Font::noteBold});
                row = row.cutTop(getLineHeight(Font::note));
                drawText(row.cutRight(outsideWidth), outside, {Font::note, getTheme().muted, Align::right});
                drawText(row.cutRight(insideWidth), inside, {Font::noteBold, getTheme().text, Align::right});
                if (!trait.category) return;
                Rect bars = row.cutRight(barWidth).inset(0, 3);
                drawFraction(bars.cutTop(6), trait.inside, getSeriesColour(colour));
                drawFraction(bars.cutBottom(4), trait.outside, getTheme().faint);
              });
}

}  // namespace

void drawVerdictCard(Panel& panel, const StabilityJob* job, const ClusteringViewData& viewData) {
  const std::optional<GroupVerdict> verdict = job ? job->getReport().verdict : std::nullopt;
  const bool warning = verdict && verdict != GroupVerdict::real;
  Card::draw(panel, warning ? getTheme().warningBackground : getTheme().accentBackground, [&](Card& card) {
    card.addParagraph("verdict.title", "Are the clusters real?",
                      {Font::heading, warning ? getTheme().warning : getTheme().text});
    if (verdict) {
      card.addParagraph("verdict", job->getReport().sentence);
      return addStabilities(card, job->getReport(), viewData);
    }
    card.addParagraph("verdict", !job                ? "They are tested when the run ends. Press Resume."
                                 : job->getFailure() ? "They could not be tested. " + *job->getFailure()
                                 : job->isStopped()
                                     ? "The test was stopped. Press Resume."
                                     : "Testing whether they recur when the rows are resampled…");
    if (!job || job->getFailure()) return;
    card.addRow(18, [&](Rect row) { drawProgressBar(row.inset(0, 6), job->getProgress()); });
  });
}

std::optional<std::string> drawClusterCard(Panel& panel, const ClusteringDetail& detail, int cluster,
                                           const ClusterCardOptions& options) {
  const int colour = detail.viewData.colours[cluster];
  const std::string title =
      fmt::format("Cluster {} · {}{}", cluster + 1, formatCount(detail.profiles.sizes[cluster], "row"),
                  options.unstable ? " · unstable" : "");
  const std::vector<const ColumnProfile*> columns = selectColumns(detail.profiles, cluster);
  std::optional<std::string> enteredName;
  const auto drawNameField = [&](Rect box) {
    enteredName =
        drawField(box, {fmt::format("name.{}", cluster + 1), fmt::format("Name of cluster {}", cluster + 1)},
                  options.name);
    if (options.name.empty()) drawText(box.inset(11, 0), "Name this cluster", {Font::body, getTheme().muted});
  };
  Card::draw(panel, getTheme().panelBackground, [&](Card& card) {
    const bool wide = card.getWidth() >= 520;
    card.addRow(30, [&](Rect row) {
      const Rect field = row.cutRight(wide ? row.width() * 0.48F : 0);
      drawMarker(row.cutLeft(20).centre() - Vec(3, 0), 6, colour, getSeriesColour(colour));
      mirrorText(fmt::format("profile.{}", cluster + 1), drawText(row, title, {Font::bold}), title);
      if (wide) drawNameField(field);
    });
    if (!wide) card.addRow(30, drawNameField);
    if (!options.showsTraits) return;
    card.addGap(3);
    if (columns.empty())
      return card.addParagraph("trait.none", "No column sets it apart.", {Font::note, getTheme().muted});
    card.addRow(14, [](Rect row) {
      for (const char* label : {"others", "here"})
        drawText(row.cutRight(valueWidth), label, {Font::tiny, getTheme().muted, Align::right});
    });
    for (const ColumnProfile* profile : columns) addTrait(card, *profile, cluster, colour);
  });
  return enteredName;
}

}  // namespace formicarium::ui
