#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/page_state.hpp"

namespace formicarium::ui {

/// The available data sets and methods. The `find` functions return null for an unknown id.
struct Catalogue {
  std::vector<DataSet> dataSets;  ///< User tables come last, in the order in which they were opened.
  std::vector<MethodSpec> methods;

  const DataSet* findDataSet(std::string_view id) const;
  const MethodSpec* findMethod(std::string_view id) const;

  /// Returns the data set `preferredId` if it is a user table, otherwise the newest user table, otherwise
  /// null.
  const DataSet* findUserTable(std::string_view preferredId = {}) const;

  /// Returns the id of the method that the core declares as the default for `task` on `data`.
  std::string getDefaultMethod(Task task, const DataSet& data) const;
};

}  // namespace formicarium::ui
