#include "export/selection_export.hpp"

#include "base/indices.hpp"
#include "data/scaling.hpp"
#include "data/split.hpp"
#include "export/table_export.hpp"
#include "select/methods.hpp"

namespace formicarium {
namespace {

/// Runs a selector on `rows`. The scaling is fitted on them too, so no other row leaks into the result.
Selection selectOnRows(const Table& table, std::span<const int> rows, const SelectorOptions& selector) {
  const auto problem = std::make_shared<const SelectionProblem>(
      Scaling(table, rows).transform(table, rows), getFeatureNames(table), getFeatureColumns(table));
  const auto run = startSelection(problem, selector.method, selector.settings);
  while (!run->isDone()) {
    run->stepFor(100);
    if (selector.onProgress) selector.onProgress(run->getProgress());
  }
  return run->getSelection();
}

}  // namespace

Exported makeRankingExport(const Table& table, const Selection& selection) {
  return {{makeRankingFile(table, selection)}, selection.notes};
}

Exported makeRankingExport(const Table& table, const SelectorOptions& selector) {
  return makeRankingExport(table, selectOnRows(table, getUsableRows(table), selector));
}

Exported makeFeaturesExport(const Table& table, const SelectorOptions& selector, ExportFormat format) {
  const Selection selection = selectOnRows(table, getUsableRows(table), selector);
  Exported exported = makeSingleFileExport(
      makeFeaturesFile(table, selection.features, makeIndexRange(table.rows), "-features", format));
  exported.notes = selection.notes;
  exported.notes.push_back(makeDiagnostic(
      "selectedOnAllRows",
      "The features were chosen on these very rows, so cross-validating this file will flatter them."));
  return exported;
}

Exported makeSplitFeaturesExport(const Table& table, const SelectorOptions& selector, ExportFormat format,
                                 double trainFraction) {
  if (!(trainFraction > 0 && trainFraction < 1)) {
    throwInputError("invalidTrainFraction", "The share of rows for training must be between 0 and 1, not {}.",
                    trainFraction);
  }
  Random random(getFirstSeed(selector.settings));
  const Split split = makeHoldoutSplit(table, trainFraction, random);
  const Selection selection = selectOnRows(table, split.train, selector);
  Exported exported =
      makeSingleFileExport(makeFeaturesFile(table, selection.features, split.train, "-train", format));
  exported.files.push_back(makeFeaturesFile(table, selection.features, split.test, "-test", format));
  exported.notes = selection.notes;
  exported.notes.push_back(makeDiagnostic(
      "selectedOnTrainingRows",
      "Chose {} on the {} alone, so they may differ from those chosen on all rows. Score them on the {}.",
      formatCount(getSize(selection.features), "feature"), formatCount(getSize(split.train), "training row"),
      formatCount(getSize(split.test), "test row")));
  if (const int unusedCount = table.rows - getSize(split.train) - getSize(split.test); unusedCount > 0) {
    exported.notes.push_back(
        makeDiagnostic("unlabelledRows", "Left out {} without a class.", formatCount(unusedCount, "row")));
  }
  return exported;
}

}  // namespace formicarium
