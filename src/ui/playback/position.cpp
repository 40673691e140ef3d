#include "ui/playback/position.hpp"

#include <fmt/format.h>
#include <charconv>

namespace formicarium::ui {

std::optional<Position> parsePosition(std::string text) {
  if (text.starts_with("end")) text.replace(0, 3, std::to_string(endKeyframe));
  Position position;
  const char* end = text.data() + text.size();
  const char* cursor = text.data();
  for (int* number : {&position.keyframe, &position.part, &position.subStep}) {
    const auto [next, error] = std::from_chars(cursor, end, *number);
    if (error != std::errc{} || *number < 0) break;
    if (next == end) return position;
    if (*next != '.') break;
    cursor = next + 1;
  }
  return std::nullopt;
}

std::string formatPosition(Position position) {
  const bool atEnd = position.keyframe == endKeyframe;
  if (atEnd && position.subStep == 0) return "end";
  return fmt::format("{}.{}.{}", atEnd ? "end" : std::to_string(position.keyframe), position.part,
                     position.subStep);
}

}  // namespace formicarium::ui
