#pragma once

#include <optional>
#include <span>
#include <string>

#include "protocol/data.hpp"
#include "ui/widgets/widgets.hpp"

namespace formicarium::ui {

/// Draws a row's label, with its help. Returns the remaining box, for a control.
Rect drawLabelledRow(Panel& panel, const WidgetInfo& name);

/// These convert missing-value markers from and to "-99; n/a".
std::vector<std::string> splitMarkers(std::string_view text);
std::string joinMarkers(std::span<const std::string> markers);

/// A field of ReadOptions, and the value that the user gave it.
struct ImportChoice {
  std::string option;
  std::string value;
};

/// Shows a notice and returns nullopt if the value is invalid.
std::optional<ReadOptions> applyImportChoice(ReadOptions options, const ImportChoice& importChoice);

/// Draws a control for each parsing option, with the ids "PREFIX.OPTION". `guesses` is empty for a file that
/// could not be read.
std::optional<ImportChoice> drawImportControls(Panel& panel, const std::string& prefix,
                                               const ReadOptions& options, std::span<const Guess> guesses);

}  // namespace formicarium::ui
