#include "classify/neighbours.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

#include "classify/simd_operations.hpp"

namespace formicarium {
namespace {

constexpr int stripSlots = 16;    // Groups are padded to whole strips.
constexpr int featureBatch = 64;  // So much of a tile fits in the first-level cache.
constexpr float infinity = std::numeric_limits<float>::infinity();

int roundUp(int count, int unit) { return (count + unit - 1) / unit * unit; }

float computeNorm(std::span<const float> point, Metric metric) {
  if (metric == Metric::squaredEuclidean) return computeDotProduct(point, point);
  return sumTerms(point, point, [](FloatBatch p, FloatBatch) { return xsimd::abs(p); });
}

float computeDistance(std::span<const float> a, std::span<const float> b, Metric metric) {
  if (metric == Metric::manhattan) {
    return sumTerms(a, b, [](FloatBatch p, FloatBatch q) { return xsimd::abs(p - q); });
  }
  return sumTerms(a, b, [](FloatBatch p, FloatBatch q) { return (p - q) * (p - q); });
}

/// A value that at least k of `estimates` do not exceed, and seldom many more: the estimates are distributed
/// over 2k or more buckets, and this is the k-th smallest bucket minimum. It takes no unpredictable branch.
float computeKthBound(std::span<const float> estimates, int k, std::vector<float>& minima) {
  const int count = getSize(estimates);
  if (k >= count) return infinity;
  const int bucketCount = std::min(roundUp(2 * k, stripSlots), count);
  minima.resize(bucketCount);
  for (int first = 0; first < bucketCount; first += stripSlots) {
    std::array<FloatBatch, stripSlots / 4> bucketMinima;
    bucketMinima.fill(FloatBatch(infinity));
    for (int slot = first; slot < count; slot += bucketCount) {
      const float* strip = &estimates[slot];
      for (int i = 0; i < stripSlots / 4; ++i)
        bucketMinima[i] = xsimd::min(bucketMinima[i], loadBatch(strip + 4 * i));
    }
    for (int i = 0; i < stripSlots / 4; ++i) bucketMinima[i].store_unaligned(&minima[first + 4 * i]);
  }
  FloatBatch bound(-infinity);
  for (int first = 0; first < bucketCount; first += 4) {
    const FloatBatch these = loadBatch(&minima[first]);
    IntBatch below(0);
    for (const float other : minima) {
      below -= xsimd::bitwise_cast(xsimd::batch_bool_cast<std::int32_t>(FloatBatch(other) < these));
    }
    bound = xsimd::select(xsimd::batch_bool_cast<float>(below < k), xsimd::max(bound, these), bound);
  }
  return xsimd::reduce_max(bound);
}

/// Cuts `found`, which is in order of row, down to the k nearest in order.
void truncateToNearest(std::vector<NeighbourRow>& found, int k, bool keepTies) {
  int kept = 0;
  for (const NeighbourRow next : found) {
    if (kept >= k) {
      const float last = found[k - 1].distance;
      if (next.distance > last || (next.distance == last && !keepTies)) continue;
    }
    int at = kept++;
    for (; at > 0 && found[at - 1].distance > next.distance; --at) found[at] = found[at - 1];
    found[at] = next;
    if (kept > k && (!keepTies || found[k].distance > found[k - 1].distance)) kept = k;
  }
  found.resize(kept);
}

}  // namespace

NeighbourSearch::NeighbourSearch(Matrix<float> points, Metric metric, std::span<const int> groups)
    : points_(std::move(points)), metric_(metric), slotOfRow_(points_.rows) {
  std::vector<std::vector<int>> members(groups.empty() ? 1 : std::ranges::max(groups) + 1);
  for (int row = 0; row < points_.rows; ++row) members[groups.empty() ? 0 : groups[row]].push_back(row);
  for (int id = 0; id < getSize(members); ++id) {
    if (members[id].empty()) continue;
    const int begin = getSize(rowInSlot_);
    for (const int row : members[id]) {
      slotOfRow_[row] = getSize(rowInSlot_);
      rowInSlot_.push_back(row);
    }
    rowInSlot_.resize(roundUp(getSize(rowInSlot_), stripSlots));
    groups_.push_back({id, begin, getSize(rowInSlot_)});
  }

  const int slots = roundUp(getSize(rowInSlot_), tileSlots);
  halfSizes_.assign(slots, infinity);
  tiles_ = Matrix<TileLine>::makeFilled(slots / tileSlots, points_.columns);
  for (int row = 0; row < points_.rows; ++row) {
    const int slot = slotOfRow_[row];
    const std::span<const float> point = points_[row];
    const std::span<TileLine> tile = tiles_[slot / tileSlots];
    for (int f = 0; f < getSize(point); ++f) tile[f].values[slot % tileSlots] = point[f];
    const float size = computeNorm(point, metric_);
    halfSizes_[slot] = size / 2;
    largestSize_ = std::max(largestSize_, size);
  }
}

void NeighbourSearch::findNearestWithTies(const Matrix<float>& queries, int k, const Visitor& visit) const {
  std::vector<int> rows(queries.rows);
  std::iota(rows.begin(), rows.end(), 0);
  search(queries, rows, k, false, visit);
}

void NeighbourSearch::findNearestOtherRows(std::span<const int> rows, int k, const Visitor& visit) const {
  search(points_, rows, k, true, visit);
}

void NeighbourSearch::search(const Matrix<float>& queries, std::span<const int> rows, int k, bool excludeSelf,
                             const Visitor& visit) const {
  // Queries in a batch share each tile while it is in the cache, but their estimates must fit there too.
  const int queryBatch = std::clamp(points_.columns / 4, 16, 64);
  auto estimates = Matrix<float>::makeFilled(std::min(queryBatch, getSize(rows)), getSize(halfSizes_));
  std::vector<float> minima;
  std::vector<NeighbourRow> found;
  // Twice the maximum rounding error of an estimate, per unit of magnitude.
  const float rounding = 2 * std::numeric_limits<float>::epsilon() * static_cast<float>(points_.columns + 4);
  for (int first = 0; first < getSize(rows); first += queryBatch) {
    const std::span<const int> batch = rows.subspan(first, std::min(queryBatch, getSize(rows) - first));
    estimateDistances(queries, batch, estimates);
    for (int i = 0; i < getSize(batch); ++i) {
      const std::span<const float> query = queries[batch[i]];
      if (excludeSelf) estimates[i][slotOfRow_[batch[i]]] = infinity;
      const float margin = rounding * (computeNorm(query, metric_) + largestSize_);
      for (const Group& group : groups_) {
        const float bound =
            computeKthBound(estimates[i].subspan(group.begin, group.end - group.begin), k, minima);
        refineNeighbours(query, estimates[i], group, bound + margin, found);
        truncateToNearest(found, k, !excludeSelf);
        visit(batch[i], group.id, found);
      }
    }
  }
}

/// Takes the overlap of `query` with each of a tile's points away from `from`.
template <Metric metric>
void NeighbourSearch::estimateTileDistances(const TileLine* tile, std::span<const Term> query,
                                            const float* from, float* to) {
  std::array<FloatBatch, tileSlots / 4> sums;
  for (int i = 0; i < tileSlots / 4; ++i) sums[i] = loadBatch(from + 4 * i);
  for (const Term& term : query) {
    const FloatBatch q(term.value);
    const float* line = tile[term.feature].values.data();
    for (int i = 0; i < tileSlots / 4; ++i) {
      const FloatBatch p = loadBatch(line + 4 * i);
      sums[i] -= metric == Metric::manhattan ? xsimd::min(p, q) : p * q;
    }
  }
  for (int i = 0; i < tileSlots / 4; ++i) sums[i].store_unaligned(to + 4 * i);
}

/// Sets each estimate to size(p) / 2 − overlap(q, p), which orders the points as their distance from q does.
void NeighbourSearch::estimateDistances(const Matrix<float>& queries, std::span<const int> rows,
                                        Matrix<float>& estimates) const {
  const auto kernel = metric_ == Metric::manhattan ? estimateTileDistances<Metric::manhattan>
                                                   : estimateTileDistances<Metric::squaredEuclidean>;
  std::vector<Term> terms(rows.size() * std::min(featureBatch, queries.columns));
  std::vector<std::span<const Term>> termsByQuery(rows.size());
  for (int first = 0; first < queries.columns; first += featureBatch) {
    const int last = std::min(first + featureBatch, queries.columns);
    int count = 0;
    for (int i = 0; i < getSize(rows); ++i) {
      const std::span<const float> query = queries[rows[i]];
      const int start = count;
      for (int f = first; f < last; ++f) {
        terms[count] = {f, query[f]};
        count += query[f] != 0;
      }
      termsByQuery[i] = std::span(terms).subspan(start, count - start);
    }
    for (int tile = 0; tile < tiles_.rows; ++tile) {
      const TileLine* lines = tiles_[tile].data();
      const float* halfSizes = &halfSizes_[tile * tileSlots];
      for (int i = 0; i < getSize(rows); ++i) {
        float* sums = &estimates[i][tile * tileSlots];
        kernel(lines, termsByQuery[i], first == 0 ? halfSizes : sums, sums);
      }
    }
  }
}

/// Sets `found` to the rows of `group` whose estimates are finite and within `limit`, with their distances.
void NeighbourSearch::refineNeighbours(std::span<const float> query, std::span<const float> estimates,
                                       const Group& group, float limit,
                                       std::vector<NeighbourRow>& found) const {
  const FloatBatch upperLimit(std::min(limit, std::numeric_limits<float>::max()));
  found.clear();
  for (int slot = group.begin; slot < group.end; slot += stripSlots) {
    std::array<FloatBatch, stripSlots / 4> strip;
    for (int i = 0; i < stripSlots / 4; ++i) strip[i] = loadBatch(&estimates[slot] + 4 * i);
    const FloatBatch bucketMinima =
        xsimd::min(xsimd::min(strip[0], strip[1]), xsimd::min(strip[2], strip[3]));
    if (xsimd::none(bucketMinima <= upperLimit)) continue;
    unsigned passed = 0;
    for (int i = 0; i < stripSlots / 4; ++i) passed |= (strip[i] <= upperLimit).mask() << (4 * i);
    for (; passed != 0; passed &= passed - 1) {
      const int row = rowInSlot_[slot + std::countr_zero(passed)];
      found.push_back({row, computeDistance(query, points_[row], metric_)});
    }
  }
}

void sumDifferences(const Matrix<float>& points, int row, std::span<const NeighbourRow> neighbours,
                    std::span<float> sums) {
  for (int f = 0; f < points.columns; f += 4) {
    const FloatBatch rowValues = loadBatch(&points[row][f]);
    FloatBatch sum(0.0F);
    for (const NeighbourRow& neighbour : neighbours)
      sum += xsimd::abs(rowValues - loadBatch(&points[neighbour.row][f]));
    sum.store_unaligned(&sums[f]);
  }
}

}  // namespace formicarium
