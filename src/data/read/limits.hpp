#pragma once

namespace formicarium {

// The largest table that we read. The limit on a file's bytes is in web/api/read.js, which meets it first.
inline constexpr int maxRows = 2'000'000;
inline constexpr int maxColumns = 50'000;
inline constexpr int maxCells = 80'000'000;

}  // namespace formicarium
