#pragma once

#include <string>
#include <vector>

#include "protocol/colony_scene.hpp"
#include "ui/widgets/theme.hpp"

namespace formicarium::ui {

/// The phase on the screen. It divides an iteration more finely than `RecordingSummary::phases`.
enum class AntsPhase { correlate, prune, group, pick, walkEnd, deposit, baselinePick, result };

/// The inputs of the Ants tab's main view, panels and caption for one frame.
struct AntsViewState {
  const GraphScene& scene;
  const MethodSpec& method;
  AntsPhase phase = AntsPhase::correlate;
  int level = 0;                         ///< The Louvain level, in `AntsPhase::group`.
  int iteration = 0;                     ///< Or, in `AntsPhase::baselinePick`, the number of picks so far.
  int ant = 0;                           ///< The selected ant.
  int pick = 0;                          ///< Its latest pick, from 1, in `AntsPhase::pick`.
  const ColonyFrame* frame = nullptr;    ///< Null before the first walk, and for a method without ants.
  const Selection* selection = nullptr;  ///< In `AntsPhase::baselinePick` and `AntsPhase::result`.
  double peak = 0;                       ///< The maximum pheromone in the run, which scales the glow.

  float animationProgress = 1;  ///< The progress of the step's animation, from 0 to 1.
  bool wholeStep = false;       ///< The step covers a whole walk, or a whole iteration.

  bool isFollowingAnt() const { return phase == AntsPhase::pick || phase == AntsPhase::walkEnd; }
  const Walk& getWalk() const { return frame->walks[ant]; }
  const std::string& getLabel(int feature) const { return scene.labels[feature]; }

  /// Returns the progress of evaporation and deposit, from 0 to 1.
  float getDepositProgress() const;
  /// Returns a feature's pheromone, interpolated by the animation.
  double getPheromone(int feature) const;
  /// Returns how many of this iteration's ants picked the feature.
  int countPicks(int feature) const;
  /// Returns features in descending order of current pheromone.
  std::vector<int> rankByPheromone(int count) const;
};

Colour getGroupColour(const GraphScene& scene, int group);
/// "Group 2", or "Unlinked".
std::string getGroupName(const GraphScene& scene, int group);
std::string capitalise(std::string text);

std::string formatStepCaption(const AntsViewState& state);
SettingValues collectFacts(const AntsViewState& state);

}  // namespace formicarium::ui
