#include "classify/split_finder.hpp"

#include <bit>
#include <cmath>

namespace formicarium {
namespace {

constexpr double fixedPointOne = 0x1p30;
constexpr int copiesBits = 8;
constexpr std::uint32_t copiesMask = (1U << copiesBits) - 1;

}  // namespace

SplitFinder::SplitFinder(const Samples& train)
    : classes_(train.y),
      ranked_(train.x),
      nLogN_(train.rowCount() + 1),
      tags_(train.rowCount()),
      counts_(train.classes),
      items_(train.rowCount()),
      classCounts_(train.classes) {
  for (int n = 2; n <= train.rowCount(); ++n) {
    nLogN_[n] = static_cast<std::int64_t>(n * std::log2(n) * fixedPointOne);
  }
}

void SplitFinder::setRows(std::span<const int> rows, std::span<const std::uint8_t> copies) {
  for (const int c : present_) counts_[c] = 0;
  present_.clear();
  rows_ = rows;
  int total = 0;
  for (int i = 0; i < getSize(rows); ++i) {
    const int c = classes_[rows[i]];
    const int times = copies.empty() ? 1 : copies[rows[i]];
    if (counts_[c] == 0) present_.push_back(c);
    counts_[c] += times;
    total += times;
    tags_[i] = c << copiesBits | times;
  }
  total_ = total;
}

SplitCandidate SplitFinder::findBestSplit(int feature, int minRowCount) {
  // The cut sweeps down from the top, so rows of rank 0 never cross it and need no sorting.
  const std::span<const std::uint32_t> ranks = ranked_.ranks[feature];
  const std::span<const int> rows = rows_;
  const std::span<const std::uint32_t> tags = tags_;
  const std::span<KeyedItem> items = items_;
  int moving = 0;
  for (int i = 0; i < getSize(rows); ++i) {
    const std::uint32_t rank = ranks[rows[i]];
    items[moving] = {rank, tags[i]};
    moving += rank != 0;
  }
  if (moving == 0) return {};
  const std::span<const float> levels = getValues(feature);
  const std::span<const KeyedItem> sorted =
      sorter_.sortItems(items.first(moving), std::bit_width(levels.size() - 1));

  // n × the entropy of a side is nLogN(n) − Σ_c nLogN(n_c), and one row changes one class's terms.
  const std::span<const std::int64_t> nLogN = nLogN_;
  const std::span<ClassSplitCounts> countsByClass = classCounts_;
  std::int64_t classTerms = 0;
  for (const int c : present_) {
    countsByClass[c] = {0, counts_[c], nLogN[counts_[c]]};
    classTerms += countsByClass[c].term;
  }
  const int total = total_;
  const std::int64_t before = nLogN[total] - classTerms;
  std::int64_t minCost = INT64_MAX;
  int above = 0;
  int candidates = 0;
  int bestAt = 0;
  int bestAbove = 0;
  for (int i = moving - 1; i >= 0; --i) {
    const KeyedItem item = sorted[i];
    const auto times = static_cast<int>(item.payload & copiesMask);
    ClassSplitCounts& classCounts = countsByClass[item.payload >> copiesBits];
    classCounts.above += times;
    classCounts.below -= times;
    const std::int64_t term = nLogN[classCounts.above] + nLogN[classCounts.below];
    classTerms += term - classCounts.term;
    classCounts.term = term;
    above += times;
    if (total - above < minRowCount) break;
    const bool allowed = (above >= minRowCount) & (i == 0 || sorted[i - 1].key != item.key);
    const std::int64_t after = nLogN[above] + nLogN[total - above] - classTerms;
    const bool better = allowed & (after <= minCost);
    candidates += allowed;
    minCost = better ? after : minCost;
    bestAt = better ? i : bestAt;
    bestAbove = better ? above : bestAbove;
  }
  if (candidates == 0) return {};
  return {.gain = static_cast<double>(before - minCost) / (fixedPointOne * total),
          .candidates = candidates,
          .rowsAbove = bestAbove,
          .below = levels[bestAt == 0 ? 0 : sorted[bestAt - 1].key],
          .above = levels[sorted[bestAt].key]};
}

double SplitFinder::computeSplitInformation(const SplitCandidate& cut) const {
  const std::int64_t bits = nLogN_[total_] - nLogN_[cut.rowsAbove] - nLogN_[total_ - cut.rowsAbove];
  return static_cast<double>(bits) / (fixedPointOne * total_);
}

}  // namespace formicarium
