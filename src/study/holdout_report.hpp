#pragma once

#include <optional>
#include <string>
#include <vector>

#include "stats/scores.hpp"

// Hold-out evaluation: a selector, run afresh on the training rows of several 2/3 : 1/3 splits, each with its
// own seed, and scored on the rows that it never saw. Figures are in per cent, over the splits so far.

namespace formicarium {

struct HoldoutScore {
  MeanStd accuracy;
  MeanStd balancedAccuracy;  ///< NaN if a class had no test row; see `HoldoutReport::untestedClasses`.
};

struct ClassifierHoldout {
  std::string id;
  std::string label;
  int splits = 0;  ///< Those that its figures cover; 0 until it has any.
  HoldoutScore chosen;
  HoldoutScore all;
  HoldoutScore random;  ///< As many features as were chosen.
};

/// Accuracy with the first `size` features of the selector's ranking, and of a random one.
struct SizeHoldout {
  int size = 0;
  MeanStd ranked;
  MeanStd random;
};

struct FeatureFrequency {
  int feature = 0;
  std::string name;
  int times = 0;  ///< Out of `HoldoutReport::selections`.
};

struct HoldoutReport {
  int splits = 0;  ///< Planned.
  int selections = 0;
  int trainRows = 0;
  int testRows = 0;
  int features = 0;
  double meanSize = 0;
  HoldoutScore majority;                     ///< Always predicts the majority class of the training rows.
  std::vector<std::string> untestedClasses;  ///< The classes that had no test row in some split.
  std::vector<ClassifierHoldout> classifiers;
  std::string sizeClassifier;  ///< The label of the one that scores `sizes`.
  std::vector<SizeHoldout> sizes;
  std::vector<FeatureFrequency> tallies;  ///< Each feature ever chosen, the most often first.
  std::optional<double> stability;        ///< 1 when every selection is the same, about 0 for random ones.
  std::string verdict;                    ///< One sentence. Empty until a split is finished.
};

}  // namespace formicarium
