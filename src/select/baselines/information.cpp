#include "select/baselines/information.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

// n I(a; b) = n log n + Σ n_ab log n_ab − Σ n_a log n_a − Σ n_b log n_b.

namespace formicarium {

std::vector<double> makeNLogNTable(int maxCount) {
  std::vector<double> table(maxCount + 1);
  for (int n = 2; n <= maxCount; ++n) table[n] = n * std::log2(n);
  return table;
}

Information::Information(const SelectionProblem& problem)
    : rows_(problem.getSamples().rowCount()),
      nLogN_(makeNLogNTable(rows_)),
      levels_(Matrix<Levels>::makeFilled(problem.featureCount(), (rows_ + 63) / 64)),
      margins_(problem.featureCount()),
      gains_(problem.featureCount()) {
  const Samples& samples = problem.getSamples();
  const FeatureMoments& moments = problem.getMoments();
  double classTerms = 0;
  for (const int count : moments.classRows) classTerms += nLogN_[count];

  std::vector<int> lowByClass;
  std::vector<int> highByClass;
  for (int f = 0; f < problem.featureCount(); ++f) {
    const std::span<const float> values = samples.x[f];
    const double mean = moments.means[f];
    const double reach = problem.isConstant(f) ? 1 : std::sqrt(moments.variances[f]) * (1 - 1e-6);
    lowByClass.assign(samples.classes, 0);
    highByClass.assign(samples.classes, 0);
    Margin& margin = margins_[f];
    for (int first = 0; first < rows_; first += 64) {
      Levels word;
      for (int row = std::min(first + 64, rows_) - 1; row >= first; --row) {
        word.low = word.low << 1 | (values[row] <= mean - reach);
        word.high = word.high << 1 | (values[row] >= mean + reach);
      }
      const auto count = [&](std::uint64_t bits, std::vector<int>& byClass) {
        for (auto left = bits; left != 0; left &= left - 1)
          ++byClass[samples.y[first + std::countr_zero(left)]];
        return std::popcount(bits);
      };
      margin.low += count(word.low, lowByClass);
      margin.high += count(word.high, highByClass);
      levels_[f][first / 64] = word;
    }
    margin.terms = nLogN_[margin.low] + nLogN_[margin.high] + nLogN_[rows_ - margin.low - margin.high];

    double jointTerms = 0;
    for (int c = 0; c < samples.classes; ++c) {
      const int middle = moments.classRows[c] - lowByClass[c] - highByClass[c];
      jointTerms += nLogN_[lowByClass[c]] + nLogN_[highByClass[c]] + nLogN_[middle];
    }
    gains_[f] = std::max(0.0, (nLogN_[rows_] - margin.terms) + (jointTerms - classTerms)) / rows_;
  }
}

double Information::computeMutualInformation(int a, int b) const {
  // The four corners of the 3 × 3 table are counted, and the margins give the other cells.
  int lowLow = 0;
  int lowHigh = 0;
  int highLow = 0;
  int highHigh = 0;
  const std::span<const Levels> first = levels_[a];
  const std::span<const Levels> second = levels_[b];
  for (int i = 0; i < levels_.columns; ++i) {
    lowLow += std::popcount(first[i].low & second[i].low);
    lowHigh += std::popcount(first[i].low & second[i].high);
    highLow += std::popcount(first[i].high & second[i].low);
    highHigh += std::popcount(first[i].high & second[i].high);
  }
  const Margin& ofA = margins_[a];
  const Margin& ofB = margins_[b];
  const std::array cells{lowLow,  lowHigh,  ofA.low - lowLow - lowHigh,    ofB.low - lowLow - highLow,
                         highLow, highHigh, ofA.high - highLow - highHigh, ofB.high - lowHigh - highHigh};
  double jointTerms = 0;
  int middle = rows_;
  for (const int count : cells) {
    jointTerms += nLogN_[count];
    middle -= count;
  }
  return std::max(0.0, nLogN_[rows_] + jointTerms + nLogN_[middle] - ofA.terms - ofB.terms) / rows_;
}

}  // namespace formicarium
