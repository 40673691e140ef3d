#include "ui/tabs/generations/population_view.hpp"

#include <fmt/format.h>

#include "ui/platform/input.hpp"
#include "ui/tabs/generations/population_labels.hpp"
#include "ui/tabs/generations/strip_renderer.hpp"
#include "ui/widgets/animation.hpp"
#include "ui/widgets/breakpoints.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/figure.hpp"
#include "ui/widgets/shapes.hpp"
#include "ui/widgets/text.hpp"

namespace formicarium::ui {
namespace {

constexpr float minPitch = 3;
constexpr float unchosenOpacity = 0.3F;
constexpr int maxPips = 5;

/// The half of the view for the parents, or for the children.
struct Side {
  Rect heading;
  Rect classes;
  Rect strips;
  Rect costs;
};

Rect interpolateRect(Rect from, Rect to, float t) { return from.translate((to.min() - from.min()) * t); }

/// Returns the sampling stride at which `count` items of height `minValue` fit in `height`.
int computeStride(float height, int count, float minValue) {
  return std::max(1,
                  static_cast<int>(std::ceil(minValue * static_cast<float>(count) / std::max(height, 1.F))));
}

int findLowestCostIndex(const std::vector<ChromosomeView>& strips) {
  const auto getCostAt = [](const ChromosomeView& strip) { return strip.chromosome.cost; };
  return static_cast<int>(std::ranges::min_element(strips, {}, getCostAt) - strips.begin());
}

class PopulationRenderer {
 public:
  PopulationRenderer(Rect box, const GenerationsViewState& state)
      : state_(state),
        current_(state.frame.populations),
        before_(state.frame.populationsBefore),
        stripRenderer_(state.scene),
        size_(getSize(current_.parents)),
        t_(applyEasing(state.animationProgress)) {
    const bool narrow = box.width() < 520;
    costFont_ = narrow ? Font::tiny : Font::body;
    const float costWidth =
        std::max(measureTextWidth(formatCost(current_.parents.front().chromosome.cost), costFont_),
                 measureTextWidth(formatCost(current_.parents.back().chromosome.cost), costFont_)) +
        (narrow ? 6 : 14);
    pipsWidth_ = state.hasCentreChromosomes()
                     ? (state.scene.k <= maxPips && !narrow ? 11.F * state.scene.k + 8 : 22)
                     : 0;
    const float half = (box.width() - std::clamp(box.width() * 0.14F, 30.F, 150.F) - pipsWidth_ / 2) / 2;
    const auto getSideFor = [&](Rect whole) {
      Side side{whole.cutTop(24), whole.cutTop(state.scene.classes.empty() ? 2 : 18)};
      side.classes.cutRight(costWidth);
      side.costs = whole.cutRight(costWidth);
      side.strips = whole;
      return side;
    };
    left_ = getSideFor(box.cutLeft(half));
    right_ = getSideFor(box.cutRight(half));
    rowPitch_ = std::min(left_.strips.height() / static_cast<float>(size_), 120.F);
    stride_ = computeStride(left_.strips.height(), size_, minPitch);
    if (rowPitch_ < 19) costFont_ = rowPitch_ < 15 || narrow ? Font::tiny : Font::note;
    costStride_ = stride_ * computeStride(rowPitch_ * static_cast<float>(stride_), 1, 11.5F);
  }

  int getStride() const { return stride_; }

  /// Returns the chromosome that was clicked.
  std::optional<ClusteringRef> draw() {
    const ClusterPhase phase = state_.phase;
    const bool ranked = phase != ClusterPhase::start && phase != ClusterPhase::replace;
    drawHeading(left_, ranked                         ? "Parents, best first"
                       : phase == ClusterPhase::start ? "Parents"
                       : state_.last                  ? "The last generation"
                                                      : "New parents");
    handleInput(left_, current_.parents, ClusteringKind::parent);
    handleInput(right_, current_.children, ClusteringKind::child);
    if (phase == ClusterPhase::start) {
      drawStart();
    } else if (state_.last) {
      drawEnd();
    } else if (phase == ClusterPhase::rank) {
      drawRanking();
    } else if (phase == ClusterPhase::replace) {
      drawReplacement();
    } else {
      drawReproduction();
    }
    describeHovered();
    return clicked_;
  }

 private:
  Rect getSlot(const Side& side, int index) const {
    const float freeSpace = rowPitch_ * static_cast<float>(stride_);
    return Rect::fromCorner(side.strips.min() + Vec(0, rowPitch_ * static_cast<float>(index)),
                            {side.strips.width(), freeSpace - std::clamp(freeSpace * 0.22F, 1.F, 14.F)});
  }

  void drawHeading(const Side& side, std::string_view title) const {
    Rect row = side.heading;
    const Rect cost = row.cutRight(30);
    drawText(row, title, {row.width() < 140 ? Font::noteBold : Font::bold});
    drawText(cost, "cost", {Font::note, getTheme().muted, Align::right});
    showHelpTooltip(
        cost,
        "The objective F: every row's distance to every centre, weighted by its membership. Lower is "
        "better.");
    stripRenderer_.drawClasses(side.classes);
  }

  void drawCost(const Side& side, int index, double cost, Colour colour, bool best = false,
                float shift = 0) const {
    if (index % costStride_ != 0) return;
    const Font bold = costFont_ == Font::body   ? Font::bold
                      : costFont_ == Font::note ? Font::noteBold
                                                : Font::tiny;
    drawTextAt({side.costs.right, getSlot(side, index).centre().y + shift}, formatCost(cost),
               {best ? bold : costFont_, colour, Align::right});
  }

  void drawStart() const {
    for (int i = 0; i < size_; i += stride_) {
      const float begin = 0.6F * static_cast<float>(i) / static_cast<float>(size_);
      const float opacity = applyEasing(state_.animationProgress, begin, begin + 0.4F);
      stripRenderer_.draw(getSlot(left_, i), current_.parents[i], opacity);
      drawCost(left_, i, current_.parents[i].chromosome.cost, applyAlpha(getTheme().text, opacity));
    }
    drawEnlarged("Parent 1, enlarged", current_.parents[0],
                 {"Each chromosome is one whole clustering of the table.",
                  "A column is a row of data, and its colours show how much of it each cluster holds.",
                  state_.scene.classes.empty()
                      ? ""
                      : "The rows are arranged by their true class, which the method never sees."});
  }

  void drawEnd() const {
    const int best = findLowestCostIndex(current_.parents);
    int near = 0;
    for (int i = 0; i < size_; ++i) {
      const double cost = current_.parents[i].chromosome.cost;
      near += cost <= 1.01 * current_.parents[best].chromosome.cost;
      if (i % stride_ != 0) continue;
      stripRenderer_.draw(getSlot(left_, i), current_.parents[i]);
      drawCost(left_, i, cost, getTheme().text, i == best);
    }
    drawEnlarged("Their best, enlarged", current_.parents[best],
                 {fmt::format("Of the {1} chromosomes, {0} came within 1% of this cost.", near, size_),
                  "Understand shows what sets the clusters apart, and Race whether restarts would have done "
                  "as well."});
  }

  /// Draws one chromosome in place of the children, with as many `remarks` as fit.
  void drawEnlarged(const char* title, const ChromosomeView& strip,
                    std::initializer_list<std::string> remarks) const {
    Rect box{right_.strips.left - 10, right_.heading.top, right_.costs.right, right_.strips.bottom};
    const bool narrow = box.width() < 240;
    const Font font = narrow ? Font::note : Font::body;
    drawText(box.cutTop(24), title, {narrow ? Font::noteBold : Font::bold});
    stripRenderer_.drawClasses(box.cutTop(right_.classes.height()));
    stripRenderer_.draw(box.cutTop(std::min(box.height() * 0.3F, 150.F)), strip);
    for (const std::string& remark : remarks) {
      box.cutTop(12);
      const float height = measureParagraphHeight(remark, box.width(), font);
      if (height > box.height()) return;
      drawParagraph(box.cutTop(height), remark, {font, getTheme().muted});
    }
  }

  void drawRanking() const {
    const bool selects = state_.settings.getBool("selection");
    const Rect bars{right_.strips.left, right_.heading.top, right_.costs.right, right_.heading.bottom};
    drawText(bars, selects ? "Chance in each draw" : "Share of the children",
             {bars.width() < 170 ? Font::noteBold : Font::bold});
    const float grown = applyEasing(state_.animationProgress, 0.55F, 1);
    for (int i = (size_ - 1) / stride_ * stride_; i >= 0; i -= stride_) {
      const Chromosome& parent = current_.parents[i].chromosome;
      const Rect box = interpolateRect(getSlot(left_, parent.was), getSlot(left_, i),
                                       applyEasing(state_.animationProgress, 0, 0.7F));
      stripRenderer_.draw(box, current_.parents[i]);
      drawCost(left_, i, parent.cost, getTheme().text, i == 0, box.top - getSlot(left_, i).top);
      Rect bar = getSlot(right_, i);
      const auto fraction = static_cast<float>(parent.fitness / current_.parents[0].chromosome.fitness);
      bar.right = bar.left + std::max((bar.width() - 8) * fraction * grown, 1.F);
      drawSegment({left_.costs.right + 8, bar.centre().y}, {bar.left - 6, bar.centre().y},
                  applyAlpha(getTheme().faint, 0.25F * grown));
      fillBox(bar.inset(0, bar.height() * 0.14F), applyAlpha(getTheme().accent, grown),
              bar.height() > 8 ? 3 : 0);
      if (i % costStride_ == 0)
        drawTextAt({bar.right + 6, bar.centre().y}, fmt::format("{:.1f}%", 100 * parent.fitness),
                   {costFont_, applyAlpha(getTheme().muted, grown)});
    }
  }

  /// Draws the fraction `grown` of the line from a parent to a child.
  void drawLineage(int parent, int child, float grown, Colour colour, float thickness,
                   bool dashed = false) const {
    constexpr int pieces = 24;
    const Vec from(left_.costs.right + 7, getSlot(left_, parent).centre().y);
    const Vec to(right_.strips.left - 5 - pipsWidth_, getSlot(right_, child).centre().y);
    const auto at = [&](int piece) {
      const float u = grown * static_cast<float>(piece) / pieces;
      return Vec(interpolate(from.x, to.x, interpolate(u, applyEasing(u), -0.7F)),
                 interpolate(from.y, to.y, applyEasing(u)));
    };
    for (int piece = 0; piece <= pieces; ++piece) {
      getDrawList().PathLineTo(at(piece));
      if (piece == pieces || (dashed && piece % 2 == 1)) getDrawList().PathStroke(colour, 0, thickness);
    }
  }

  void drawLineages(float grown) const {
    const float thickness = rowPitch_ < 12 ? 1 : 1.4F;
    // Only one child's lines are drawn at full opacity, to keep the view legible.
    const std::optional<int> example = hovered_ ? std::nullopt : findCrossoverExample(state_);
    for (int i = 0; i < size_ && grown > 0; ++i) {
      const Chromosome& child = current_.children[i].chromosome;
      const bool emphasised =
          hovered_ ? hovered_->index == (hovered_->kind == ClusteringKind::child ? i : child.parent)
                   : example == i;
      if (i % stride_ != 0 && !emphasised) continue;
      if (child.mate >= 0)
        drawLineage(child.mate, i, grown,
                    applyAlpha(getTheme().accent, emphasised ? 1
                                                  : example  ? 0.12F
                                                             : 0.25F),
                    emphasised ? 2.4F : thickness, true);
      drawLineage(child.parent, i, grown,
                  emphasised ? getTheme().text : applyAlpha(getTheme().faint, example ? 0.3F : 0.8F),
                  emphasised ? 2.4F : thickness);
    }
    if (example) {
      const Chromosome& child = current_.children[*example].chromosome;
      strokeBox(getSlot(left_, child.parent).inset(-2.5F), getTheme().text, 3, 2);
      strokeBox(getSlot(left_, child.mate).inset(-2.5F), getTheme().accent, 3, 2);
      strokeBox(getSlot(right_, *example).inset(-2.5F), getTheme().text, 3, 2);
    }
    if (!current_.children[0].chromosome.elite) return;
    drawLineage(0, 0, grown, getTheme().pheromone, 3);
    drawTextAt({(left_.costs.right + right_.strips.left) / 2, getSlot(left_, 0).centre().y - 12}, "elite",
               {Font::noteBold, applyAlpha(ensureContrast(getTheme().pheromone), grown), Align::centre});
  }

  /// Marks, beside the child, the modes inherited from the mate or the mutated one.
  void drawPips(int index) const {
    const ChromosomeView& child = current_.children[index];
    const Rect box = getSlot(right_, index);
    const float radius = std::min(box.height() * 0.4F, 4.F);
    Vec at(box.left - 10, box.centre().y);
    if (state_.phase == ClusterPhase::mutate && child.jumped >= 0) {
      drawMarker(at - Vec(2, 0), radius, child.jumped, applyAlpha(getSeriesColour(child.jumped), t_));
      strokeCircle(at - Vec(2, 0), radius * 2 + 10 * (1 - t_), applyAlpha(getTheme().text, t_),
                   radius * 0.4F);
    }
    if (state_.phase != ClusterPhase::crossover) return;
    if (pipsWidth_ < 11.F * state_.scene.k) {
      if (index % costStride_ == 0 && !child.fromMate.empty())
        drawTextAt(at, std::to_string(child.fromMate.size()),
                   {Font::tiny, applyAlpha(getTheme().accent, t_), Align::centre});
      return;
    }
    for (const int colour : child.fromMate) {
      const Vec source(left_.costs.right + 7, getSlot(left_, child.chromosome.mate).centre().y);
      drawMarker(Vec(interpolate(source.x, at.x, state_.animationProgress), interpolate(source.y, at.y, t_)),
                 radius, colour, getSeriesColour(colour));
      at.x -= 11;
    }
  }

  void drawReproduction() const {
    const bool created = state_.phase == ClusterPhase::select || state_.wholeRound;
    const float grown = created ? applyEasing(state_.animationProgress, 0, 0.45F) : 1;
    std::vector<bool> chosen(size_);
    for (const ChromosomeView& child : current_.children) {
      chosen[child.chromosome.parent] = true;
      if (child.chromosome.mate >= 0) chosen[child.chromosome.mate] = true;
    }
    drawHeading(right_, "Children");
    drawLineages(grown);
    for (int i = 0; i < size_; i += stride_) {
      stripRenderer_.draw(getSlot(left_, i), current_.parents[i],
                          chosen[i] ? 1 : interpolate(1, unchosenOpacity, grown));
      drawCost(left_, i, current_.parents[i].chromosome.cost, chosen[i] ? getTheme().text : getTheme().muted);
    }
    const float travelledFraction =
        created ? applyEasing(state_.animationProgress, 0.2F, state_.wholeRound ? 0.6F : 1) : 1;
    const float changed = state_.wholeRound ? applyEasing(state_.animationProgress, 0.55F, 1) : t_;
    const int best = findLowestCostIndex(current_.children);
    for (int i = 0; i < size_; i += stride_) {
      const ChromosomeView& child = current_.children[i];
      const ChromosomeView& earlier =
          created ? current_.parents[child.chromosome.parent] : before_.children[i];
      const Rect box =
          interpolateRect(getSlot(left_, child.chromosome.parent), getSlot(right_, i), travelledFraction);
      stripRenderer_.drawBetween(box, earlier, child, changed, std::min(1.F, 4 * travelledFraction));
      drawCost(right_, i, (changed < 0.5F ? earlier : child).chromosome.cost,
               applyAlpha(getTheme().text, applyEasing(travelledFraction, 0.8F, 1)),
               changed >= 0.5F && i == best);
    }
    for (int i = 0; i < size_; i += stride_) {
      if (state_.phase == ClusterPhase::mutate)
        stripRenderer_.markMutations(getSlot(right_, i), current_.children[i], changed);
      if (state_.hasCentreChromosomes()) drawPips(i);
    }
  }

  void drawReplacement() const {
    drawHeading(right_, "Children");
    std::vector<bool> survived(size_);
    for (int i = 0; i < size_; i += stride_) {
      const Chromosome& parent = current_.parents[i].chromosome;
      if (!parent.wasChild) continue;
      survived[parent.was] = true;
      drawLineage(i, parent.was, 1, applyAlpha(getTheme().faint, 0.8F * t_), rowPitch_ < 12 ? 1 : 1.4F);
      if (rowPitch_ >= 9)
        drawIcon({left_.costs.right + 9, getSlot(left_, i).centre().y}, Icon::back,
                 applyAlpha(getTheme().faint, t_), 0.7F);
    }
    for (int i = 0; i < size_; i += stride_) {
      stripRenderer_.draw(getSlot(left_, i), before_.parents[i],
                          1 - applyEasing(state_.animationProgress, 0, 0.5F));
      stripRenderer_.draw(getSlot(right_, i), before_.children[i],
                          interpolate(1, survived[i] ? 0.5F : 0.14F, t_));
      drawCost(right_, i, before_.children[i].chromosome.cost, getTheme().muted);
    }
    const int best = findLowestCostIndex(current_.parents);
    for (int i = 0; i < size_; i += stride_) {
      const Chromosome& parent = current_.parents[i].chromosome;
      stripRenderer_.draw(
          interpolateRect(getSlot(parent.wasChild ? right_ : left_, parent.was), getSlot(left_, i), t_),
          current_.parents[i]);
      drawCost(left_, i, parent.cost, applyAlpha(getTheme().text, applyEasing(t_, 0.8F, 1)), i == best);
    }
  }

  void handleInput(const Side& side, const std::vector<ChromosomeView>& strips, ClusteringKind kind) {
    for (int i = 0; i < getSize(strips) && !isSavingFigure(); i += stride_) {
      const ClusteringRef ref{0, kind, i};
      const Interaction interaction = registerControl(
          {.id = fmt::format("{}.{}", kind == ClusteringKind::parent ? "parent" : "child", i + 1),
           .label =
               fmt::format("{}, cost {}", formatChromosomeName(ref), formatCost(strips[i].chromosome.cost)),
           .box = getSlot(side, i)});
      if (interaction.hovered) hovered_ = ref;
      if (interaction.clicked) clicked_ = ref;
    }
  }

  void describeHovered() const {
    if (!hovered_ || state_.animationProgress < 1 || getInput().touch) return;
    const bool parent = hovered_->kind == ClusteringKind::parent;
    const ChromosomeView& strip = (parent ? current_.parents : current_.children)[hovered_->index];
    stripRenderer_.describeColumn(
        getSlot(parent ? left_ : right_, hovered_->index), strip,
        fmt::format("{}, cost {}", formatChromosomeName(*hovered_), formatCost(strip.chromosome.cost)));
  }

  const GenerationsViewState& state_;
  const PopulationViews& current_;
  const PopulationViews& before_;
  StripRenderer stripRenderer_;
  int size_;
  float t_;
  Side left_;
  Side right_;
  float rowPitch_ = 0;
  float pipsWidth_ = 0;
  int stride_ = 1;
  int costStride_ = 1;
  Font costFont_;
  std::optional<ClusteringRef> hovered_;
  std::optional<ClusteringRef> clicked_;
};

}  // namespace

std::optional<ClusteringRef> drawPopulationView(Rect box, const GenerationsViewState& state) {
  std::optional<ClusteringRef> clicked;
  drawFigure({"population", "The population", formatDescription(state)}, box, [&](Rect whole) {
    fillBox(whole, getTheme().viewBackground, isSavingFigure() ? 8 : 0);
    const bool narrow = isNarrow(whole.width());
    whole = whole.inset(narrow ? 12 : 22, 2);
    const Font font = whole.width() < 740 ? Font::tiny : Font::note;
    const Rect legend = whole.cutBottom(narrow ? 34 : 24);
    PopulationRenderer viewData(whole, state);
    clicked = viewData.draw();
    drawParagraph(legend.inset(0, 2),
                  formatPopulationLegend(state, viewData.getStride(), whole.width() < 640),
                  {font, getTheme().muted});
  });
  return clicked;
}

}  // namespace formicarium::ui
