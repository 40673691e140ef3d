#pragma once

#include <string>
#include <vector>

#include "scene/generation_frames.hpp"
#include "scene/principal_components.hpp"

namespace formicarium {

/// The columns that count in a distance.
std::vector<std::string> getColumnNames(const ClusterSpace& space);

/// Returns the row's cell in an unused column of names or, failing that, of ids; or else "Row 12".
std::string getRowName(const Table& table, int row);

/// Negative for a row without one.
int getRowClass(const Table& table, int row);

/// Places rows and centres in a plane: on the first two principal components, or on two chosen columns.
class DataProjector {
 public:
  static constexpr int maxRows = 1200;

  explicit DataProjector(const ClusterSpace& space);

  const ClusterSpace& getSpace() const { return space_; }
  /// Those that it draws, rising: all of them, or a fixed sample.
  const std::vector<int>& getRows() const { return rows_; }
  double getFirstComponent(int row) const { return components_.projectRow(0, row); }

  /// Unless both of `requested` exist, it uses the components; or the columns of a table of just two numbers.
  DataMap makeMap(MapColumns requested) const;

  /// Sets the picture's centres, for the `columns` of a map.
  void projectCentres(const Centres& centres, MapColumns columns, ClusteringViewData& viewData) const;

 private:
  MapAxis makeAxis(int side, int column) const;
  std::vector<float> projectCentres(int side, int column, const Centres& centres) const;

  ClusterSpace space_;
  std::vector<int> rows_;
  PrincipalComponents components_;
};

}  // namespace formicarium
