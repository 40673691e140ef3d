#pragma once

#include <vector>

#include "cluster/model/analysis_results.hpp"
#include "cluster/model/clustering.hpp"

// Understanding a clustering. Each of these needs its memberships, unless it says otherwise.

namespace formicarium {

/// Each cluster's size, its most typical row, and up to `traits` columns that set it apart.
std::vector<ClusterProfile> computeClusterProfiles(const Clustering& clustering, int traits);

/// The `count` rows that are nearest to belonging to another cluster, most ambiguous first.
std::vector<AmbiguousRow> findAmbiguousRows(const Clustering& clustering, int count);

/// Before the first assignment, it gives the memberships that the row is about to get.
RowArithmetic computeRowArithmetic(const Clustering& clustering, int row);

/// The category counts behind each entry of a cluster's mode.
std::vector<ModeVote> computeModeVotes(const Clustering& clustering, int cluster);

/// The memberships of new rows. The centres do not move.
AssignedRows assignNewRows(const Clustering& clustering, const Table& rows);

/// The silhouette, the partition coefficient and the Xie–Beni index.
ClusterIndices computeClusterIndices(const Clustering& clustering);

}  // namespace formicarium
