#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace formicarium {

/// "8,124".
std::string formatInteger(std::int64_t number);

/// "1 row", "8,124 rows". Give `plural` where adding an s is wrong.
std::string formatCount(std::int64_t number, std::string_view noun, std::string_view plural = {});

/// "a, b and c", or "a, b or c".
std::string formatList(std::span<const std::string> items, std::string_view conjunction = "and");

}  // namespace formicarium
