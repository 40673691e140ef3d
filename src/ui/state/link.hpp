#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ui/state/catalogue.hpp"

// Link parsing and formatting. A parser removes the keys that it accepts; the rest are reported as ignored.

namespace formicarium::ui {

/// The "data" value that stands for a user table, whose name must not appear in a link.
inline constexpr const char* userDataId = "own";

/// Removes `key` from `link` and returns its value.
std::optional<std::string> takeLinkValue(Link& link, const std::string& key);

/// The keys "data" and "method", and the method's settings.
struct RunLink {
  Setup setup;
  bool awaitsUserTable = false;  ///< The link refers to a user table, and none is open.
};

/// `initial` supplies absent or invalid values. "data=own" resolves to `currentDataSet` if that is a user
/// table.
RunLink parseRunLink(Link& link, const Catalogue& catalogue, const Setup& initial,
                     std::string_view currentDataSet);

/// Always includes the seed. Omits text settings for a user table, because they can contain its values.
Link formatRunLink(const RunLink& run, const Catalogue& catalogue);

/// Appends to `notice` a sentence on a version mismatch and one on the `ignored` keys, where they apply.
std::string formatLinkNotice(std::string notice, std::string_view linkVersion, std::string_view appVersion,
                             const Link& ignored);

}  // namespace formicarium::ui
