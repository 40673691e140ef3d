#pragma once

#include <limits>
#include <optional>
#include <string>

namespace formicarium::ui {

/// A keyframe index that stands for the end of the run.
inline constexpr int endKeyframe = std::numeric_limits<int>::max();

/// A position in a run. The playback source defines `part` and `subStep`: an ant and its pick, for example.
struct Position {
  int keyframe = 0;
  int part = 0;
  int subStep = 0;

  bool operator==(const Position&) const = default;
};

/// Parses a link's "at" value, KEYFRAME[.PART[.SUBSTEP]], where KEYFRAME may be "end". Returns nullopt if it
/// is invalid.
std::optional<Position> parsePosition(std::string text);

/// The inverse of `parsePosition`. At `endKeyframe`, `part` is omitted unless `subStep` is positive.
std::string formatPosition(Position position);

}  // namespace formicarium::ui
