#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace formicarium::wire {

/// Returns the JavaScript value of an enumerator: `class_` is "class", and `multi_select` is "multi-select".
inline std::string formatEnumName(std::string_view enumerator) {
  std::string name(enumerator.substr(0, enumerator.size() - (enumerator.ends_with('_') ? 1 : 0)));
  std::ranges::replace(name, '_', '-');
  return name;
}

}  // namespace formicarium::wire
