#include "ui/tabs/ants/colony_renderer.hpp"

#include <fmt/format.h>

#include "base/matrix.hpp"
#include "ui/widgets/animation.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/shapes.hpp"
#include "ui/widgets/text.hpp"

namespace formicarium::ui {
namespace {

constexpr int maxAntsDrawn = 100;
constexpr int antsMirrored = 5;

/// Returns a fixed offset in [-1, 1] for each ant, so that ants on the same path do not overlap.
float getAntJitter(int ant) { return 2 * std::fmod(0.37F + 0.618034F * static_cast<float>(ant), 1.F) - 1; }

Colour getAntColour() { return getTheme().dark ? IM_COL32(214, 190, 160, 255) : IM_COL32(92, 70, 50, 255); }

Vec getPerpendicular(Vec heading) { return {-heading.y, heading.x}; }

/// About 15 units long at size 1. `stride` sets the leg angle.
void drawAnt(Vec position, Vec heading, float size, float stride, Colour colour) {
  const auto at = [&](float ahead, float aside) {
    return position + (heading * ahead + getPerpendicular(heading) * aside) * size;
  };
  for (const float side : {-1.F, 1.F}) {
    for (const float leg : {-1.F, 0.F, 1.F}) {
      const float swing = stride * side * (leg == 0 ? -1.F : 1.F);
      const Vec points[] = {at(1 + 0.8F * leg, 0), at(1.4F + 2.6F * leg + swing / 2, 3 * side),
                            at(0.4F + 5.2F * leg + swing, 5.2F * side)};
      getDrawList().AddPolyline(points, 3, colour, 0, 0.8F * size);
    }
    drawSegment(at(5.6F, 0.6F * side), at(8.6F, 2.6F * side), colour, 0.7F * size);
  }
  const float angle = std::atan2(heading.y, heading.x);
  getDrawList().AddEllipseFilled(at(-4, 0), 3.6F * size, 2.5F * size, colour, angle, 12);
  getDrawList().AddEllipseFilled(at(1, 0), 2.3F * size, 1.4F * size, colour, angle, 8);
  getDrawList().AddEllipseFilled(at(4.7F, 0), 2 * size, 1.8F * size, colour, angle, 10);
}

}  // namespace

void drawNumberedPick(Vec position, int number, Colour colour, float radius) {
  fillCircle(position, radius + 1.5F, getTheme().panelBackground);
  fillCircle(position, radius, colour);
  if (radius < 8 || number > 99) return;
  drawTextAt(position, std::to_string(number),
             {radius < 10 ? Font::tiny : Font::noteBold, getTextColourOn(colour), Align::centre});
}

ColonyRenderer::ColonyRenderer(const AntsViewState& state, const GraphRenderer& graph)
    : state_(state), graph_(graph) {
  if (!state.isFollowingAnt() && state.phase != AntsPhase::deposit) return;
  for (int ant = 0; ant < getSize(state.frame->walks); ++ant) {
    const int picks = getSize(state.frame->walks[ant].picks);
    longestWalk_ = std::max(longestWalk_, picks);
    if (picks > 0 && (ant < maxAntsDrawn || ant == state.ant)) shown_.push_back(ant);
  }
}

float ColonyRenderer::getProgress(int ant) const {
  const auto own = static_cast<float>(state_.frame->walks[ant].picks.size());
  const auto longest = static_cast<float>(longestWalk_);
  const float t = state_.animationProgress;
  if (state_.phase == AntsPhase::pick) return std::min(own, static_cast<float>(state_.pick - 1) + t);
  if (state_.phase == AntsPhase::deposit) return state_.wholeStep ? std::min(own, longest * t / 0.7F) : own;
  if (state_.wholeStep) return ant == state_.ant ? own * t : own;
  // The selected ant has finished; ants with longer walks finish during this step.
  return std::min(own, interpolate(static_cast<float>(state_.getWalk().picks.size()), longest, t));
}

Vec ColonyRenderer::getSegmentPosition(int ant, int leg, float t) const {
  const std::vector<int>& picks = state_.frame->walks[ant].picks;
  const Vec to = graph_.getPosition(picks[leg - 1]);
  const float angle = 3.14F * getAntJitter(ant);
  const Vec from =
      leg > 1 ? graph_.getPosition(picks[leg - 2]) : to + Vec(std::cos(angle), std::sin(angle)) * 64;
  const Vec bend =
      interpolate(from, to, 0.5F) +
      getPerpendicular(to - from) * (leg > 1 ? 0.07F * getAntJitter(ant) + (ant % 2 ? -0.13F : 0.13F) : 0);
  return interpolate(interpolate(from, bend, t), interpolate(bend, to, t), t);
}

ColonyRenderer::Pose ColonyRenderer::computePose(int ant) const {
  const float done = getProgress(ant);
  const int leg = std::max(1, static_cast<int>(std::ceil(done)));
  const int feature = state_.frame->walks[ant].picks[leg - 1];
  // An ant stops before its node, and behind other ants, so that all stay visible.
  const float shortBy = state_.isFollowingAnt() && ant == state_.ant
                            ? 25
                            : graph_.getRadius(feature) + 11 + 9 * std::abs(getAntJitter(3 * ant + 1));
  const float reach = std::max(0.3F, 1 - shortBy / std::max(computeLength(getSegmentPosition(ant, leg, 1) -
                                                                          getSegmentPosition(ant, leg, 0)),
                                                            1.F));
  const float t = reach * applyEasing(done - static_cast<float>(leg - 1));
  const Vec ahead = getSegmentPosition(ant, leg, t + 0.01F) - getSegmentPosition(ant, leg, t);
  return {getSegmentPosition(ant, leg, t),
          computeLength(ahead) > 0 ? ahead / computeLength(ahead) : Vec(1, 0)};
}

void ColonyRenderer::drawTrail(int ant, float from, float to, Colour colour, float thickness) const {
  constexpr int pieces = 12;
  for (int leg = std::max(2, static_cast<int>(from) + 1); static_cast<float>(leg - 1) < to; ++leg) {
    const float start = applyEasing(from - static_cast<float>(leg - 1)),
                end = applyEasing(to - static_cast<float>(leg - 1));
    if (end - start < 0.01F) continue;
    for (int i = 0; i <= pieces; ++i)
      getDrawList().PathLineTo(
          getSegmentPosition(ant, leg, interpolate(start, end, static_cast<float>(i) / pieces)));
    getDrawList().PathStroke(colour, 0, thickness);
  }
}

void ColonyRenderer::drawTrails() const {
  const auto marks = [&](int ant) { return state_.frame->walks[ant].deposit > 0; };
  int depositors = 0, legs = 0;
  for (const int ant : shown_) depositors += marks(ant);
  // Opacity decreases with the number of trails.
  const float trailDensity = std::min(1.F, 4 / std::sqrt(static_cast<float>(shown_.size())));
  for (const int ant : shown_) {
    const float done = getProgress(ant);
    const float marking = marks(ant) && legs < 400 ? applyEasing(state_.getDepositProgress(), 0.3F, 0.6F) : 0;
    if (marking > 0) {
      const float opacity =
          std::min(0.8F, 1.6F / std::sqrt(static_cast<float>(depositors * longestWalk_) / 6));
      drawTrail(ant, 0, done, applyAlpha(getTheme().pheromone, opacity * marking),
                depositors <= 5 ? 2.2F : 1.2F);
      legs += static_cast<int>(done);
    } else {
      // A short tail shows the direction of a moving ant. On a stationary ant it would look like an edge.
      const float moving = std::sin(3.14F * (done - std::floor(done)));
      drawTrail(ant, std::max(0.F, done - 0.3F), done,
                applyAlpha(getAntColour(), 0.35F * trailDensity * moving), 1.4F);
    }
  }
  if (state_.isFollowingAnt())
    drawTrail(state_.ant, 0, getProgress(state_.ant), applyAlpha(getTheme().text, 0.9F), 2.2F);
}

void ColonyRenderer::drawAnts() const {
  const float size = std::clamp(getClipBox().width() / 700, 0.8F, 1.15F) * (shown_.size() > 40 ? 0.85F : 1);
  const auto draw = [&](int ant, float scale, Colour colour) {
    const Pose pose = computePose(ant);
    const float done = getProgress(ant);
    const float stride = done == std::floor(done) ? 0 : 1.4F * std::sin(40 * done + static_cast<float>(ant));
    drawAnt(pose.place, pose.heading, scale, stride, applyAlpha(colour, applyEasing(done, 0, 0.35F)));
  };
  for (const int ant : shown_) {
    if (!state_.isFollowingAnt() || ant != state_.ant)
      draw(ant, size, applyAlpha(getAntColour(), state_.isFollowingAnt() ? 0.62F : 0.9F));
  }
  if (!state_.isFollowingAnt() || state_.getWalk().picks.empty()) return;
  const std::vector<int>& picks = state_.getWalk().picks;
  const float radius = graph_.getSpacing() < 30 && picks.size() > 12 ? 8 : 10.5F;
  for (int made = 1; static_cast<float>(made) <= getProgress(state_.ant) + 0.05F; ++made) {
    drawNumberedPick(graph_.getPosition(picks[made - 1]), made, getTheme().text, radius);
  }
  if (state_.phase == AntsPhase::pick)
    strokeCircle(graph_.getPosition(picks[state_.pick - 1]), radius + 5,
                 applyAlpha(getTheme().accent, applyEasing(state_.animationProgress, 0, 0.3F)), 2.2F);
  draw(state_.ant, 1.75F, getTheme().text);
}

std::optional<int> ColonyRenderer::findAntAt(Vec point) const {
  const auto away = [&](int ant) { return computeLength(computePose(ant).place - point); };
  const auto nearest = std::ranges::min_element(shown_, {}, away);
  return nearest != shown_.end() && away(*nearest) < 12 ? std::optional(*nearest) : std::nullopt;
}

void ColonyRenderer::mirrorAnts() const {
  for (const int ant : std::span(shown_).first(std::min(getSize(shown_), antsMirrored))) {
    const int feature = state_.frame->walks[ant].picks[std::max(1, static_cast<int>(getProgress(ant))) - 1];
    mirrorText(fmt::format("ant.{}", ant + 1), Rect::fromCentre(computePose(ant).place, {12, 12}),
               fmt::format("Ant {} is at {}.", ant + 1, state_.getLabel(feature)));
  }
}

}  // namespace formicarium::ui
