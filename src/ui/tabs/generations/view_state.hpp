#pragma once

#include <optional>
#include <string>

#include "protocol/generation_scene.hpp"
#include "protocol/recording.hpp"
#include "ui/tabs/generations/selection_state.hpp"

namespace formicarium::ui {

/// The inputs for drawing and describing one keyframe of a clustering run.
struct GenerationsViewState {
  const GenerationScene& scene;
  const GenerationFrame& frame;
  const RecordingSummary& summary;
  const Settings& settings;
  ClusterPhase phase = ClusterPhase::start;
  int round = 0;
  bool last = false;
  float animationProgress = 1;
  bool wholeRound = false;  ///< The step to this keyframe was a whole generation or iteration.
  bool answerHidden = false;

  /// The chromosomes are sets of centres.
  bool hasCentreChromosomes() const { return scene.traits.chromosome == ChromosomeEncoding::centres; }
  /// True if no later phase of this generation changes the children.
  bool areChildrenFinal() const { return scene.genetic && phase == scene.phases[scene.phases.size() - 2]; }
};

/// Formats a cost with enough digits to distinguish close values.
std::string formatCost(double cost);

/// Formats a value in the table's units, to four significant digits and without trailing zeros.
std::string formatValue(double value);

/// Formats an index to two decimals, never as "-0.00".
std::string formatIndex(double index);

/// Formats to at most two decimals: "1, 3.67".
std::string formatNumbers(std::span<const double> values);

/// Returns one sentence on the keyframe, with its recorded values.
std::string formatStepCaption(const GenerationsViewState& state);

/// Returns the same for a figure, unless the answer is hidden.
std::string formatDescription(const GenerationsViewState& state);
Facts collectFacts(const GenerationsViewState& state);

/// Returns the lowest-cost child that has modes of both parents and equals neither.
std::optional<int> findCrossoverExample(const GenerationsViewState& state);

/// The cost, and the agreement with the classes if there are any: "cost 166.4 and corrected Rand 1.00".
std::string formatConclusion(const ClusteringViewData& viewData);

}  // namespace formicarium::ui
