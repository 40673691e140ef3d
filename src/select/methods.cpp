#include "select/methods.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace formicarium {
namespace {

constexpr int maxLeaksNamed = 5;

void requireClasses(const SelectionProblem& problem, std::string_view methodId) {
  if (problem.presentClassCount() >= 2) return;
  throwInputError(
      "tooFewClasses",
      "{} needs two or more classes, but {}. Choose a class column, or a method that needs none, such as "
      "laplacian or ufsaco.",
      methodId,
      problem.getSamples().y.empty() ? "the table has no class column" : "every row is of one class");
}

/// Moves the items that pass `test` to the front, and otherwise keeps the order.
void moveToFront(std::vector<int>& items, const std::function<bool(int)>& test) {
  std::ranges::stable_partition(items, test);
}

Diagnostic makeLeakNote(const SelectionProblem& problem, const std::vector<int>& leaks) {
  std::vector<std::string> names;
  for (int i = 0; i < std::min(getSize(leaks), maxLeaksNamed); ++i) {
    names.push_back(fmt::format("\"{}\"", problem.getNames()[leaks[i]]));
  }
  if (getSize(leaks) > maxLeaksNamed) names.push_back(fmt::format("{} more", getSize(leaks) - maxLeaksNamed));
  return makeDiagnostic(
      "likelyLeak",
      "Likely leak: the class can be read straight from {}. Ignore any column that is a copy of the class or "
      "is only known after it.",
      formatList(names));
}

}  // namespace

SelectionRun::SelectionRun(std::shared_ptr<const SelectionProblem> problem, const SelectMethod& method,
                           const Settings& settings, int size)
    : problem_(std::move(problem)),
      method_(&method),
      settings_(std::make_shared<const Settings>(settings)),
      size_(size),
      run_(method.start(problem_, settings, std::min(size, problem_->featureCount()))) {}

SelectionRun::SelectionRun(const SelectionRun& other)
    : BaseSelector(other),
      problem_(other.problem_),
      method_(other.method_),
      settings_(other.settings_),
      size_(other.size_),
      run_(cloneRun(*other.run_)) {}

Selection SelectionRun::getSelection() const {
  Selection selection = run_->getSelection();
  std::vector<int>& ranking = selection.ranking;
  const auto varies = [&](int feature) { return !problem_->isConstant(feature); };

  int count = getSize(selection.features);
  if (method_->choosesOwnSize && count < problem_->featureCount()) {
    count = std::max(static_cast<int>(std::ranges::count_if(selection.features, varies)), 1);
  }
  moveToFront(ranking, varies);

  if (const std::vector<int> leaks = problem_->findLikelyLeaks(); !leaks.empty()) {
    selection.notes.push_back(makeLeakNote(*problem_, leaks));
    if (method_->supervised) {
      const int first = *std::ranges::find_first_of(ranking, leaks);
      moveToFront(ranking, [&](int feature) { return feature == first; });
    }
  }
  if (size_ > problem_->featureCount() && !method_->choosesOwnSize) {
    selection.notes.push_back(makeDiagnostic("sizeTooLarge",
                                             "The size asked for was {}, but the table has only {}.", size_,
                                             formatCount(problem_->featureCount(), "feature")));
  }
  selection.features.assign(ranking.begin(), ranking.begin() + count);
  return selection;
}

std::unique_ptr<SelectionRun> startSelection(std::shared_ptr<const SelectionProblem> problem,
                                             std::string_view methodId, const SettingValues& values) {
  if (methodId.empty()) methodId = defaultSelector;
  const SelectMethod& method = findMethod(getSelectMethods(), methodId, "selection method");
  const bool takesSize =
      std::ranges::find(method.spec.settings, "size", &SettingSpec::id) != method.spec.settings.end();
  SettingValues given = values;
  if (const auto unused = given.find("size"); !takesSize && unused != given.end()) {
    validateValue(makeSizeSetting(), unused->second);
    given.erase(unused);
  }
  const Settings settings(method.spec, given);

  if (problem->featureCount() == 0)
    throwInputError("noFeatures", "The table has no feature to select. Give a column the role feature.");
  if (problem->getSamples().rowCount() < 2) {
    throwInputError("tooFewRows", "Selecting features needs at least 2 rows, and there {}.",
                    problem->getSamples().rowCount() == 1 ? "is only 1" : "are none");
  }
  if (method.supervised) requireClasses(*problem, methodId);

  int size = takesSize ? settings.getInteger("size") : 0;
  if (size == 0 && takesSize && !method.choosesOwnSize && !method.hasDefaultSize) {
    size = std::min(defaultFeaturesPerGroup * getSize(problem->getGraph()->groups), problem->featureCount());
  }
  return std::make_unique<SelectionRun>(std::move(problem), method, settings, size);
}

}  // namespace formicarium
