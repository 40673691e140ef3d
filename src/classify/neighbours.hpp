#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace formicarium {

enum class Metric { squaredEuclidean, manhattan };

struct NeighbourRow {
  int row = 0;
  float distance = 0;
};

/// Exact nearest neighbours, by comparing every pair. To weight features, stretch them (see MinMaxScaler).
///
/// Both distances have the form size(q) + size(p) − 2 overlap(q, p), where the overlap is Σ q_j p_j or
/// Σ min(q_j, p_j). That form is fast, and skips a query's zeros, but it rounds badly: so it only screens
/// the rows, and the few that pass are measured directly.
class NeighbourSearch {
 public:
  /// Is given the neighbours of one query in one group, nearest first and then by row.
  using Visitor = std::function<void(int query, int group, std::span<const NeighbourRow> neighbours)>;

  /// `points` is from ranges.hpp, and not negative for the Manhattan metric. With `groups`, such as each
  /// row's class, every group that has rows is searched separately; without, all rows are in group 0.
  NeighbourSearch(Matrix<float> points, Metric metric, std::span<const int> groups = {});

  /// The k nearest points to each row of `queries`, and any that tie with the last.
  void findNearestWithTies(const Matrix<float>& queries, int k, const Visitor& visit) const;

  /// The k nearest other points to each of `rows`, or as many as there are. `query` is the row itself.
  void findNearestOtherRows(std::span<const int> rows, int k, const Visitor& visit) const;

  const Matrix<float>& getPoints() const { return points_; }

 private:
  static constexpr int tileSlots = 32;  // Eight registers of sums.

  /// One feature of the points in a tile of slots. It is aligned so that no load straddles cache lines.
  struct alignas(64) TileLine {
    std::array<float, tileSlots> values{};
  };

  /// A coordinate of a query that is not zero.
  struct Term {
    int feature = 0;
    float value = 0;
  };

  /// The slots from `begin` to `end` hold one group's rows, and padding.
  struct Group {
    int id = 0;
    int begin = 0;
    int end = 0;
  };

  void search(const Matrix<float>& queries, std::span<const int> rows, int k, bool excludeSelf,
              const Visitor& visit) const;
  template <Metric metric>
  static void estimateTileDistances(const TileLine* tile, std::span<const Term> query, const float* from,
                                    float* to);
  void estimateDistances(const Matrix<float>& queries, std::span<const int> rows,
                         Matrix<float>& estimates) const;
  void refineNeighbours(std::span<const float> query, std::span<const float> estimates, const Group& group,
                        float limit, std::vector<NeighbourRow>& found) const;

  Matrix<float> points_;
  Metric metric_;
  std::vector<Group> groups_;
  std::vector<int> rowInSlot_;
  std::vector<int> slotOfRow_;
  std::vector<float> halfSizes_;  ///< By slot. Infinite for padding, which is thus never near.
  float largestSize_ = 0;
  Matrix<TileLine> tiles_;  ///< Tiles × features.
};

/// Sets `sums`, which is as long as a point, to Σ |points[row] − points[neighbour]|, feature by feature.
void sumDifferences(const Matrix<float>& points, int row, std::span<const NeighbourRow> neighbours,
                    std::span<float> sums);

}  // namespace formicarium
