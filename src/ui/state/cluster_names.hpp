#pragma once

#include <string>
#include <vector>

#include "protocol/page_state.hpp"

// Cluster names belong to one result, which a setup and its final cost identify. An empty `cost` matches any.

namespace formicarium::ui {

/// Returns the names by cluster index. The vector may have fewer than k elements.
std::vector<std::string> getClusterNames(const Setup& setup, const std::string& cost);

void setClusterNames(const Setup& setup, const std::string& cost, std::vector<std::string> names);

}  // namespace formicarium::ui
