#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "base/settings.hpp"
#include "ui/tabs/data/table_loader.hpp"

// Converts the user's column choices to `ReadOptions`.

namespace formicarium::ui {

/// The columns to which a type or role change applies.
struct ColumnSelection {
  std::set<int> columns;
  int inspected = -1;  ///< The column shown in the details panel, or -1.

  void toggleColumn(int column);
};

/// "numbers", "categories", "ordinal" or "multi-select".
const char* getTypeLabel(ColumnType type);
/// "feature", "class", "group", "ignored" or "descriptive".
const char* getTypeLabel(Role role);

/// The columns numbered "7" or "3-10"; for any other text, those whose names contain it.
std::set<int> findMatchingColumns(std::span<const std::string> names, std::string_view text);

/// A change to several columns skips the class and group columns.
ReadOptions applyType(ReadOptions options, const TableMetadata& metadata, const std::set<int>& columns,
                      ColumnType type);
ReadOptions applyRole(ReadOptions options, const TableMetadata& metadata, const std::set<int>& columns,
                      Role role);
ReadOptions applyMissingCodes(ReadOptions options, const TableMetadata& metadata,
                              const std::set<int>& columns, const std::vector<std::string>& codes);

/// Sets the order of the ordinal column `name`. `levels` is in ascending order.
ReadOptions applyLevels(ReadOptions options, const std::string& name, std::vector<std::string> levels);

/// Returns null if `options` has no entry for the column `name`.
const ColumnOptions* findColumnOptions(const ReadOptions& options, std::string_view name);

}  // namespace formicarium::ui
