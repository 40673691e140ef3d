#include "data/preprocessing.hpp"

#include <fmt/format.h>

#include <functional>

#include "base/text_format.hpp"
#include "data/category_encoding.hpp"
#include "data/point_encoding.hpp"
#include "data/scaling.hpp"

namespace formicarium {
namespace {

using Sentences = std::vector<std::string>;

Sentences getNotesOrError(const std::function<Sentences()>& prepare) {
  try {
    const Sentences sentences = prepare();
    return sentences.empty() ? Sentences{"The table is used as it stands."} : sentences;
  } catch (const InputError& error) {
    return {error.what()};
  }
}

}  // namespace

std::vector<Diagnostic> describeScaling(const Table& table) {
  const ScalingReport scaling = reportScaling(table);
  std::vector<Diagnostic> notes;
  if (scaling.rowsWithoutClass > 0) {
    notes.push_back(makeDiagnostic("unlabelledRows", "Left out {} without a class.",
                                   formatCount(scaling.rowsWithoutClass, "row")));
  }
  if (scaling.filledValues > 0) {
    notes.push_back(makeDiagnostic("imputedValues", "Filled {} with the column's mean.",
                                   formatCount(scaling.filledValues, "missing value")));
  }
  if (scaling.expandedColumns > 0) {
    notes.push_back(makeDiagnostic("oneHotEncoded", "Turned {} into {}, named column=value.",
                                   formatCount(scaling.expandedColumns, "categorical column"),
                                   formatCount(scaling.indicators, "feature")));
  }
  if (const std::vector<std::string> names = findColumnsWithOutliers(table); !names.empty()) {
    notes.push_back(makeDiagnostic(
        "outliersExcluded",
        "Left extreme values out of the mean and deviation of \"{}\"{}. Check whether they are codes for a "
        "missing value.",
        names.front(), names.size() > 1 ? " and " + formatCount(getSize(names) - 1, "other column") : ""));
  }
  return notes;
}

Preparation describePreparation(const Table& table, int bins, bool scaled) {
  if (bins < 2) throwInputError("tooFewBins", "A column needs at least 2 bins, not {}.", bins);
  return {.categorical = getNotesOrError([&] { return encodeCategories(table, bins).encoding.getNotes(); }),
          .means = getNotesOrError([&] { return encodePoints(table, scaled).encoding.getNotes(); }),
          .selection = getNotesOrError([&] {
            // Fitting is what rejects a table that cannot be scaled.
            const Scaling fitted(table, getUsableRows(table));
            Sentences notes;
            for (const Diagnostic& note : describeScaling(table)) notes.push_back(note.message);
            notes.push_back(fmt::format("Scaled {} into the range from 0 to 1.",
                                        formatCount(reportScaling(table).features, "feature")));
            return notes;
          })};
}

}  // namespace formicarium
