#include "stats/scores.hpp"

#include <cmath>
#include <numeric>

#include "base/matrix.hpp"

namespace formicarium {

Scores scorePredictions(std::span<const int> truth, std::span<const int> predicted, int classes) {
  struct Counts {
    int occurs = 0;
    int predicted = 0;
    int hits = 0;
  };
  std::vector<Counts> byClass(classes);
  for (int row = 0; row < getSize(truth); ++row) {
    ++byClass[truth[row]].occurs;
    ++byClass[predicted[row]].predicted;
    if (truth[row] == predicted[row]) ++byClass[truth[row]].hits;
  }
  int hits = 0;
  std::vector<double> recalls;
  std::vector<double> f1s;
  for (const Counts& counts : byClass) {
    hits += counts.hits;
    if (counts.occurs > 0) recalls.push_back(100.0 * counts.hits / counts.occurs);
    if (const int both = counts.occurs + counts.predicted; both > 0)
      f1s.push_back(200.0 * counts.hits / both);
  }
  return {100.0 * hits / getSize(truth), computeMeanStd(recalls).mean, computeMeanStd(f1s).mean};
}

std::optional<double> computeStability(std::span<const std::vector<int>> subsets, int features) {
  const double count = getSize(subsets);
  if (count < 2) return std::nullopt;
  std::vector<int> timesChosen(features);
  double picks = 0;
  for (const std::vector<int>& subset : subsets) {
    for (const int feature : subset) ++timesChosen[feature];
    picks += getSize(subset);
  }
  const double fraction = picks / count / features;
  if (fraction == 0 || fraction == 1) return std::nullopt;
  double variance = 0;
  for (const int times : timesChosen) variance += times * (count - times) / (count * (count - 1));
  return 1 - variance / features / (fraction * (1 - fraction));
}

MeanStd computeMeanStd(std::span<const double> values) {
  if (values.empty()) return {};
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / getSize(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, values.size() > 1 ? std::sqrt(squares / (getSize(values) - 1)) : 0};
}

}  // namespace formicarium
