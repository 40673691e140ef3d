#include "data/read/names.hpp"

#include <string>

#include "data/cells.hpp"

namespace formicarium {
namespace {

/// Of "patient_id", "Patient ID" or "patientId".
std::string_view getLastWord(std::string_view name) {
  if (name.ends_with('.')) name.remove_suffix(1);
  name.remove_prefix(name.find_last_of(" _-.") + 1);
  for (std::size_t i = name.size(); i-- > 1;) {
    if (name[i] >= 'A' && name[i] <= 'Z' && name[i - 1] >= 'a' && name[i - 1] <= 'z') return name.substr(i);
  }
  return name;
}

}  // namespace

bool isInWordList(std::string_view word, std::string_view words) {
  return word.find(' ') == std::string_view::npos &&
         words.find(" " + toLowerCase(word) + " ") != std::string_view::npos;
}

Hint getClassHint(std::string_view name) {
  if (isInWordList(name, " class ")) return Hint::certain;
  if (isInWordList(name, " classes label labels target diagnosis outcome species survived class_label "))
    return Hint::strong;
  const bool weak = isInWordList(name, " y type category result variety group ") ||
                    isInWordList(getLastWord(name), " class label ");
  return weak ? Hint::weak : Hint::none;
}

bool isOutcomeName(std::string_view name) {
  constexpr std::string_view words =
      " class label target outcome diagnosis result response status churn churned attrition exited default "
      "defaulted fraud spam purchased bought converted clicked subscribed approved admitted passed died "
      "death "
      "survived survival disease quality grade segment ";
  return isInWordList(getLastWord(name), words) ||
         isInWordList(name.substr(0, name.find_first_of(" _-.?")), words);
}

Hint getIdHint(std::string_view name) {
  const std::string_view last = getLastWord(name);
  if (isInWordList(last, " id uuid identifier ") ||
      isInWordList(name, " subject patient participant subject# ") || toLowerCase(name).starts_with("id_")) {
    return Hint::strong;
  }
  // R and pandas write the numbers of the rows first, without a name.
  const bool weak = isInWordList(last, " name no nr number code key # ") ||
                    isInWordList(name, " index row sample case column_1 ") || name == "Unnamed: 0";
  return weak ? Hint::weak : Hint::none;
}

bool isDateName(std::string_view name) { return isInWordList(getLastWord(name), " date "); }

bool isTotalsLabel(std::string_view cell) {
  if (cell.ends_with(':')) cell.remove_suffix(1);
  return toLowerCase(cell) == "grand total" || isInWordList(cell, " total totals sum average mean ");
}

}  // namespace formicarium
