#pragma once

#include <string>
#include <string_view>

#include "data/read.hpp"
#include "support/files.hpp"

namespace formicarium::testing {

/// A bundled data set, such as "iris".
inline Table loadBundled(const std::string& id) {
  return readTable(readFileText("assets/data/" + id + ".csv"));
}

/// A table written out in a test, with a header. So that no guess surprises the test, the column called
/// `class` is the class, if there is one, and all the others are features.
inline Table parseCsv(std::string_view text) {
  ReadOptions options{.separator = Separator::comma, .header = true, .classColumn = "none"};
  const Table guessed = readTable(text, options);
  for (const Column& column : guessed.columns) {
    if (column.name == "class")
      options.classColumn = column.name;
    else
      options.features.push_back(column.name);
  }
  return readTable(text, options);
}

}  // namespace formicarium::testing
