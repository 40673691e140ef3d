#include "classify/evaluation.hpp"

#include <algorithm>
#include <cmath>

#include "base/seeds.hpp"
#include "base/stopwatch.hpp"
#include "classify/classifier.hpp"
#include "data/scaling.hpp"
#include "data/split.hpp"

namespace formicarium {
namespace {

/// Returns `numbers` as rows and marks them in `sideByRow`. Throws for a row that is unusable or on the other
/// side.
std::vector<int> claimRows(const std::optional<std::vector<double>>& numbers, const Column& classes,
                           char side, std::vector<char>& sideByRow) {
  std::vector<int> rows;
  for (const double number : numbers.value_or(std::vector<double>{})) {
    if (number != std::floor(number) || number < 0 || number >= getSize(sideByRow)) {
      throwInputError("rowOutOfRange", "There is no row {}. The table's rows are numbered from 0 to {}.",
                      number, getSize(sideByRow) - 1);
    }
    const int row = rows.emplace_back(static_cast<int>(number));
    if (classes.codes[row] == Column::missingCode)
      throwInputError("unlabelledRow", "Row {} has no class. Leave it out.", row);
    if (sideByRow[row] != 0 && sideByRow[row] != side) {
      throwInputError("trainTestOverlap",
                      "Row {} is in both train and test, which would flatter the score. Put it in one.", row);
    }
    sideByRow[row] = side;
  }
  return rows;
}

Split makeSplit(const ClassificationOptions& options, const Table& table, const Column& classes) {
  if (!options.train && !options.test) {
    Random random(getFirstSeed(options.settings));
    return makeHoldoutSplit(table, 2.0 / 3, random);
  }
  std::vector<char> sideByRow(table.rows);
  Split split{claimRows(options.train, classes, 1, sideByRow),
              claimRows(options.test, classes, 2, sideByRow)};
  if (!options.train || !options.test) {
    for (const int row : getUsableRows(table)) {
      if (sideByRow[row] == 0) (options.train ? split.test : split.train).push_back(row);
    }
  }
  if (split.train.empty() || split.test.empty()) {
    throwInputError("emptySplit", "There are no rows to {}. Give train and test at least one each.",
                    split.train.empty() ? "train on" : "test on");
  }
  return split;
}

std::vector<int> findFeatures(const Table& table, const std::vector<std::string>& names) {
  if (names.empty())
    throwInputError("emptyFeatureList",
                    "features is empty. Name at least one, or leave it out to use them all.");
  const std::vector<std::string> known = getFeatureNames(table);
  std::vector<int> features;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(known, name);
    if (found == known.end()) {
      throwInputError(
          "unknownFeature",
          "There is no feature called \"{}\". Use the names that a selector gives, such as \"{}\".", name,
          known.front());
    }
    features.push_back(static_cast<int>(found - known.begin()));
  }
  return features;
}

}  // namespace

Classification evaluateClassifier(const Table& table, const ClassificationOptions& options) {
  const Column* classes = table.findColumnByRole(Role::class_);
  if (!classes)
    throwInputError("noClassColumn", "A classifier needs classes to learn from. Choose a class column.");
  const Split split = makeSplit(options, table, *classes);
  const Scaling scaling(table, split.train);
  Samples train = scaling.transform(table, split.train);
  Samples test = scaling.transform(table, split.test);
  if (options.features) {
    const std::vector<int> features = findFeatures(table, *options.features);
    train = selectFeatures(train, features);
    test = selectFeatures(test, features);
  }

  Classification result{.classes = classes->categories, .test = split.test, .trainRows = train.rowCount()};
  const Stopwatch stopwatch;
  const auto model = fitClassifier(options.method, train, options.settings);
  result.fitMs = stopwatch.getElapsedMs();
  result.predicted = model->predict(test);
  result.predictMs = stopwatch.getElapsedMs() - result.fitMs;
  int correctCount = 0;
  for (int row = 0; row < test.rowCount(); ++row) correctCount += result.predicted[row] == test.y[row];
  result.accuracy = 100.0 * correctCount / test.rowCount();
  return result;
}

}  // namespace formicarium
