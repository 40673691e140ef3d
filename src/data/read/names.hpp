#pragma once

#include <string_view>

// What a column's name hints at. A hint only supports what the values show.

namespace formicarium {

enum class Hint { none, weak, strong, certain };

/// Whether `word`, in lower case, is in `words`, where each has a space on both sides.
bool isInWordList(std::string_view word, std::string_view words);

/// `class` is certain, `label` or `diagnosis` strong, `type` or `y` weak.
Hint getClassHint(std::string_view name);

/// Whether `name` starts or ends with a word such as `churned` or `status`.
bool isOutcomeName(std::string_view name);

/// `id` or `patient_id` is strong, `name` or `sample no` weak.
Hint getIdHint(std::string_view name);

/// `date` or `order date`.
bool isDateName(std::string_view name);

/// `Total`, `Grand total:` or `Average`, at the start of a row.
bool isTotalsLabel(std::string_view cell);

}  // namespace formicarium
