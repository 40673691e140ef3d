// The class rules of version 0.2.0. Its stored tables do not record their class column, so only these rules
// can recover it. They must never change, and apply to nothing else.

#include "data/read/role_inference.hpp"

namespace formicarium {

ClassInference inferVersion1Class(const Table& table, const ReadDiagnostics& notes,
                                  std::span<const int> usable) {
  const char* reason = "It was the class when the table was stored.";
  const int last = usable.back();
  const bool isLastPossible = hasClassValues(table, notes, last);
  const bool isLastText = table.columns[last].type != ColumnType::numeric;
  const int named =
      findNamedClass(table, notes, usable, isLastPossible && isLastText ? Hint::strong : Hint::weak);
  if (named >= 0) return {named, reason};
  const auto getStem = [&](int c) {
    const std::string& name = table.columns[c].name;
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
  };
  if (isLastPossible && (isLastText || getStem(last) != getStem(last - 1))) return {last, reason};
  if (const int c = findOnlyTextColumn(table, notes, usable); c >= 0 && hasClassValues(table, notes, c))
    return {c, reason};
  return {-1, "There was no class when the table was stored."};
}

}  // namespace formicarium
