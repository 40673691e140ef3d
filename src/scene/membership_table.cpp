#include "scene/membership_table.hpp"

#include <algorithm>

#include "base/argsort.hpp"
#include "scene/data_map.hpp"

namespace formicarium {

std::vector<int> sortMembers(const Clustering& clustering, int key, bool descending) {
  std::vector<double> keys;
  for (int row = 0; row < getSize(clustering.labels); ++row) {
    const int cluster = key - firstMembership;
    const double value = key == byClass     ? getRowClass(*clustering.space.table, row)
                         : key == byCluster ? clustering.labels[row]
                         : cluster >= 0 && cluster < clustering.clusterCount()
                             ? clustering.memberships[row][cluster]
                             : row;
    keys.push_back(descending ? -value : value);
  }
  return argsort(keys);
}

MemberPage makeMemberPage(const Clustering& clustering, const std::vector<int>& order, int first, int count) {
  const Table& table = *clustering.space.table;
  MemberPage page{.first = std::clamp(first, 0, getSize(order))};
  page.memberships = Matrix<double>::makeFilled(std::clamp(count, 0, getSize(order) - page.first),
                                                clustering.clusterCount());
  for (int i = 0; i < page.memberships.rows; ++i) {
    const int row = order[page.first + i];
    page.rows.push_back(row);
    page.names.push_back(getRowName(table, row));
    page.classes.push_back(getRowClass(table, row));
    page.labels.push_back(clustering.labels[row]);
    std::ranges::copy(clustering.memberships[row], page.memberships[i].begin());
  }
  return page;
}

}  // namespace formicarium
