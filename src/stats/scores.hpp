#pragma once

#include <optional>
#include <span>
#include <vector>

namespace formicarium {

/// How well classes were predicted, in per cent.
struct Scores {
  double accuracy = 0;
  /// The mean recall of the true classes. A split leaves this and `macroF1` empty if a class has no test row.
  std::optional<double> balancedAccuracy;
  std::optional<double> macroF1;  ///< The mean F1 of the classes that occur or are predicted.
};

Scores scorePredictions(std::span<const int> truth, std::span<const int> predicted, int classes);

/// How alike several subsets of `features` features are, after Nogueira, Sechidis and Brown (2018): 1 when
/// all are the same, and 0 on average for random ones, whatever their sizes. Undefined for a single subset,
/// and for subsets that hold every feature.
std::optional<double> computeStability(std::span<const std::vector<int>> subsets, int features);

/// A mean and a sample standard deviation, which divides by n − 1. Both are 0 where undefined.
struct MeanStd {
  double mean = 0;
  double sd = 0;
};

MeanStd computeMeanStd(std::span<const double> values);

}  // namespace formicarium
