#include "select/model/base_selector.hpp"

#include <algorithm>
#include <numeric>

namespace formicarium {

SettingSpec makeSizeSetting() {
  return {.id = "size",
          .label = "Features kept",
          .help = "How many features to keep, or the most to keep for a method that chooses its own number.",
          .kind = SettingKind::integer,
          .initial = "0",
          .valid = {0, 1000000},
          .slider = Range{0, 60},
          .zeroMeans = "automatic",
          .primary = true};
}

std::vector<int> rankByScore(std::span<const double> scores, std::span<const double> tieBreak) {
  std::vector<int> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](int a, int b) {
    if (scores[a] != scores[b]) return scores[a] > scores[b];
    if (!tieBreak.empty() && tieBreak[a] != tieBreak[b]) return tieBreak[a] > tieBreak[b];
    return a < b;
  });
  return order;
}

}  // namespace formicarium
