#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace formicarium {

/// Each label's position on the English rating scale that contains them all, where lower is less; or nothing
/// if there is no such scale. Positions are distinct. Letter case, hyphens and underscores are ignored.
std::optional<std::vector<int>> findScalePositions(std::span<const std::string> labels);

}  // namespace formicarium
