#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/state/tab_state.hpp"

namespace formicarium::ui {

/// Progress through the active lesson.
struct LessonState {
  Lesson lesson;
  int stepIndex = 0;
  bool linkOpened = false;
  bool factsRecorded = false;  ///< The step's facts are final, whatever the user changes afterwards.
  int searchFrameCount = 0;    ///< Frames spent searching the panes for the widget to highlight.
  Facts facts;                 ///< The current step's as "name", and every step's as "2:name".
  std::vector<std::string> predictions;  ///< By step.

  const LessonStep& getStep() const { return lesson.stops[stepIndex]; }

  /// Replaces each {name} in `text` with its fact. An unknown name becomes an ellipsis until `factsRecorded`;
  /// afterwards it is left in braces, so that the author sees a misspelling.
  std::string substituteFacts(std::string_view text) const;
};

}  // namespace formicarium::ui
