#include "ui/tabs/data/column_options.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

namespace formicarium::ui {
namespace {

using Names = std::set<std::string_view>;

Names getNames(const TableMetadata& metadata, const std::set<int>& columns) {
  Names names;
  for (const int column : columns) {
    const std::string& name = metadata.names[column];
    const bool special = name == metadata.outline.classColumn || name == metadata.outline.groupColumn;
    if (!special || columns.size() == 1) names.insert(name);
  }
  return names;
}

void removeNames(std::vector<std::string>& list, const Names& names) {
  std::erase_if(list, [&](const std::string& name) { return names.contains(name); });
}

/// Returns the entry of the column `name`, which is added if there is none.
ColumnOptions& getColumnOptions(ReadOptions& options, std::string_view name) {
  const auto found = std::ranges::find(options.columnOptions, name, &ColumnOptions::column);
  if (found != options.columnOptions.end()) return *found;
  return options.columnOptions.emplace_back(ColumnOptions{.column = std::string(name)});
}

void removeEmptyColumnOptions(ReadOptions& options) {
  std::erase_if(options.columnOptions,
                [](const ColumnOptions& entry) { return entry == ColumnOptions{.column = entry.column}; });
}

}  // namespace

void ColumnSelection::toggleColumn(int column) {
  if (columns.insert(column).second) {
    inspected = column;
    return;
  }
  columns.erase(column);
  if (inspected == column) inspected = columns.empty() ? -1 : *columns.begin();
}

const char* getTypeLabel(ColumnType type) {
  return std::array{"numbers", "categories", "ordinal", "multi-select"}[static_cast<int>(type)];
}

const char* getTypeLabel(Role role) {
  return std::array{"feature", "class", "group", "ignored", "descriptive"}[static_cast<int>(role)];
}

std::set<int> findMatchingColumns(std::span<const std::string> names, std::string_view text) {
  std::set<int> found;
  if (text.empty()) return found;
  const char* end = text.data() + text.size();
  int first = 0;
  const char* step = std::from_chars(text.data(), end, first).ptr;
  int last = first;
  if (step != end && *step == '-') step = std::from_chars(step + 1, end, last).ptr;
  const bool numbered = step == end && first >= 1 && first <= getSize(names);
  const auto equalsIgnoringCase = [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  };
  for (int column = 0; column < getSize(names); ++column) {
    if (numbered ? column + 1 >= first && column < last
                 : !std::ranges::search(names[column], text, equalsIgnoringCase).empty())
      found.insert(found.end(), column);
  }
  return found;
}

ReadOptions applyType(ReadOptions options, const TableMetadata& metadata, const std::set<int>& columns,
                      ColumnType type) {
  const Names names = getNames(metadata, columns);
  const std::array listByType{&options.numeric, &options.categorical, &options.ordinal, &options.multiSelect};
  std::vector<std::string>& target = *listByType[static_cast<int>(type)];
  // An order that the user has set survives the choice of the same type.
  for (ColumnOptions& entry : options.columnOptions) {
    if (names.contains(entry.column) && std::ranges::count(target, entry.column) == 0) entry.levels.clear();
  }
  removeEmptyColumnOptions(options);
  for (std::vector<std::string>* list : listByType) removeNames(*list, names);
  for (const std::string_view name : names) target.emplace_back(name);
  return options;
}

ReadOptions applyMissingCodes(ReadOptions options, const TableMetadata& metadata,
                              const std::set<int>& columns, const std::vector<std::string>& codes) {
  for (const int column : columns) {
    ColumnOptions& entry = getColumnOptions(options, metadata.names[column]);
    // A former code may be a value again, and `levels` must list every value.
    for (const std::string& code : std::exchange(entry.missing, codes)) {
      if (!entry.levels.empty() &&
          std::ranges::count(codes, code) + std::ranges::count(entry.levels, code) == 0)
        entry.levels.push_back(code);
    }
  }
  removeEmptyColumnOptions(options);
  return options;
}

ReadOptions applyLevels(ReadOptions options, const std::string& name, std::vector<std::string> levels) {
  if (std::ranges::count(options.ordinal, name) == 0) options.ordinal.push_back(name);
  getColumnOptions(options, name).levels = std::move(levels);
  return options;
}

const ColumnOptions* findColumnOptions(const ReadOptions& options, std::string_view name) {
  const auto found = std::ranges::find(options.columnOptions, name, &ColumnOptions::column);
  return found == options.columnOptions.end() ? nullptr : &*found;
}

ReadOptions applyRole(ReadOptions options, const TableMetadata& metadata, const std::set<int>& columns,
                      Role role) {
  const Names names = getNames(metadata, columns);
  removeNames(options.ignore, names);
  removeNames(options.features, names);
  removeNames(options.describe, names);
  const TableSummary& now = metadata.outline;
  // Otherwise class inference would select another column.
  if (now.classColumn && names.contains(*now.classColumn)) options.classColumn = "none";
  if (now.groupColumn && names.contains(*now.groupColumn)) options.groupColumn.clear();
  for (const std::string_view name : names) {
    if (role == Role::feature) options.features.emplace_back(name);
    if (role == Role::ignored) options.ignore.emplace_back(name);
    if (role == Role::descriptive) options.describe.emplace_back(name);
    // In ReadOptions "none" means no column, so a column of that name is given by number.
    if (role == Role::class_ || role == Role::group) {
      (role == Role::group ? options.groupColumn : options.classColumn) =
          name == "none" ? std::to_string(*columns.begin() + 1) : std::string(name);
    }
  }
  return options;
}

}  // namespace formicarium::ui
