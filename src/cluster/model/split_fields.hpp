#pragma once

#include <string_view>
#include <vector>

#include "base/text_format.hpp"
#include "data/cells.hpp"

namespace formicarium {

/// Splits `text` at each `separator`, and trims whitespace from the fields.
inline std::vector<std::string_view> splitFields(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t from = 0, to = 0; to != std::string_view::npos; from = to + 1) {
    to = text.find(separator, from);
    fields.push_back(trimWhitespace(text.substr(from, to - from)));
  }
  return fields;
}

}  // namespace formicarium
