#include "ui/tabs/generations/selection_state.hpp"

#include <fmt/format.h>

#include <charconv>

namespace formicarium::ui {
namespace {

/// Converts a 1-based number to an index.
std::optional<int> parseIndex(std::string_view text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() && number > 0 ? std::optional(number - 1)
                                                                                : std::nullopt;
}

}  // namespace

SelectionState parseSelection(Link& link) {
  SelectionState selection;
  std::erase_if(link, [&](const auto& entry) {
    const std::string_view key = entry.first, value = entry.second;
    const std::string_view head = value.substr(0, value.find('.'));
    const std::optional<int> first = parseIndex(head),
                             second = parseIndex(value.substr(std::min(head.size() + 1, value.size())));
    if (key == "row" && parseIndex(value)) {
      selection.row = first;
    } else if (key == "map" && first && second) {
      selection.map = {*first, *second};
    } else if (key == "inspect" && second && (head == "parent" || head == "child")) {
      selection.chromosome = {0, head == "parent" ? ClusteringKind::parent : ClusteringKind::child, *second};
    } else {
      return false;
    }
    return true;
  });
  return selection;
}

void addToLink(const SelectionState& selection, Link& link) {
  if (selection.map.x >= 0) link["map"] = fmt::format("{}.{}", selection.map.x + 1, selection.map.y + 1);
  if (selection.row) link["row"] = std::to_string(*selection.row + 1);
  if (selection.chromosome)
    link["inspect"] =
        fmt::format("{}.{}", selection.chromosome->kind == ClusteringKind::parent ? "parent" : "child",
                    selection.chromosome->index + 1);
}

}  // namespace formicarium::ui
