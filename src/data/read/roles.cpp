#include "data/read/roles.hpp"

#include <utility>

#include "base/text_format.hpp"
#include "data/cells.hpp"
#include "data/column_conversion.hpp"
#include "data/columns.hpp"
#include "data/read/ambiguous_cells.hpp"
#include "data/read/names.hpp"
#include "data/read/role_inference.hpp"

namespace formicarium {
namespace {

void setRole(Table& table, ReadDiagnostics& notes, int column, Role role, std::string_view reason) {
  table.columns[column].role = role;
  notes.columns[column].roleReason = reason;
}

/// The one column that `reference` names, or -1 for "none" or nothing.
int findColumn(std::span<const std::string> names, const std::string& reference, std::string_view role) {
  if (reference.empty() || reference == "none") return -1;
  const std::vector<int> found = findColumns(names, {&reference, 1});
  if (found.size() != 1)
    throwInputError("multipleColumnsForRole", "{} is {}, and only one can be the {}.", quoteText(reference),
                    formatCount(getSize(found), "column"), role);
  return found[0];
}

void applyGuesses(Table& table, ReadDiagnostics& notes) {
  const auto unusable = findUnusable(table, notes);
  std::vector<int> usable;
  for (int c = 0; c < getSize(table.columns); ++c) {
    ColumnDiagnostics& column = notes.columns[c];
    const bool isDeclared = column.declaredRole && column.declaredRole != Role::class_;
    column.suggestedGroup = !isDeclared && unusable[c] && unusable[c]->repeatingId;
    if (isDeclared) {
      setRole(table, notes, c, *column.declaredRole, column.declaredRoleReason);
    } else if (unusable[c]) {
      setRole(table, notes, c, Role::ignored, unusable[c]->reason);
    } else {
      setRole(table, notes, c, Role::feature, "");
      usable.push_back(c);
    }
  }
  const ClassInference guess = notes.options.classColumn.empty() ? inferClassColumn(table, notes, usable)
                                                                 : ClassInference{-1, chosenByUser};
  if (guess.column >= 0) setRole(table, notes, guess.column, Role::class_, guess.reason);
  notes.classGuess = {"classColumn", "Class column", "none", guess.reason};
}

/// The narrower choice wins, so that a range can be ignored and one column in it kept.
void applyChoices(Table& table, ReadDiagnostics& notes) {
  const ReadOptions& options = notes.options;
  const std::vector<std::string> names = getColumnNames(table);
  const bool hadClass = table.findColumnByRole(Role::class_) != nullptr;
  for (const int c : findColumns(names, options.ignore))
    setRole(table, notes, c, Role::ignored, chosenByUser);
  for (const int c : findColumns(names, options.features))
    setRole(table, notes, c, Role::feature, chosenByUser);
  for (const int c : findColumns(names, options.describe))
    setRole(table, notes, c, Role::descriptive, chosenByUser);
  const int group = findColumn(names, options.groupColumn, "group");
  const int classes = findColumn(names, options.classColumn, "class");
  if (group >= 0 && group == classes)
    throwInputError("classIsGroup", "{} cannot be both the class and the group.", quoteText(names[group]));
  if (group >= 0) setRole(table, notes, group, Role::group, chosenByUser);
  if (classes >= 0) setRole(table, notes, classes, Role::class_, chosenByUser);
  if (const Column* column = table.findColumnByRole(Role::class_)) {
    notes.classGuess.value = column->name;
  } else if (hadClass) {
    notes.classGuess.reason = "You gave the likely column another role.";
  }
}

void flagCopiesOfClass(Table& table, ReadDiagnostics& notes) {
  const Column* classes = table.findColumnByRole(Role::class_);
  for (int c = 0; c < getSize(table.columns); ++c) {
    const Column& column = table.columns[c];
    ColumnDiagnostics& about = notes.columns[c];
    about.likelyLeak = classes && column.role == Role::feature && isCopy(column, *classes);
    // A measurement can tell the classes apart honestly. A second column that is named like a class cannot.
    if (about.likelyLeak && about.roleReason.empty() && getClassHint(column.name) >= Hint::strong) {
      setRole(table, notes, c, Role::ignored, "It is the class again, in other words.");
    }
  }
}

}  // namespace

void assignRoles(Table& table, ReadDiagnostics& notes) {
  for (int c = 0; c < getSize(table.columns); ++c) {
    if (const auto original = std::exchange(notes.columns[c].original, nullptr)) table.columns[c] = *original;
  }
  applyGuesses(table, notes);
  applyChoices(table, notes);
  for (int c = 0; c < getSize(table.columns); ++c) {
    Column& column = table.columns[c];
    if ((column.role != Role::class_ && column.role != Role::group) || column.type == ColumnType::categorical)
      continue;
    notes.columns[c].original = std::make_shared<const Column>(column);
    makeCategorical(column);
  }
  requireUnambiguousCells(table, notes);
  flagCopiesOfClass(table, notes);
}

}  // namespace formicarium
