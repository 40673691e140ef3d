#pragma once

#include <map>
#include <memory>
#include <optional>

#include "base/settings.hpp"
#include "cluster/kernels/mixed_variable.hpp"
#include "cluster/model/clustering.hpp"

namespace formicarium {

struct ChosenK {
  int k = 1;
  std::string reason;  ///< For the user.
};

/// A table to cluster. Caches the encodings and the choices of k that its runs share.
class ClusterProblem {
 public:
  explicit ClusterProblem(std::shared_ptr<const Table> table) : table_(std::move(table)) {}

  const Table& getTable() const { return *table_; }
  const std::shared_ptr<const Table>& getSharedTable() const { return table_; }
  ClusterSpace getCategorySpace(int bins) const;
  ClusterSpace getPointSpace(bool scaled) const;
  /// The caller sets the `model`.
  ClusterSpace getMixedSpace(NumberEncoding encoding) const;
  /// Returns the cache entry for a method with these settings, which is empty at first.
  std::optional<ChosenK>& getChosenKCache(const std::string& method, const SettingValues& values) const {
    return chosenKs_[{method, values}];
  }

 private:
  std::shared_ptr<const Table> table_;
  mutable std::shared_ptr<const CategorySpace> categories_;
  mutable std::shared_ptr<const PointSpace> points_;
  mutable std::shared_ptr<const MixedSpace> mixed_;
  mutable std::map<std::pair<std::string, SettingValues>, std::optional<ChosenK>> chosenKs_;
};

/// The `makeSpace` of a method whose centres are modes. Reads the setting `bins`.
ClusterSpace makeModesSpace(const ClusterProblem& problem, const Settings& settings);
/// The `makeSpace` of a method whose centres are means. Reads the setting `scale`.
ClusterSpace makeMeansSpace(const ClusterProblem& problem, const Settings& settings);

}  // namespace formicarium
