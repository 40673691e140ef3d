#pragma once

#include <span>
#include <vector>

#include "base/matrix.hpp"

// Tests of whether methods differ, as Demšar (2006) recommends for several data sets and Nadeau and Bengio
// (2003) for one.

namespace formicarium {

inline constexpr double significanceLevel = 0.05;

/// 1 for the highest score. Scores that are equal, but for rounding, share their mean rank.
std::vector<double> computeRanks(std::span<const double> scores);

struct FriedmanTest {
  int dataSets = 0;
  std::vector<double> meanRanks;
  double chiSquare = 0;  ///< Corrected for ties; 0 when everything ties.
  double p = 1;
  double imanDavenport = 0;  ///< Infinite when every data set gives the same ranking.
  double imanDavenportP = 1;
  double criticalDifference = 0;  ///< Nemenyi's: mean ranks this far apart differ.
};

/// `scores` is data sets × methods, at least two of each, and higher is better.
FriedmanTest runFriedmanTest(const Matrix<double>& scores);

struct PairedTest {
  double difference = 0;
  double t = 0;
  double p = 1;  ///< Two-sided.
};

/// The corrected resampled t-test on two methods' scores over the same splits. Splits share rows, so the
/// variance of the mean is taken as (1/splits + test rows/training rows) × the variance of the differences.
/// One split shows nothing.
PairedTest runCorrectedTTest(std::span<const double> first, std::span<const double> second,
                             double testToTrain);

/// Holm's step-down adjustment of a family of p-values, in the order given.
std::vector<double> applyHolmCorrection(std::span<const double> pValues);

}  // namespace formicarium
