#pragma once

#include <vector>

#include "cluster/model/clustering.hpp"
#include "scene/generation_frames.hpp"

namespace formicarium {

/// The rows sorted by a MemberKey. Equal ones stay in the table's order.
std::vector<int> sortMembers(const Clustering& clustering, int key, bool descending);

/// `count` rows from index `first` of `order`, or as many as there are.
MemberPage makeMemberPage(const Clustering& clustering, const std::vector<int>& order, int first, int count);

}  // namespace formicarium
