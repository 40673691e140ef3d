#pragma once

#include <string>
#include <vector>

#include "base/settings.hpp"

// The summary of a recorded run, which grows as the run is computed ahead of the viewer. Each task has its
// own frames.

namespace formicarium {

/// A state of the run that is worth looking at.
struct Keyframe {
  int round = 0;  ///< The iteration or generation, from 1; 0 for the set-up.
  int phase = 0;  ///< An index into `RecordingSummary::phases`.
};

struct ChartSeries {
  std::string name;
  std::vector<double> x;
  std::vector<double> y;
};

struct RecordingSummary {
  bool done = false;
  double progress = 0;
  std::vector<std::string> phases;  ///< "Rank", "Select", ...
  std::string roundName;            ///< "Generation".
  int rounds = 0;                   ///< How many there will be, or have been so far if that is not known.
  std::vector<Keyframe> keyframes;
  std::vector<ChartSeries> series;  ///< For the chart; x is the round.
  SettingValues chosen;             ///< What the automatic settings came to.
  SettingValues results;            ///< The headline figures by name, once done, for the log of runs.
};

}  // namespace formicarium
