#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/run.hpp"
#include "base/settings.hpp"
#include "select/model/results.hpp"

namespace formicarium {

class SelectionProblem;

class BaseSelector : public Run {
 public:
  /// The choice, once `done()`.
  virtual Selection getSelection() const = 0;
};

/// An entry in the table of selectors.
struct SelectMethod {
  MethodSpec spec;
  bool supervised = true;       ///< It needs two or more classes.
  bool choosesOwnSize = false;  ///< `size` is an upper bound for it, not a count.
  bool hasDefaultSize = false;  ///< `size` is a count for it, but it has its own rule for when none is given.
  /// `size` is the requested size, from 1 to the number of features; or 0, for the method's own choice, which
  /// only a method with one of the two flags above, or without the `size` setting, is given.
  std::unique_ptr<BaseSelector> (*start)(const std::shared_ptr<const SelectionProblem>& problem,
                                         const Settings& settings, int size) = nullptr;
};

/// The `size` setting, which every selector lists unless it always takes every feature.
SettingSpec makeSizeSetting();

/// Every index of `scores`, highest first. Ties go to the higher `tieBreak`, if given, then to the lower
/// index.
std::vector<int> rankByScore(std::span<const double> scores, std::span<const double> tieBreak = {});

}  // namespace formicarium
