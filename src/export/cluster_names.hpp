#pragma once

#include <span>
#include <string>

// A user's names for clusters, by cluster index. An empty or absent entry leaves its cluster unnamed.

namespace formicarium {

/// Throws InputError if there are more `names` than `clusterCount`, or one exceeds 200 characters.
void validateClusterNames(std::span<const std::string> names, int clusterCount);

bool hasClusterName(std::span<const std::string> names, int cluster);
bool hasAnyClusterName(std::span<const std::string> names);

/// Returns the cluster's name, or "Cluster 3" for the unnamed cluster with index 2.
std::string getClusterName(std::span<const std::string> names, int cluster);

}  // namespace formicarium
