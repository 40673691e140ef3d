#include "export/cluster_names.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/matrix.hpp"
#include "base/text_format.hpp"

namespace formicarium {

void validateClusterNames(std::span<const std::string> names, int clusterCount) {
  constexpr int maxLength = 200;
  if (getSize(names) > clusterCount) {
    throwInputError("tooManyClusterNames", "names has {}, but the clustering has {}.",
                    formatCount(getSize(names), "entry", "entries"), formatCount(clusterCount, "cluster"));
  }
  for (int cluster = 0; cluster < getSize(names); ++cluster) {
    const auto length = static_cast<int>(
        std::ranges::count_if(names[cluster], [](unsigned char byte) { return (byte & 0xC0) != 0x80; }));
    if (length > maxLength) {
      throwInputError("clusterNameTooLong", "The name of cluster {} has {} characters. The limit is {}.",
                      cluster + 1, length, maxLength);
    }
  }
}

bool hasClusterName(std::span<const std::string> names, int cluster) {
  return cluster < getSize(names) && !names[cluster].empty();
}

bool hasAnyClusterName(std::span<const std::string> names) {
  return std::ranges::any_of(names, [](const std::string& name) { return !name.empty(); });
}

std::string getClusterName(std::span<const std::string> names, int cluster) {
  return hasClusterName(names, cluster) ? names[cluster] : "Cluster " + std::to_string(cluster + 1);
}

}  // namespace formicarium
