#include "ui/tabs/playback_controls.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "base/matrix.hpp"
#include "ui/platform/input.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {
namespace {

constexpr float singleRowMinWidth = 640;
constexpr float rowHeight = 44;

void drawButtons(Rect& row, RunView& view, const Playback& playback) {
  Player& player = view.player;
  const auto press = [&](const char* id, const char* label, Icon icon,
                         std::initializer_list<const char*> keys, ButtonStyle style = ButtonStyle::quiet) {
    const float width = style == ButtonStyle::primary ? 50 : 34;
    const Vec size = style == ButtonStyle::primary ? Vec(42, 42) : Vec(34, 34);
    const bool clicked =
        drawIconButton(Rect::fromCentre(row.cutLeft(width).centre(), size), {id, label}, icon, style);
    return std::ranges::any_of(keys, consumeKey) || clicked;
  };
  if (press("restart", "Back to the start", Icon::first, {"Home"}))
    player.jumpTo(view.getJumpTarget(0), playback.playing);
  if (press("back", "Step back", Icon::back, {"ArrowLeft", "PageUp"})) player.stepBack();
  if (press("play", playback.playing ? "Pause" : "Play", playback.playing ? Icon::pause : Icon::play, {" "},
            ButtonStyle::primary)) {
    player.togglePlaying();
    if (playback.playing) view.resume();
  }
  if (press("forward", "Step forward", Icon::forward, {"ArrowRight", "PageDown"})) view.stepForward();
  if (press("end", "Run to the end", Icon::last, {"End"})) {
    view.resume();
    player.jumpToEnd();
  }
}

void drawStepSizes(Rect box, std::string_view prefix, const RunView& view, Playback& playback) {
  std::vector<Choice> choices;
  for (const std::string& stepSize : view.getStepSizes())
    choices.push_back({std::to_string(choices.size()), fmt::format("{}{}", prefix, stepSize)});
  const WidgetInfo name{"grain", "Step size", "How far one step goes, by hand or while playing."};
  if (const auto picked = drawDropdown(box, name, choices, std::to_string(playback.stepSize))) {
    playback.stepSize = static_cast<int>(std::strtol(picked->c_str(), nullptr, 10));
    playback.autoplay = false;
  }
}

void drawSpeed(Rect box, Playback& playback) {
  static const std::vector<Choice> speeds{{"0.25", "¼×"}, {"0.5", "½×"}, {"1", "1×"},
                                          {"2", "2×"},    {"4", "4×"},   {"16", "16×"}};
  if (const auto picked = drawDropdown(box, {"speed", "Speed", "How fast it plays."}, speeds,
                                       fmt::format("{}", playback.speed))) {
    playback.speed = static_cast<float>(std::strtod(picked->c_str(), nullptr));
  }
}

void drawTimeline(Rect row, RunView& view, Playback& playback) {
  const RecordingSummary& summary = view.getSummary();
  const int last = getSize(summary.keyframes) - 1;
  const bool started = view.player.hasStarted();
  const auto position = [&](int round) {
    return fmt::format("{} {} / {}", summary.roundName, round, summary.rounds);
  };
  std::string text = !started                        ? ""
                     : view.getKeyframe().round == 0 ? summary.phases[view.getKeyframe().phase]
                                                     : position(view.getKeyframe().round);
  const float labelWidth =
      std::max(summary.rounds > 0 ? measureTextWidth(position(summary.rounds), Font::note) : 0, 56.F) + 10;
  drawText(row.cutRight(labelWidth), text, {Font::note, getTheme().muted, Align::right});
  const auto at = static_cast<float>(view.player.getPosition().keyframe);
  if (const auto keyframe =
          drawSlider(row.inset(2, 5), {"timeline", "Timeline", "", !started}, at, std::max(last, 1), text)) {
    playback.playing = false;
    view.player.jumpTo(view.getJumpTarget(std::clamp(*keyframe, 0, last)));
  }
}

/// Returns the keyframe of `phase` in the current round, or else in the nearest round.
std::optional<int> findPhaseKeyframe(const RunView& view, int phase) {
  const std::vector<Keyframe>& keyframes = view.getSummary().keyframes;
  const auto distance = [&](int keyframe) {
    return std::abs(keyframes[keyframe].round - view.getKeyframe().round);
  };
  std::optional<int> nearest;
  for (int keyframe = 0; keyframe < getSize(keyframes); ++keyframe) {
    if (keyframes[keyframe].phase == phase && (!nearest || distance(keyframe) < distance(*nearest)))
      nearest = keyframe;
  }
  return nearest;
}

}  // namespace

float getPlaybackControlsHeight(float width) {
  return width >= singleRowMinWidth ? rowHeight : 2 * rowHeight - 6;
}

void drawPlaybackControls(Rect box, RunView& view, Playback& playback) {
  const bool oneRow = box.width() >= singleRowMinWidth;
  Rect row = box.cutTop(rowHeight);
  drawButtons(row, view, playback);
  row.cutLeft(8);
  Rect& timeline = oneRow ? row : box;
  // In a narrow single row, the step size drops its prefix to leave width for the timeline.
  const bool tight = oneRow && box.width() < 760;
  drawStepSizes(row.cutLeft(std::min(row.width(), tight ? 140.F : 176.F)).inset(0, 5),
                tight ? "" : "Step: ", view, playback);
  const Rect speed = Rect::fromCentre(timeline.cutRight(62).centre(), {62, 34});
  drawTimeline(timeline.inset(10, 0), view, playback);
  drawSpeed(speed, playback);
}

void drawPhases(Rect box, RunView& view) {
  const std::vector<std::string>& phases = view.getSummary().phases;
  const int current = view.getKeyframe().phase;
  float needed = 0;
  for (const std::string& phase : phases) needed += measureTextWidth(phase, Font::bold) + 36;
  const bool allFit = needed <= box.width();
  for (int phase = 0; phase < getSize(phases); ++phase) {
    // If the names do not all fit, only the current phase is named.
    const bool named = allFit || phase == current;
    const std::string full = fmt::format("{} {}", phase + 1, phases[phase]);
    const std::string label = named ? full : std::to_string(phase + 1);
    const bool ticked = named && phase < current;
    Rect cell = box.cutLeft(measureTextWidth(label, Font::bold) + (ticked ? 36 : 22));
    const std::optional<int> keyframe = findPhaseKeyframe(view, phase);
    const auto step = std::ranges::find(view.getMethod().steps, phases[phase], &MethodStep::name);
    const Interaction interaction =
        registerControl({.id = fmt::format("phase.{}", phase + 1),
                         .role = ControlRole::tab,
                         .label = full,
                         .help = step == view.getMethod().steps.end() ? "" : step->text,
                         .selected = phase == current,
                         .disabled = !keyframe,
                         .box = cell});
    const Colour colour = phase == current      ? getTheme().accent
                          : interaction.hovered ? getTheme().text
                                                : getTheme().muted;
    if (phase == current) fillBox(cell.inset(2, 3), getTheme().accentBackground, 14);
    if (ticked) drawIcon(cell.cutLeft(18).centre() + Vec(6, 0), Icon::check, colour, 0.8F);
    drawText(cell, label, {phase == current ? Font::bold : Font::body, colour, Align::centre});
    if (interaction.clicked && keyframe) view.player.jumpTo(view.getJumpTarget(*keyframe), true);
  }
}

}  // namespace formicarium::ui
